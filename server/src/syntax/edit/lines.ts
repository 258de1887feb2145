import { diffArrays } from "diff";
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import { textOf } from "../query";
import type { SourceFile } from "../syntax";
import { replace } from "./layout";

/** Two texts that differ in more lines than this are not worth lining up. */
const MOST_CHANGED_LINES = 200;

/** Gives a span a new text. The lines that stay are in no edit, since one of them may hold a secret. */
export function changedLines(file: SourceFile, span: Span, newText: string): Edit[] {
  const changes = diffArrays(linesOf(textOf(file, span)), linesOf(newText), { maxEditLength: MOST_CHANGED_LINES });
  if (!changes) return [replace(file, span, newText)];
  let end = span.start;
  return changes.flatMap(({ added, removed, value }) => {
    const [start, lines] = [end, value.join("")];
    if (!added) end += lines.length;
    return added || removed ? replace(file, { start, end }, added ? lines : "") : [];
  });
}

export function linesOf(text: string): string[] {
  return text.split(/(?<=\n)/);
}
