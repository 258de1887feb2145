import type { Span } from "./position";

/** Replaces a span of a file's current text. An edit to a file that doesn't exist creates it. */
export interface Edit extends Span {
  readonly file: string;
  readonly newText: string;
}

/** Applies edits that don't overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly Omit<Edit, "file">[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end, newText } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copied, start) + newText;
    copied = end;
  }
  return result + text.slice(copied);
}
