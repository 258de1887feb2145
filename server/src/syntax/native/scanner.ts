import type { Span } from "../../base/position";
import { type Expression, MAX_DEPTH, TOO_DEEP, type Invalid, type ParseError } from "../syntax";

const [TAB, LINE_FEED, RETURN, SPACE, HASH, STAR, SLASH, NO_BREAK_SPACE] = [9, 10, 13, 32, 35, 42, 47, 160];

function isAsciiLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
}

/** Code that is copied from a web page has no-break spaces. */
function isSpace(code: number): boolean {
  return code === SPACE || code === TAB || code === NO_BREAK_SPACE;
}

/** Collections and templates hold expressions, and are handed the parser that called them. */
export type ExpressionParser = (scanner: Scanner) => Expression;

/** A cursor over the text. There are no tokens: what a character means depends on where the parser is. */
export class Scanner {
  at: number;
  readonly comments: Span[] = [];
  readonly errors: ParseError[] = [];
  /** Set by `fail`. The parser then consumes nothing until a body or a list skips to its next item. */
  lost = false;
  /** Something was still open at the end of the text. */
  ranOut = false;
  /** True inside brackets, where an expression may go on in the next line. */
  multiline = false;
  /** The width of the current line's indent, and the offset that follows it. */
  indent = 0;
  firstInLine = -1;
  /** How many nodes enclose the cursor, and the deepest level that the current expression's tree reaches. */
  depth = 0;
  deepest = 0;

  constructor(
    readonly text: string,
    start: number,
    /** For code that lacks a closing bracket: its indentation then tells where things end. */
    readonly trustsIndent = false,
  ) {
    this.at = start;
  }

  /** The empty string at the end of the text. */
  peek(ahead = 0): string {
    const at = this.at + ahead;
    return at < this.text.length ? this.text.charAt(at) : "";
  }

  take(word: string): boolean {
    if (!this.text.startsWith(word, this.at)) return false;
    this.at += word.length;
    return true;
  }

  /** Takes a match of a sticky pattern. */
  match(pattern: RegExp): string {
    return this.sees(pattern) ? this.text.slice(this.at, (this.at = pattern.lastIndex)) : "";
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** A pattern for all of Unicode takes a millisecond to build, so ASCII does without. */
  identifier(): string {
    const { text, at: start } = this;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code > 127) return this.match(/[\p{ID_Start}_][\p{ID_Continue}-]*/uy);
      if (!isAsciiLetter(code) && (end === start || !(code === 45 || (code >= 48 && code <= 57)))) break;
    }
    this.at = end;
    return text.slice(start, end);
  }

  /** Takes an identifier, if it is this one. */
  keyword(word: string): boolean {
    const start = this.at;
    if (this.identifier() === word) return true;
    this.at = start;
    return false;
  }

  /** Skips spaces and comments, and line endings if asked to. Returns the next character. */
  skip(lines = this.multiline): string {
    const { text } = this;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (isSpace(code) || code === RETURN) this.at++;
      else if (code === LINE_FEED && lines) this.#enterLine();
      else if (code === HASH || (code === SLASH && text.charCodeAt(this.at + 1) === SLASH)) this.#lineComment();
      else if (code === SLASH && text.charCodeAt(this.at + 1) === STAR) this.#blockComment();
      else return text.charAt(this.at);
    }
    return "";
  }

  /** True when the cursor's line is indented too little to be part of what was opened at this indent. */
  hasLeft(openIndent: number): boolean {
    if (!this.trustsIndent || this.at !== this.firstInLine) return false;
    return this.indent < openIndent || (this.indent === openIndent && !")]}".includes(this.peek()));
  }

  report(message: string, start: number, end: number): void {
    if (!this.lost) this.errors.push({ message, start, end });
  }

  /** Reports an error that leaves the rest of the current item unreadable. */
  fail(message: string): Invalid {
    const start = this.at;
    this.report(message, start, "\r\n".includes(this.peek()) ? start : start + 1);
    this.lost = true;
    return { kind: "invalid", start, end: start };
  }

  /** Reports what was opened at `start` and should have been closed by now. */
  unclosed(what: string, start: number): void {
    this.report(`This ${what} is never closed.`, start, start + 1);
    this.ranOut ||= this.at >= this.text.length;
  }

  expect(word: string): boolean {
    if (this.lost) return false;
    this.skip();
    if (this.take(word)) return true;
    this.fail(`Expected "${word}".`);
    return false;
  }

  /** Counts one more level of the current expression's tree. False at the limit. */
  deepen(): boolean {
    if (++this.deepest <= MAX_DEPTH) return true;
    this.fail(TOO_DEEP);
    return false;
  }

  #enterLine(): void {
    const { text } = this;
    const start = this.at + 1;
    let end = start;
    while (end < text.length && isSpace(text.charCodeAt(end))) end++;
    this.indent = end - start;
    this.at = this.firstInLine = end;
  }

  #lineComment(): void {
    const start = this.at;
    const ending = this.text.indexOf("\n", start);
    this.at = ending === -1 ? this.text.length : ending;
    this.comments.push({ start, end: this.text[this.at - 1] === "\r" ? this.at - 1 : this.at });
  }

  #blockComment(): void {
    const start = this.at;
    const close = this.text.indexOf("*/", start + 2);
    this.at = close === -1 ? this.text.length : close + 2;
    if (close === -1) this.unclosed("comment", start);
    this.comments.push({ start, end: this.at });
  }
}
