// A text that is being read, and what the fields around one say about it.
import type { Span } from "../../base/position";
import { type Surroundings, textsAmong } from "../neighbours";
import { bareValue } from "./bare";
import { type Bare, type Enclosed, FARTHEST_SIBLING, type Field, type Group, siblingOf } from "./fields";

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
const BLOCK_TYPE = /\b(\w+) \{$/;
const LONGEST_TYPE = 40;
const WORD = /^[^\s,;&"'}\]]*/;

export function valueSpan(text: string, field: Enclosed | Bare): Span {
  return field.kind === "bare" ? bareValue(text, field) : field;
}

/** The first word of the nearest field with such a name in the same record. Empty for a group. */
export function wordBeside({ text, group, index }: Site, isWanted: (name: string) => boolean): string | undefined {
  const sibling = siblingOf(group.members, index, isWanted);
  return sibling && wordOf(text, sibling);
}

export function surroundingsOf({ text, group, index, outer }: Site): Surroundings {
  return {
    within: group.name || blockTypeOf(text, group) || (outer?.group.name ?? ""),
    textsUnder: (wanted) => {
      const sibling =
        siblingOf(group.members, index, (name) => wanted.test(name)) ??
        group.members
          .slice(Math.max(0, index - FARTHEST_SIBLING), index + FARTHEST_SIBLING)
          .find((field) => wanted.test(blockTypeOf(text, field)));
      return textsAmong(
        sibling ? [sibling] : [],
        (field) => (field.kind === "group" ? undefined : wordOf(text, field)),
        (field) => (field.kind === "group" ? field.members : []),
      );
    },
  };
}

/** A nested block of HCL or of plan text is a group with no name. */
function blockTypeOf(text: string, field: Field): string {
  if (field.kind !== "group" || field.name !== "") return "";
  return field.type || (BLOCK_TYPE.exec(text.slice(Math.max(0, field.start - LONGEST_TYPE), field.start))?.[1] ?? "");
}

export function wordOf(text: string, field: Field): string {
  if (field.kind === "group") return "";
  const value = text.slice(
    field.start,
    Math.min(field.start + LONGEST_WORD, field.kind === "bare" ? Infinity : field.end),
  );
  return field.kind === "bare" ? (WORD.exec(value)?.[0] ?? "") : value.replaceAll("\\/", "/");
}
