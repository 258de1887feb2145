// Adds and removes the elements of a tuple or an object, between their brackets.
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import { textOf } from "../query";
import type { SourceFile } from "../syntax";
import {
  fit,
  hasComments,
  indentAt,
  indentUnit,
  insert,
  lineAt,
  lineEnding,
  nextLineStart,
  replace,
  startsLine,
} from "./layout";
import { type Slot, slotsOf } from "./slots";

/** What a collection is to hold: the index of an element that stays, in rising order, or the code of a new one. */
export type Content = readonly (number | string)[];

interface LineSlot extends Slot {
  readonly above: Span;
  readonly after: Span;
}

/** The span includes the brackets. */
export function splice(file: SourceFile, span: Span, elements: readonly Span[], content: Content): Edit[] | undefined {
  if (content.length === elements.length && content.every((part) => typeof part === "number")) return [];
  const slots = slotsOf(file, elements);
  const hasOwnLine = (slot: Slot): slot is LineSlot => slot.above !== undefined && slot.after !== undefined;
  // A comma that follows a heredoc, or that leads the next line, is part of no slot.
  const hasStrayComma = (slot: Slot, index: number): boolean =>
    /^\s*,/m.test(file.text.slice(slot.comma.end, slots[index + 1]?.start ?? span.end));
  if (slots.some(hasStrayComma)) return undefined;
  if (startsLine(file, span.end - 1) && slots.every(hasOwnLine)) return spliceLines(file, span, slots, content);
  return spliceInline(file, span, slots, content);
}

export function append(file: SourceFile, span: Span, elements: readonly Span[], added: string[]): Edit[] | undefined {
  return splice(file, span, elements, [...elements.keys(), ...added]);
}

/** Splits the content at each element that stays, and at the end. */
export function* stretchesOf<Kind extends Slot>(
  slots: readonly Kind[],
  content: Content,
): Generator<{ previous?: Kind; removed: Kind[]; added: string[]; next?: Kind }> {
  let from = -1;
  let added = [] as string[];
  for (const part of [...content, slots.length]) {
    if (typeof part === "string") {
      added.push(part);
      continue;
    }
    yield { previous: slots[from], removed: slots.slice(from + 1, part), added, next: slots[part] };
    [from, added] = [part, []];
  }
}

function spliceLines(file: SourceFile, span: Span, slots: readonly LineSlot[], content: Content): Edit[] {
  const hasComma = (slot: Slot): boolean => slot.comma.end > slot.comma.start;
  const last = slots.at(-1);
  const separator = file.text[span.start] === "[" || file.syntax !== "native" || slots.some(hasComma) ? "," : "";
  const terminator = (last ? hasComma(last) : file.syntax === "native") ? separator : "";
  const indent = last ? indentAt(file, last.start) : indentAt(file, span.end - 1) + indentUnit(file);
  const bottom = last ? nextLineStart(file, last.after.end) : lineAt(file, span.end - 1).start;
  const edits: Edit[] = [];
  for (const { previous, removed, added, next } of stretchesOf(slots, content)) {
    if (previous && !next && added.length + removed.length > 0) {
      edits.push(replace(file, previous.comma, added.length > 0 ? separator : terminator));
    }
    const lines = added.map((code, index) => {
      const comma = !next && index === added.length - 1 ? terminator : separator;
      return indent + fit(file, code, indent) + comma + lineEnding(file);
    });
    edits.push(insert(file, (removed[0] ?? next)?.above.start ?? bottom, lines.join("")));
    for (const { above, after } of removed) {
      edits.push(replace(file, { start: above.start, end: nextLineStart(file, after.end) }, ""));
    }
  }
  return edits;
}

function spliceInline(file: SourceFile, span: Span, slots: readonly Slot[], content: Content): Edit[] | undefined {
  const edits: Edit[] = [];
  for (const { previous, removed, added, next } of stretchesOf(slots, content)) {
    const indent = indentAt(file, previous?.end ?? next?.start ?? span.start);
    const codes = added.map((code) => fit(file, code, indent));
    if (previous) {
      const gap = { start: previous.end, end: (removed.at(-1) ?? previous).end };
      edits.push(replace(file, gap, codes.map((code) => `, ${code}`).join("")));
    } else if (next) {
      const gap = { start: (removed[0] ?? next).start, end: next.start };
      edits.push(replace(file, gap, codes.map((code) => `${code}, `).join("")));
    } else {
      const padding = textOf(file, span).startsWith("{") && codes.length > 0 ? " " : "";
      edits.push(replace(file, { start: span.start + 1, end: span.end - 1 }, padding + codes.join(", ") + padding));
    }
  }
  // Where elements share lines, it isn't clear whose a comment is.
  return edits.some((edit) => hasComments(file, edit)) ? undefined : edits;
}
