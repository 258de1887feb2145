// The `ignore_changes` list that the cursor is in.
import type { Position, Range, Span } from "../base/position";
import type { SafeText } from "../base/safe-text";
import { META_ARGUMENTS } from "../modules/bodies";
import { clearByForm } from "../report/output-mask";
import { blocksOf, headerOf } from "../syntax/query";
import type { Block, SourceFile } from "../syntax/syntax";

/** A comment, a string (closed or not), or one character that gives the list its structure. */
const TOKEN = /(?:#|\/\/).*|"(?:[^"\\\n]|\\.)*"?|[[\],]/g;

export interface IgnoreList {
  /** Where its resource block starts. */
  readonly blockLine: number;
  /** The entry that is being typed, up to the cursor. */
  readonly typed: Range;
  /** The names of the block's own arguments and nested blocks. */
  readonly written: readonly SafeText[];
  /** Whether an entry before the cursor is this path. */
  has(path: string): boolean;
}

export function ignoreListAt(file: SourceFile, position: Position): IgnoreList | undefined {
  const offset = file.lines.offsetAt(position);
  const block = blocksOf(file.body, "resource").findLast(({ start }) => start < offset);
  const list = block && listAt(file.text, block.start, offset);
  if (!block || !list) return undefined;
  return {
    blockLine: file.lines.positionAt(headerOf(block).start).line,
    typed: file.lines.rangeOf(list.typed),
    written: namesIn(block).map(clearByForm),
    has: (path) => list.entries.includes(path),
  };
}

/** Reads the text and not the tree, since a list that is being typed seldom parses. */
function listAt(text: string, from: number, offset: number): { typed: Span; entries: string[] } | undefined {
  const opening = [...text.slice(from, offset).matchAll(/^[^#\n]*\bignore_changes\s*=\s*\[/gm)].at(-1);
  if (!opening) return undefined;
  const start = from + opening.index + opening[0].length;
  const list = text.slice(start, offset);
  const entries: string[] = [];
  let depth = 0;
  let entryStart = 0;
  for (const { 0: token, index } of list.matchAll(TOKEN)) {
    const isComment = /^[#/]/.test(token);
    depth += Number(token === "[") - Number(token === "]");
    if (depth < 0 || (isComment && index + token.length === list.length)) return undefined;
    if (depth > 0 || !(token === "," || isComment)) continue;
    entries.push(list.slice(entryStart, index).trim());
    entryStart = index + token.length;
  }
  const typed = list.slice(entryStart).trimStart();
  return typed.includes("\n") ? undefined : { typed: { start: offset - typed.length, end: offset }, entries };
}

function namesIn({ body }: Block): string[] {
  const nested = body.blocks.map(({ type, labels: [label] }) => (type.text === "dynamic" && label ? label : type));
  const names = [...body.attributes.map(({ name }) => name), ...nested].map(({ text }) => text);
  return names.filter((name) => !META_ARGUMENTS.has(name));
}
