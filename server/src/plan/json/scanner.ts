// Walks JSON that arrives in pieces. The caller enters the containers that it cares about, and skips or captures the
// rest. What is skipped is checked for its strings and its nesting alone, which is what makes this faster than parsing.
import type { Position, Range } from "../../base/position";
import { MAX_DEPTH, MAX_ENTRY_SIZE, MEGABYTE } from "../limits";
import { type Fragment, INVALID, parseString, Refusal } from "./fragment";
import type { Scan } from "./scan";

const [QUOTE, OPEN_BRACKET, OPEN_BRACE] = [0x22, 0x5b, 0x7b];
const SPACE = /[ \t\r\n]*/y;
const WORD = /[\w.+-]*/y;
const UP_TO_QUOTE = /[^"\\\n]*(?:\\[^\n][^"\\\n]*)*/y;
/** It passes whole strings, and the empty containers that masks are full of. */
const UP_TO_BRACKET = /[^"{}[\]]*(?:(?:"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"|\[\]|\{\})[^"{}[\]]*)*/y;

const CUT_OFF = "The JSON is cut off here. If Terraform has finished writing it, save it again.";
const BROKEN_LINE = "A line ends inside a JSON string: the file was cut off here, or its long lines were wrapped.";
const TOO_DEEP = `The JSON nests more than ${MAX_DEPTH} levels deep, which is the limit.`;
const TOO_LARGE = `This value is larger than ${MAX_ENTRY_SIZE / MEGABYTE} MB, which is the limit.`;

export class Scanner {
  /** The current piece, after what was unread of the one before. */
  #text = "";
  #at = 0;
  #depth = 0;
  #inString = false;
  #line = 0;
  /** Negative when the line began in an earlier piece. */
  #lineStart = 0;
  #nextBreak = -1;
  #capture: { text: string; from: number; start: Position } | undefined;

