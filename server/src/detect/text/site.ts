// A text that is being read, and what the fields around one say about it.
import type { Span } from "../../base/position";
import { bareValue } from "./bare";
import { type Bare, type Enclosed, type Field, type Group, siblingOf } from "./fields";

/** A field where it stands. */
export interface Site {
  readonly text: string;
  readonly field: Field;
  readonly group: Group;
  /** Among the group's members. */
  readonly index: number;
  /** Where the group stands, unless it is the text itself. */
  readonly outer: Site | undefined;
}

/** What names or describes another field is short. */
const LONGEST_WORD = 400;
const WORD = /^[^\s,;&"'}\]]*/;

export function valueSpan(text: string, field: Enclosed | Bare): Span {
  return field.kind === "bare" ? bareValue(text, field) : field;
}

/** The first word of the nearest field with such a name in the same record. Empty for a group. */
export function wordBeside({ text, group, index }: Site, isWanted: (name: string) => boolean): string | undefined {
  const sibling = siblingOf(group.members, index, isWanted);
  return sibling && wordOf(text, sibling);
}

export function wordOf(text: string, field: Field): string {
  if (field.kind === "group") return "";
  const value = text.slice(
    field.start,
    Math.min(field.start + LONGEST_WORD, field.kind === "bare" ? Infinity : field.end),
  );
  return field.kind === "bare" ? (WORD.exec(value)?.[0] ?? "") : value.replaceAll("\\/", "/");
}
