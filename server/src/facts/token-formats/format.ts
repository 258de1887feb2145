// The ways in which an issuer makes a credential easy to recognise. In every expression here, an open count such as
// `{32,}` stands for a length that the issuer doesn't promise, and a group named `secret` ends the match and leaves the rest of it out.
import type { Words } from "../../base/text";

interface Format {
  /** In our own words: "a GitHub token". */
  readonly what: Words;
  /** Fixed texts, one of which stands right before the body. */
  readonly signs: readonly string[];
  readonly body: RegExp;
}

export type TokenFormat =
  | (Format & { readonly kind: "prefixed" | "shaped" })
  | (Format & { readonly kind: "marked"; /** What stands before the sign. */ readonly lead: RegExp });

/** Starts with one of the prefixes. */
export function prefixed(what: Words, prefixes: string | readonly string[], body: RegExp): TokenFormat {
  return { kind: "prefixed", what, signs: [prefixes].flat(), body };
}

/** Has one of the marks inside. */
export function marked(what: Words, lead: RegExp, marks: string | readonly string[], body: RegExp): TokenFormat {
  return { kind: "marked", what, lead, signs: [marks].flat(), body };
}

/** Has too little fixed text to be told from a piece of a name, a path or base64, so it counts only on its own. */
export function shaped(what: Words, body: RegExp): TokenFormat {
  return { kind: "shaped", what, signs: [""], body };
}

/** An id is no secret, but a word of the secret's form that follows it closely is. */
export function afterId(what: Words, prefixes: string | readonly string[], id: RegExp, secret: RegExp): TokenFormat {
  const inBothCases = String.raw`(?=[\w+/-]{0,40}[a-z])(?=[\w+/-]{0,40}[A-Z])`;
  const word = String.raw`(?:(?<![\w+/.\\-])|(?<=\\[nrt]))${inBothCases}(?<secret>${secret.source})(?![\w+/=-])`;
  return prefixed(what, prefixes, new RegExp(String.raw`${id.source}\b[^]{1,80}?${word}`));
}

/** The expression, with a UUID wherever it says `UUID`. */
export function withUuid({ source }: RegExp): RegExp {
  return new RegExp(source.replaceAll("UUID", String.raw`[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}`));
}
