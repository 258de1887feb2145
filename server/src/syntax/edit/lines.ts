import { diffArrays } from "diff";
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import { textOf } from "../query";
import type { SourceFile } from "../syntax";
import { replace } from "./layout";

/** Two texts that differ in more lines than this are not worth lining up. */
const MOST_CHANGED_LINES = 200;

/** Gives a span a new text. The lines that stay are in no edit, nor are the words around a change: they may be secrets. */
export function changedLines(file: SourceFile, span: Span, newText: string): Edit[] {
  const changes = diffArrays(linesOf(textOf(file, span)), linesOf(newText), { maxEditLength: MOST_CHANGED_LINES });
  if (!changes) return [replace(file, span, newText)];
  let end = span.start;
  return changes.flatMap(({ added, removed, value }, index) => {
    const [start, lines] = [end, value.join("")];
    if (!added) end += lines.length;
    const next = changes[index + 1];
    if (removed) return changedWords(file, { start, end }, next?.added ? next.value.join("") : "");
    return added && !changes[index - 1]?.removed ? replace(file, { start, end }, lines) : [];
  });
}

/** One edit, from the first word that differs to the last. */
function changedWords(file: SourceFile, span: Span, newText: string): Edit {
  const [old, fresh] = [wordsOf(textOf(file, span)), wordsOf(newText)];
  const head = commonStart(old, fresh);
  const tail = commonStart(old.slice(head.length).reverse(), fresh.slice(head.length).reverse());
  const [before, after] = [head.join("").length, tail.join("").length];
  const narrowed = { start: span.start + before, end: span.end - after };
  return replace(file, narrowed, newText.slice(before, newText.length - after));
}

function commonStart(one: readonly string[], other: readonly string[]): readonly string[] {
  const length = one.findIndex((word, index) => word !== other[index]);
  return length === -1 ? one : one.slice(0, length);
}

/** With what parts them. No edit may start inside a CRLF. */
function wordsOf(text: string): string[] {
  return text.split(/(\r\n|[\s,;"'])/);
}

export function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}
