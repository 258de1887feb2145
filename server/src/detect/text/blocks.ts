// Values of several lines: a heredoc of HCL or a shell, a block scalar of YAML, and a long string of TOML.
import type { Span } from "../../base/position";
import { groupSpan } from "../credential";
import { isAt, lineEnd, matchFrom, skipBlanks } from "./cursor";

const HEREDOC = /<<[-~]?["']?(\w{1,40})["']?(?: # forces replacement)?[ \t]*\r?\n/y;
const BLOCK_SCALAR = /[|>][-+\d]{0,2}[ \t]*(?:#.{0,200})?\r?\n/y;
const LONG_STRING = /"""\r?\n((?:(?!""")[^]){0,8192})"""/dy;
/** A diagnostic quotes a few lines of code, and seldom a heredoc's last. */
const LINE_NUMBER = /\d{1,6}: /y;
const BLANK_LINE = /\r?\n/y;

/** The lines of the block that opens here. `line` and `column` place its name. One that is cut off ends with the text. */
export function blockAt(text: string, at: number, line: number, column: number): Span | undefined {
  const heredoc = matchFrom(HEREDOC, text, at);
  if (heredoc) {
    const delimiter = new RegExp(String.raw`${heredoc[1] ?? ""}(?!\w)`, "y");
    const isExcerpt = isAt(LINE_NUMBER, text, skipBlanks(text, line));
    const isEnd = (content: number): boolean =>
      isExcerpt ? !isAt(LINE_NUMBER, text, content) : isAt(delimiter, text, content);
    return linesUntil(text, at + heredoc[0].length, isEnd);
  }
  const long = matchFrom(LONG_STRING, text, at);
  if (long) return groupSpan(long, 1);
  const scalar = matchFrom(BLOCK_SCALAR, text, at);
  return scalar && linesUntil(text, at + scalar[0].length, (content, start) => depthOf(text, content, start) <= column);
}

/** In a plan's diff, the sign of a line counts as indentation. */
function depthOf(text: string, content: number, line: number): number {
  if (isAt(BLANK_LINE, text, content)) return Infinity;
  return (isAt(/[-+] {3}/y, text, content) ? skipBlanks(text, content + 1) : content) - line;
}

function linesUntil(text: string, start: number, isEnd: (content: number, line: number) => boolean): Span {
  let end = start;
  for (let line = start; line < text.length && !isEnd(skipBlanks(text, line), line);) {
    end = lineEnd(text, line);
    line = end + (text.startsWith("\r\n", end) ? 2 : 1);
  }
  return { start, end };
}