  position(): Position {
    while (this.#nextBreak !== -1 && this.#nextBreak < this.#at) {
      this.#line += 1;
      this.#lineStart = this.#nextBreak + 1;
      this.#nextBreak = this.#text.indexOf("\n", this.#lineStart);
    }
    return { line: this.#line, character: this.#at - this.#lineStart };
  }

  /** Moves past white space, and gives the next character. Empty at the end of the input. */
  *peek(): Scan<string> {
    while (!this.#pass(SPACE)) if (!(yield* this.#refill())) return "";
    return this.#text.charAt(this.#at);
  }

  /** The next `length` characters, or all that are left. */
  *ahead(length: number): Scan<string> {
    while (this.#text.length - this.#at < length && (yield* this.#refill()));
    return this.#text.slice(this.#at, this.#at + length);
  }

  /** Moves over text that `ahead` gave. */
  advance(length: number): void {
    this.#at += length;
  }

  *skipLine(): Scan {
    do {
      const lineEnd = this.#text.indexOf("\n", this.#at);
      this.#at = lineEnd === -1 ? this.#text.length : lineEnd;
    } while (this.#at === this.#text.length && (yield* this.#refill()));
  }

  /** `visit` must read each member's value. Anything but an object is skipped. */
  *members(visit: (key: string) => Scan): Scan {
    if ((yield* this.peek()) !== "{") return yield* this.skip();
    yield* this.#parts("}", () => this.#member(visit));
  }

  /** `visit` must read each item. Anything but an array is skipped. */
  *items(visit: () => Scan): Scan {
    if ((yield* this.peek()) !== "[") return yield* this.skip();
    yield* this.#parts("]", visit);
  }

  /** The same as to capture each of the `items`, but a run of objects within one piece costs no generator. */
  captureItems(visit: (item: Fragment) => void): Scan {
    return this.items(() => this.#captureRun(visit));
  }

  *skip(): Scan {
    const first = yield* this.peek();
    if (/[\w-]/.test(first)) {
      while (!this.#pass(WORD) && (yield* this.#refill()));
      return;
    }
    if (first !== "{" && first !== "[" && first !== '"') throw this.#unexpected(first);
    const depth = this.#depth;
    while (!this.#skipTo(depth)) if (!(yield* this.#refill())) throw this.#refusal(CUT_OFF);
  }

  /** The next value's text. It shares memory with a whole piece of the input, so `detach` what is kept. */
  *capture(): Scan<Fragment> {
    yield* this.peek();
    const capture = (this.#capture = { text: "", from: this.#at, start: this.position() });
    yield* this.skip();
    // A captured value is never the last thing in a file, and a number that is cut off may look whole.
    if (this.#at === this.#text.length && !(yield* this.#refill())) throw this.#refusal(CUT_OFF);
    this.#capture = undefined;
    const range: Range = { start: capture.start, end: this.position() };
    return { text: capture.text + this.#text.slice(capture.from, this.#at), range };
  }

  *#captureRun(visit: (item: Fragment) => void): Scan {
    visit(yield* this.capture());
    for (let item; (item = this.#nextObjectInPiece());) visit(item);
  }

  /** Moves nowhere unless a comma and a whole object follow at once. */
  #nextObjectInPiece(): Fragment | undefined {
    const comma = this.#at;
    const depth = this.#depth;
    if (!this.#text.startsWith(",{", comma)) return undefined;
    this.#at += 1;
    const start = this.position();
    if (this.#skipTo(depth)) {
      return { text: this.#text.slice(comma + 1, this.#at), range: { start, end: this.position() } };
    }
    [this.#at, this.#depth, this.#inString] = [comma, depth, false];
    return undefined;
  }

  *#member(visit: (key: string) => Scan): Scan {
    const first = yield* this.peek();
    if (first !== '"') throw this.#unexpected(first);
    const key = parseString(yield* this.capture());
    const colon = yield* this.peek();
    if (colon !== ":") throw this.#unexpected(colon);
    this.#at += 1;
    yield* visit(key);
  }

  *#parts(closer: string, read: () => Scan): Scan {
    this.#open();
    for (let next = yield* this.peek(); next !== closer;) {
      yield* read();
      next = yield* this.peek();
      if (next === ",") this.#at += 1;
      else if (next !== closer) throw this.#unexpected(next);
    }
    this.#at += 1;
    this.#depth -= 1;
  }

  #open(): void {
    if (++this.#depth > MAX_DEPTH) throw this.#refusal(TOO_DEEP);
    this.#at += 1;
  }

  /** Runs until a string or a container ends at `depth`. False when the piece ends first. */
  #skipTo(depth: number): boolean {
    do {
      if (!(this.#inString ? this.#endString() : this.#skipBrackets(depth))) return false;
    } while (this.#inString || this.#depth > depth);
    return true;
  }

  /** The hot loop. It stops early in a string that doesn't end in this piece, or that stands alone. */
  #skipBrackets(outer: number): boolean {
    const text = this.#text;
    let at = this.#at;
    let depth = this.#depth;
    do {
      if (depth > outer) {
        UP_TO_BRACKET.lastIndex = at;
        UP_TO_BRACKET.test(text);
        at = UP_TO_BRACKET.lastIndex;
      }
      if (at === text.length) break;
      const code = text.charCodeAt(at++);
      if (code === QUOTE) this.#inString = true;
      else depth += code === OPEN_BRACE || code === OPEN_BRACKET ? 1 : -1;
    } while (depth > outer && depth <= MAX_DEPTH && !this.#inString);
    this.#at = at;
    this.#depth = depth;
    if (depth > MAX_DEPTH) throw this.#refusal(TOO_DEEP);
    return this.#inString || depth === outer;
  }

  #endString(): boolean {
    if (!this.#pass(UP_TO_QUOTE)) return false;
    // A backslash at the very end stays unread, until what it escapes has come.
    if (this.#at === this.#text.length - 1 && this.#text.endsWith("\\")) return false;
    if (this.#text[this.#at] !== '"') throw this.#refusal(BROKEN_LINE);
    this.#inString = false;
    this.#at += 1;
    return true;
  }

  /** Moves over what the pattern matches. False when that is all of the piece. */
  #pass(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    pattern.test(this.#text);
    this.#at = pattern.lastIndex;
    return this.#at < this.#text.length;
  }

  *#refill(): Scan<boolean> {
    const piece = yield;
    if (piece === undefined) return false;
    this.position();
    const capture = this.#capture;
    if (capture) {
      capture.text += this.#text.slice(capture.from, this.#at);
      capture.from = 0;
      if (capture.text.length > MAX_ENTRY_SIZE) throw new Refusal(TOO_LARGE, capture.start);
    }
    this.#text = this.#text.slice(this.#at) + piece;
    this.#lineStart -= this.#at;
    this.#at = 0;
    this.#nextBreak = this.#text.indexOf("\n");
    return true;
  }

  #unexpected(character: string): Refusal {
    return this.#refusal(character === "" ? CUT_OFF : INVALID);
  }

  #refusal(message: string): Refusal {
    return new Refusal(message, this.position());
  }
}
