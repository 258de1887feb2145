// Of an old version of a file, only a block or two are ever asked for. Where it is laid out as `terraform fmt` does it,
// the layout alone shows where each block ends.
import { LineIndex } from "../../base/position";
import type { Block, Name, SourceFile } from "../syntax";
import { parseBody } from "./body";
import { Scanner } from "./scanner";
import { labelAt, SkimmedBlock } from "./skim";

const BETWEEN_BLOCKS = /\s*(?:(?:#|\/\/)[^\n]*\s*)*/y;
const HEADER = /([a-z_]+)(?: "([\w-]+)")?(?: "([\w-]+)")? \{/y;
/** The first line that isn't indented. */
const MARGIN = /\n[^ \t\r\n]/g;
/** A heredoc or a comment may hold any line, and an indented block may be one of its own. */
const MAY_MISLEAD = /<<|\s\/\*|\n[ \t]+(?:resource|data|module|variable|output|provider) "|\n[ \t]+locals /;

/**
 * It lists no comments, and no error inside a block. Undefined where the file must be parsed to be sure of its blocks.
 * `other` is the outline of another version, whose blocks are shared where they stand unchanged.
 */
export function outlineOf(path: string, text: string, other?: SourceFile): SourceFile | undefined {
  const blocks: Block[] = [];
  for (let at = skipBetween(text, 0); at < text.length;) {
    const known = other?.body.blocks[blocks.length];
    const isKnown = known?.start === at && text.slice(at, known.end) === other?.text.slice(at, known.end);
    const block = isKnown ? known : blockAt(text, at);
    if (!block) return undefined;
    blocks.push(block);
    at = skipBetween(text, block.end);
  }
  const body = { start: 0, end: text.length, attributes: [], blocks };
  return { path, text, lines: new LineIndex(text), syntax: "native", body, comments: [], errors: [] };
}

function skipBetween(text: string, from: number): number {
  BETWEEN_BLOCKS.lastIndex = from;
  return BETWEEN_BLOCKS.test(text) ? BETWEEN_BLOCKS.lastIndex : from;
}

function blockAt(text: string, start: number): Block | undefined {
  HEADER.lastIndex = start;
  const [, keyword, first, second] = HEADER.exec(text) ?? [];
  if (keyword === undefined) return undefined;
  const brace = HEADER.lastIndex - 1;
  const type: Name = { start, end: start + keyword.length, text: keyword };
  const labels: Name[] = [];
  for (const label of [first, second])
    if (label !== undefined) labels.push(labelAt((labels.at(-1) ?? type).end + 1, label));

  MARGIN.lastIndex = brace;
  const end = MARGIN.test(text) ? MARGIN.lastIndex : 0;
  const isPlain = text[end - 1] === "}" && text[brace + 1] === "\n" && !MAY_MISLEAD.test(text.slice(brace, end));
  if (isPlain) return new SkimmedBlock(text, type, labels, end);
  const scanner = new Scanner(text, brace);
  const body = parseBody(scanner);
  return scanner.errors.length > 0 ? undefined : { kind: "block", start, end: body.end, type, labels, body };
}
