// The indent that `terraform fmt` gives each line: one level for each line above it that has left brackets open.
import type { Span } from "../../base/position";
import { skipSpaces } from "./layout";
import { skeletonOf } from "./skeleton";

export const FMT_INDENT = "  ";

/** The indents that aren't as `terraform fmt` writes them, each with its right text. */
export function misindented(text: string): (Span & { newText: string })[] {
  const wrong: (Span & { newText: string })[] = [];
  /** For each level, how many brackets its line has left open. */
  const levels: number[] = [];
  let start = 0;
  for (const row of skeletonOf(text).split("\n")) {
    const opened = (row.match(/[([{]/g)?.length ?? 0) - (row.match(/[)\]}]/g)?.length ?? 0);
    for (let closed = -opened; closed > 0 && levels.length > 0;) {
      closed -= levels.pop() ?? 0;
      if (closed < 0) levels.push(-closed);
    }
    const newText = FMT_INDENT.repeat(levels.length);
    const width = skipSpaces(row, 0);
    if (row.trim() !== "" && row.slice(0, width) !== newText) wrong.push({ start, end: start + width, newText });
    if (opened > 0) levels.push(opened);
    start += row.length + 1;
  }
  return wrong;
}
