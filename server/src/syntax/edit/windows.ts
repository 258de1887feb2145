// The parts of a file that edits touch. Looking at those alone keeps a thousand fixes in one file cheap.
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import { textOf } from "../query";
import type { SourceFile } from "../syntax";
import { firstReaching, lineAt } from "./layout";

const LINE_COMMENT = /^[ \t]*(?:#|\/\/)/;
const COMMENT_TO_NEXT_LINE = new RegExp(String.raw`${LINE_COMMENT.source}[^\n]*\n[ \t]*$`);

/** Whole top-level blocks, which parse without the rest of their file. */
export interface Window {
  /** In the file. */
  readonly start: number;
  readonly text: string;
  /** Counted from the window's start. */
  readonly edits: readonly Edit[];
}

export function windowsOf(file: SourceFile, edits: readonly Edit[]): Window[] {
  if (file.syntax === "json") return [jsonWindowOf(file, edits)];
  const groups: { start: number; end: number; edits: Edit[] }[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const { start, end } = blocksAround(file, edit);
    let group = groups.at(-1);
    if (!group || group.end < start) groups.push((group = { start, end, edits: [] }));
    group.end = Math.max(group.end, end);
    group.edits.push(shift(edit, -group.start));
  }
  return groups.map(({ start, end, edits: own }) => ({ start, text: file.text.slice(start, end), edits: own }));
}

/** An edit between two blocks takes both. So does a comment after a `}`, which lines up with the next line's. */
function blocksAround(file: SourceFile, { start, end }: Span): Span {
  const { blocks } = file.body;
  const isTiedToNext = (index: number): boolean => {
    const block = blocks[index];
    const next = blocks[index + 1];
    return !!block && !!next && COMMENT_TO_NEXT_LINE.test(file.text.slice(block.end, next.start));
  };
  let first = firstReaching(blocks, start);
  let last = firstReaching(blocks, end);
  if ((blocks[first]?.start ?? Infinity) > start) first--;
  while (isTiedToNext(first - 1)) first--;
  while (isTiedToNext(last)) last++;
  const from = blocks[first];
  const to = blocks[last];
  return { start: from ? withIndent(file, from.start) : 0, end: to ? withComment(file, to.end) : file.text.length };
}

/** A block shares its type and labels with others, so its window has a copy of them. */
function jsonWindowOf(file: SourceFile, edits: readonly Edit[]): Window {
  const block = file.body.blocks[firstReaching(file.body.blocks, edits[0]?.start ?? 0)];
  if (!block || !edits.every(({ start, end }) => block.body.start < start && end < block.body.end)) {
    return { start: 0, text: file.text, edits };
  }
  const names = [block.type, ...block.labels];
  const header = names.map(({ text }) => `{${JSON.stringify(text)}:`).join("");
  const start = block.body.start - header.length;
  const text = header + textOf(file, block.body) + "}".repeat(names.length);
  return { start, text, edits: edits.map((edit) => shift(edit, -start)) };
}

function withIndent(file: SourceFile, offset: number): number {
  const { start } = lineAt(file, offset);
  return file.text.slice(start, offset).trim() === "" ? start : offset;
}

function withComment(file: SourceFile, offset: number): number {
  const { end } = lineAt(file, offset);
  return LINE_COMMENT.test(file.text.slice(offset, end)) ? end : offset;
}

export function shift<Moved extends Span>(span: Moved, by: number): Moved {
  return { ...span, start: span.start + by, end: span.end + by };
}
