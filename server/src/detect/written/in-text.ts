// The secrets that are written out in a script, a template or a comment. Such text is full of names for secrets that
// are filled in later, so this is stricter than the search of a log.
import type { Span } from "../../base/position";
import type { Credential } from "../credential";
import { isSample } from "../forms/token-samples";
import { isRandom } from "../randomness";
import { evidentCredentialsIn } from "../scan";
import { oncePerValue } from "./long-values";
import { weakPasswordsIn } from "./weak-passwords";

/** What a template engine or a shell replaces. */
const FILLED_IN = [
  /[$%]\{|[$\\]\(|\{\{|<\w+>|^`/,
  // A variable, alone or before other text, and one after a prefix such as `pass:`.
  /^["'\\]*\$+[A-Za-z_][\w:.-]*(?:$|[$[/\\"';&|),\s])/,
  /[:=/]\$+[A-Za-z_]{3,}$/,
];
/** A regular expression, or a format for `printf`. */
const PATTERN = /\.[*+][)?$]|^\.[*+]|\[\^|\[(?:a-z|A-Z|0-9)|\\[dwsS][*+{]|^\^.*\$$|^%[-\d.]*[sdvq](?![A-Za-z\d])/;
/** YAML's anchor, alias or tag, an operator, a call, an index, or a member of an object. */
const CODE =
  /^[&*!][A-Za-z_][\w-]*(?:$|\s)|^[|=:,;(<>-]|^[A-Za-z_][\w:.]*(?:\(|\[["'\w])|^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+[,;)]?$/;

/** A shorter run of digits or letters may be a weak password. */
const SHORTEST_SAMPLE = 20;
const SHORTEST_GENERATED = 16;

/** In order of position, with a private key as one. `offset` is where the text starts in its file. */
export function secretsWrittenIn(text: string, offset = 0): Credential[] {
  const evident = evidentCredentialsIn(text).filter((credential) => isWrittenOut(credential, text));
  const found = withKeysJoined(apart([...evident, ...weakPasswordsIn(text)]));
  return oncePerValue(found, text).map((credential) => moved(credential, offset));
}

export function moved(credential: Credential, offset: number): Credential {
  return { ...credential, start: offset + credential.start, end: offset + credential.end };
}

/** In order of position. Of two that overlap, the one that starts first stays, else the earlier in the list. */
export function apart<Item extends Span>(items: readonly Item[]): Item[] {
  const kept: Item[] = [];
  for (const item of items.toSorted((one, other) => one.start - other.start)) {
    if (item.start >= (kept.at(-1)?.end ?? 0)) kept.push(item);
  }
  return kept;
}

export function withKeysJoined(credentials: readonly Credential[]): Credential[] {
  const joined: Credential[] = [];
  for (const credential of credentials) {
    const last = joined.at(-1);
    const continuesKey = last?.isLineOfKey === true && credential.isLineOfKey === true;
    // Between two keys stand a footer and a header.
    if (continuesKey && credential.start - last.end < 50) joined[joined.length - 1] = { ...last, end: credential.end };
    else joined.push(credential);
  }
  return joined;
}

/** A token may have dots too, but no program calls a member by a generated name. */
function isCode(value: string): boolean {
  return CODE.test(value) && !(/^\w+(?:\.\w+)+$/.test(value) && value.split(".").some(isGeneratedPart));
}

function isGeneratedPart(part: string): boolean {
  return part.length >= SHORTEST_GENERATED && /\d[A-Za-z]/.test(part) && !part.includes("_") && isRandom(part);
}

function isWrittenOut({ start, end, strength, name, isLineOfKey }: Credential, text: string): boolean {
  const value = text.slice(start, end);
  if (FILLED_IN.some((form) => form.test(value))) return false;
  if (strength === "certain") return isLineOfKey === true || value.length < SHORTEST_SAMPLE || !isSample(value);
  // With no closing tag, `<token>` is a placeholder, and what follows it is no value.
  if (PATTERN.test(value) || (text[start - 1] === ">" && !/^\s*</.test(text.slice(end, end + 80)))) return false;
  // Without quotes, a field's value with no digit or symbol is as likely a name in the file's own language.
  const isQuoted = /["'>]/.test(text.charAt(start - 1));
  return (
    isQuoted ||
    name === undefined ||
    (!isCode(value) && (/[\d!@#]/.test(value) || (value.length >= 20 && isRandom(value))))
  );
}
