// The last step of every edit: line up what `terraform fmt` would, and check that the result parses.
import { applyEdits, type Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import { once } from "../../base/query";
import { documentOf } from "../documents/cache";
import { isDocument } from "../documents/document";
import { parseJson } from "../json/file";
import { parseNative } from "../native/file";
import { LEFT_OUT, type SourceFile } from "../syntax";
import { FMT_INDENT, misindented } from "./indents";
import { firstReaching, indentUnit, replace } from "./layout";
import { remembering } from "./remembering";
import { type Column, misaligned, untidyChains } from "./rows";
import { arePlainSwaps } from "./swaps";
import { shift, type Window, windowsOf } from "./windows";

type Change = Omit<Edit, "file">;

const MAY_HOLD_COMMENT = /#|\/\//;

/**
 * Adds the alignment that these edits call for together, in place of any that they bring along. Lines that weren't
 * aligned before stay as they are. Edits to other files pass through.
 */
export function realign(file: SourceFile, edits: readonly Edit[]): Edit[] {
  const others = edits.filter((edit) => edit.file !== file.path);
  const own = edits.filter((edit) => edit.file === file.path && !isAlignment(file, edit));
  if (own.length === 0 || file.syntax !== "native") return [...edits];
  return [...windowsOf(file, own).flatMap((window) => realignIn(file, window)), ...others];
}

function realignIn(file: SourceFile, { start, text, edits }: Window): Edit[] {
  let changes = align(text, indent(file, text, joinTouching(edits)), "equals");
  if (MAY_HOLD_COMMENT.test(applyEdits(text, changes))) changes = align(text, changes, "comment");
  return changes.map((change) => replace(file, shift(change, start), change.newText));
}

/** The aligned edits. Undefined if they change nothing, or if the blocks they touch don't parse before or after. */
export function finish(file: SourceFile, edits: readonly Edit[] | undefined): Edit[] | undefined {
  const real = edits?.filter(({ start, end, newText }) => file.text.slice(start, end) !== newText) ?? [];
  if (real.length === 0) return undefined;
  return arePlainSwaps(file, real) ? joinTouching(real) : alignedIfSound(file, real)?.slice();
}

const alignedIfSound = remembering((file, edits) => {
  if (isDocument(file))
    return documentOf(file.path, applyEdits(file.text, edits), file.syntax).root && joinTouching(edits);
  const parses = (text: string): boolean =>
    (file.syntax === "json" ? parseJson(file.path, text) : parseNative(text)).errors.every(
      (error) => error.message === LEFT_OUT,
    );
  const isSound = ({ text, edits: changes }: Window): boolean =>
    (file.errors.length === 0 || parses(text)) && parses(applyEdits(text, changes));
  return windowsOf(file, edits).every(isSound) ? realign(file, joinTouching(edits)) : undefined;
});

function isAlignment({ text }: SourceFile, { start, end, newText }: Edit): boolean {
  return /^[ \t]*$/.test(text.slice(start, end) + newText) && /^(?:=|#|\/\/)/.test(text.slice(end, end + 2));
}

/** Sorts edits, and makes one of those that touch: editors disagree on the order of two edits at one offset. */
function joinTouching<Joined extends Change>(edits: readonly Joined[]): Joined[] {
  const joined: Joined[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = joined.at(-1);
    if (last?.end !== edit.start) joined.push(edit);
    else joined[joined.length - 1] = { ...last, end: edit.end, newText: last.newText + edit.newText };
  }
  return joined;
}

/** A change, and as its span the place of its new text in the result. */
interface Landed extends Span {
  readonly change: Change;
}

function land(changes: readonly Change[]): Landed[] {
  let growth = 0;
  return changes.map((change) => {
    const start = change.start + growth;
    growth += change.newText.length - (change.end - change.start);
    return { start, end: start + change.newText.length, change };
  });
}

/** Only in blocks that were indented as `terraform fmt` does it. */
function indent(file: SourceFile, text: string, changes: readonly Change[]): readonly Change[] {
  const result = applyEdits(text, changes);
  const wrong = misindented(result);
  if (wrong.length === 0 || misindented(text).length > 0 || indentUnit(file) !== FMT_INDENT) return changes;
  return compose(result, land(changes), wrong);
}

function align(text: string, changes: readonly Change[], column: Column): Change[] {
  const result = applyEdits(text, changes);
  const landed = land(changes);
  const frozen = once(() => new Set(untidyChains(text, column).flatMap((chain) => chain.map((gap) => gap.end))));
  const gaps = untidyChains(result, column)
    .filter((chain) => !chain.some((gap) => frozen().has(originOf(landed, gap.end))))
    .flatMap((chain) => misaligned(result, chain));
  return compose(result, landed, gaps);
}

/** The offset in the old text of a character of the result, or -1 for a new character. */
function originOf(landed: readonly Landed[], offset: number): number {
  const index = firstReaching(landed, offset + 1);
  const previous = landed[index - 1];
  if ((landed[index]?.start ?? Infinity) <= offset) return -1;
  return previous ? previous.change.end + offset - previous.end : offset;
}

/** Turns changes to the result into changes to the old text. A gap that touches a first change becomes part of it. */
function compose(result: string, landed: readonly Landed[], gaps: readonly Change[]): Change[] {
  const groups: { start: number; end: number; growth: number; gaps: Change[] }[] = [];
  for (const part of [...landed, ...gaps].sort((a, b) => a.start - b.start)) {
    let group = groups.at(-1);
    if (!group || group.end < part.start) groups.push((group = { start: part.start, end: 0, growth: 0, gaps: [] }));
    group.end = Math.max(group.end, part.end);
    if ("change" in part) group.growth += part.end - part.start - (part.change.end - part.change.start);
    else group.gaps.push(shift(part, -group.start));
  }
  let growth = 0;
  return groups.map((group) => {
    const start = group.start - growth;
    growth += group.growth;
    return { start, end: group.end - growth, newText: applyEdits(result.slice(group.start, group.end), group.gaps) };
  });
}
