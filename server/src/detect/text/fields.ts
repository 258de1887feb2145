// What the readers make of any syntax: named values, and the groups that hold them.
import type { Span } from "../../base/position";
import type { Encoding } from "./encodings";

export type Field = Group | Enclosed | Bare;

/** What stands before a value. */
export interface Label {
  /** Empty for a member of a list, and for a string or a bracket in prose. */
  readonly name: string;
  /** Where the field starts, with its name. */
  readonly from: number;
  /** The name is a word of a sentence, and the colon after it may be mere punctuation. */
  readonly isProse?: boolean;
}

/** An object, a list, a call's arguments, an XML element or a YAML block. */
export interface Group extends Label {
  readonly kind: "group";
  /** The type or function before the bracket: `v1.Secret`, `jsonencode`. */
  readonly type: string;
  /** The closing bracket or tag. Empty if the group ends with its indentation or its line. */
  readonly closer: string;
  readonly members: Field[];
  readonly start: number;
  /** `Infinity` while it is open, and in a text that was cut off. */
  end: number;
}

/** A value between delimiters, which the span leaves out. It may be a document in its own right. */
export interface Enclosed extends Label, Span {
  readonly kind: "string" | "block";
  readonly encoding: Encoding;
}

/** A value with no delimiters. Few are of interest, so `bareValue` finds the end only when asked. */
export interface Bare extends Label {
  readonly kind: "bare";
  readonly start: number;
  readonly setting: Setting;
}

/**
 * `line`: a header, or a line of YAML, an INI file or an environment. `inline`: one of several `name=value`.
 * `struct`: a field that Go printed. `member`: between commas. `word`: an argument of a command, or in prose.
 */
export type Setting = "line" | "inline" | "struct" | "member" | "word";

export function unnamed(from: number): Label {
  return { name: "", from };
}

/** An item of a YAML list is a group of its own, with its value as the first member. */
export function isYamlItem(field: Field | undefined): field is Group {
  return field?.kind === "group" && field.name === "" && field.closer === "";
}

/** How far apart two fields of one record may stand. It keeps the search linear. */
export const FARTHEST_SIBLING = 16;

/** The nearest match, in the record of the field at this index. That record ends where the field's own name recurs. */
export function siblingOf(
  members: readonly Field[],
  index: number,
  isWanted: (name: string) => boolean,
): Field | undefined {
  const own = members[index]?.name;
  for (const direction of [-1, 1]) {
    for (let distance = 1; distance <= FARTHEST_SIBLING; distance++) {
      const other = members[index + direction * distance];
      if (!other || (other.name === own && distance > 1)) break;
      if (isWanted(other.name)) return other;
    }
  }
  return undefined;
}
