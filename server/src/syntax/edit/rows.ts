// The columns that `terraform fmt` lines up: the `=` signs of neighbouring lines, and their trailing comments.
import type { Span } from "../../base/position";
import { once } from "../../base/query";
import { skipSpacesBack } from "./layout";
import { skeletonOf } from "./skeleton";

/** The spaces before an `=` or a comment. */
export interface Gap extends Span {
  /** Of what stands before it on its line. */
  readonly width: number;
}

export type Column = "equals" | "comment";

const EQUALS = /(?<![=!<>])=(?![=>])/;
const ASCII = /^[\t\n -~]*$/;
const graphemes = once(() => new Intl.Segmenter());

/** The runs of neighbouring lines that have this column, and aren't lined up. */
export function untidyChains(text: string, column: Column): Gap[][] {
  return chainsOf(text, column).filter((chain) => misaligned(text, chain).length > 0);
}

function chainsOf(text: string, column: Column): Gap[][] {
  const chains: Gap[][] = [];
  let line = 0;
  let continues = false;
  for (const row of skeletonOf(text).split("\n")) {
    const at = column === "equals" ? row.search(EQUALS) : row.indexOf("#");
    const start = at === -1 ? 0 : skipSpacesBack(row, at);
    const joins = start > 0 && isBalanced(row.slice(at));
    if (start > 0) {
      const width = widthOf(text.slice(line, line + start));
      const gap = { start: line + start, end: line + at, width };
      if (joins && continues) chains.at(-1)?.push(gap);
      else chains.push([gap]);
    }
    continues = joins;
    line += row.length + 1;
  }
  return chains;
}

/** The gaps of a chain that aren't as `terraform fmt` writes them, each with its right text. */
export function misaligned(text: string, chain: readonly Gap[]): (Span & { newText: string })[] {
  const widest = chain.reduce((most, { width }) => Math.max(most, width), 0);
  return chain
    .map((gap) => ({ start: gap.start, end: gap.end, newText: " ".repeat(widest - gap.width + 1) }))
    .filter(({ start, end, newText }) => text.slice(start, end) !== newText);
}

function widthOf(text: string): number {
  return ASCII.test(text) ? text.length : [...graphemes().segment(text.replace(/^\uFEFF/, ""))].length;
}

/** An `=` whose value opens a bracket for later lines is aligned with no other. */
function isBalanced(code: string): boolean {
  return code.match(/[([{]/g)?.length === code.match(/[)\]}]/g)?.length;
}
