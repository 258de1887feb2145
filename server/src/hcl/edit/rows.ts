// The columns that `terraform fmt` lines up: the `=` signs of neighbouring lines, and their trailing comments.
import { once } from "../../base/collections";
import { applyEdits } from "../../base/edit";
import type { Span } from "../../base/position";
import { parseNative } from "../native/file";
import { childrenOf, expressionsIn } from "../query";
import type { Body, Expression } from "../syntax";
import { isHeredoc, skipSpacesBack } from "./layout";

/** The spaces before an `=` or a comment. */
export interface Gap extends Span {
  /** Where its line starts. */
  readonly line: number;
}

export type Column = "equals" | "comment";

const EQUALS = /(?<![=!<>])=(?![=>])/;
const graphemes = once(() => new Intl.Segmenter());

/** The runs of neighbouring lines that have this column, and aren't lined up. */
export function untidyChains(text: string, column: Column): Gap[][] {
  return chainsOf(text, column).filter((chain) => misaligned(text, chain).length > 0);
}

function chainsOf(text: string, column: Column): Gap[][] {
  const chains: Gap[][] = [];
  let [line, continues] = [0, false];
  for (const row of skeletonOf(text).split("\n")) {
    const at = row.search(column === "equals" ? EQUALS : /#/);
    const start = at === -1 ? 0 : skipSpacesBack(row, at);
    const joins = start > 0 && isBalanced(row.slice(at));
    const gap = { line, start: line + start, end: line + at };
    if (joins && continues) chains.at(-1)?.push(gap);
    else if (start > 0) chains.push([gap]);
    continues = joins;
    line += row.length + 1;
  }
  return chains;
}

/** The gaps of a chain that aren't as `terraform fmt` writes them, each with its right text. */
export function misaligned(text: string, chain: readonly Gap[]): (Span & { newText: string })[] {
  const measured = chain.map((gap) => ({ gap, width: widthOf(text.slice(gap.line, gap.start)) }));
  const widest = measured.reduce((most, { width }) => Math.max(most, width), 0);
  return measured
    .map(({ gap, width }) => ({ start: gap.start, end: gap.end, newText: " ".repeat(widest - width + 1) }))
    .filter(({ start, end, newText }) => text.slice(start, end) !== newText);
}

function widthOf(text: string): number {
  return /^[\t -~]*$/.test(text) ? text.length : [...graphemes().segment(text.replace(/^\uFEFF/, ""))].length;
}

/** An `=` whose value opens a bracket for later lines is aligned with no other. */
function isBalanced(code: string): boolean {
  return code.match(/[([{]/g)?.length === code.match(/[)\]}]/g)?.length;
}

/** The text with its strings and comments blanked out, at the same offsets. A heredoc becomes part of its first line. */
function skeletonOf(text: string): string {
  const { body, comments } = parseNative(text);
  const blank = ({ start, end }: Span, head = ""): Span & { newText: string } => ({
    start,
    end,
    newText: head.padEnd(end - start, "x"),
  });
  const strings = expressionsIn(body).flatMap(stringsIn);
  const blanks = [
    ...labelsIn(body).map((label) => blank(label)),
    ...strings.map((string) => blank(string, breaksLine(text, string) ? "(\n" : "")),
    ...comments.map((comment) => blank(comment, text.startsWith("/*", comment.start) ? "" : "#")),
  ].sort((a, b) => a.start - b.start);
  let reached = 0;
  // A comment inside an interpolation is blanked with its string.
  const outermost = blanks.filter(({ start, end }) => start >= reached && (reached = end) > start);
  return applyEdits(text, outermost);
}

function labelsIn(body: Body): Span[] {
  const names = body.attributes.map((attribute) => attribute.name);
  return [...names, ...body.blocks.flatMap((block) => [...block.labels, ...labelsIn(block.body)])];
}

function stringsIn(expression: Expression): Expression[] {
  const isString = expression.kind === "string" || expression.kind === "template";
  return isString ? [expression] : childrenOf(expression).flatMap(stringsIn);
}

/** True when a line ends inside an interpolation, which ends a chain as an open bracket does. */
function breaksLine(text: string, part: Expression): boolean {
  if (part.kind === "string") return false;
  const isTemplate = part.kind === "template" && (isHeredoc(part) || part.form === "text");
  if (isTemplate || text.startsWith("%{", part.start)) return childrenOf(part).some((child) => breaksLine(text, child));
  return text.slice(part.start, part.end).includes("\n");
}
