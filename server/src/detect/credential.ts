import type { Span } from "../base/position";
import type { Words } from "../base/text";
import type { Strength } from "./classify";

/** A stretch of text that is a secret by its form, or by the name before it. */
export interface Credential extends Span {
  /** In our own words: "a GitHub token". */
  readonly what: Words;
  readonly strength: Strength;
  /** The key, header or option that it is the value of. */
  readonly name?: string;
  /** One of the lines of a private key. */
  readonly isLineOfKey?: boolean;
}

/** The span of a group, in a match of an expression with the `d` flag. */
export function groupSpan(match: RegExpExecArray, group: number): Span {
  const [start, end] = match.indices?.[group] ?? [match.index, match.index];
  return { start, end };
}
