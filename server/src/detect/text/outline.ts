// The groups that are open at a point of the text. In a log, a body may be cut off, and other lines may come between its own.
import { isAt, lineEnd, skip, skipBlanks } from "./cursor";
import { type Field, type Group, type Label, unnamed } from "./fields";

interface Frame {
  readonly group: Group;
  /** For a YAML block, the column of its key or its dash. */
  readonly column?: number;
  /** Its opener ended a line, so its members have lines of their own. */
  isTall: boolean;
}

/** What is deeper joins the group at this depth, which is then secret whole. */
export const DEEPEST = 100;
/** So many lines of other entries may come between two of one body. */
export const MOST_FOREIGN_LINES = 40;
/** A closer that matches none of so many open groups is part of a value, or of prose. */
const CLOSER_REACH = 4;
/** Keeps the tree of a long text from being built whole. */
const MOST_LOOSE_FIELDS = 512;

/** The line between two YAML documents, and the one that ends the dump of a request. */
const RULE = /---/y;
const MEMBER_LINE = /[\s"'{}\]()<+~#-]|\[(?![A-Za-z])|[\w.-]+ +=|$/y;
/** Behind a prefix that we don't know, a line of JSON still ends as one. */
const ENDS_AS_MEMBER = /(?:\s"[^"]*"|": ?[\w.-]+|\s[{}[\]]{1,2}),?\s*$/;
/** Of a longer line, only the last characters are looked at. */
const LONG_LINE = 400;
/** In a plan's diff, the sign of a line counts as indentation. */
const DIFF_SIGN = /\+ +|- {2,}/y;
const GOES_ON = /["'{}\]),]/y;

export class Outline {
  /** Runs of fields that belong to no group. Nothing more will be added to them. */
  readonly finished: Group[] = [];
  #root = groupOf(unnamed(0), 0, "");
  #open: Frame[] = [];
  /** The groups of a body that other lines have interrupted. */
  #suspended: Frame[] = [];
  #foreignLines = 0;

  constructor(private readonly text: string) {}

  get current(): Group {
    return this.#open.at(-1)?.group ?? this.#root;
  }

  get isInBrackets(): boolean {
    return this.current.closer.length === 1;
  }

  get isInBlock(): boolean {
    return this.#open.at(-1)?.column !== undefined;
  }

  add(field: Field): void {
    this.current.members.push(field);
  }

  open(label: Label, start: number, closer: string, type = ""): void {
    this.#push({ group: groupOf(label, start, closer, type), isTall: closer.length > 1 });
  }

  openBlock(label: Label, start: number, column: number): void {
    this.#push({ group: groupOf(label, start, ""), column, isTall: true });
  }

  close(closer: string, at: number): void {
    let depth = 1;
    while (depth <= CLOSER_REACH && this.#open.at(-depth)?.group.closer !== closer) depth++;
    if (depth <= CLOSER_REACH) while (depth-- > 0) this.#pop(at);
  }

  /** `last` is the last character of the line before, that isn't blank. */
  startLine(start: number, last: string): void {
    const content = skipBlanks(this.text, start);
    if (this.#open.length > 0) this.#endGroupsOfLine(start, content, last);
    if (this.#open.length > 0 || this.#suspended.length > 0) this.#followBody(start);
    const isIdle = this.#open.length === 0 && this.#suspended.length === 0;
    const isFull = this.#root.members.length > MOST_LOOSE_FIELDS && content === start;
    if (isIdle && (isFull || isAt(RULE, this.text, content))) this.finish(start);
  }

  finish(at: number): void {
    if (this.#root.members.length > 0) this.finished.push(this.#root);
    this.#root = groupOf(unnamed(at), at, "");
  }

  #endGroupsOfLine(start: number, content: number, last: string): void {
    const innermost = this.#open.at(-1);
    if (innermost && "{[(".includes(last)) innermost.isTall = true;
    const goesOn = last === "," || isAt(GOES_ON, this.text, content);
    const staysOpen = (frame: Frame): boolean =>
      frame.column === undefined
        ? frame.isTall || (goesOn && frame.group.closer !== "")
        : this.#isInside(frame, start, content);
    const kept = this.#open.findLastIndex(staysOpen) + 1;
    while (this.#open.length > kept) this.#pop(start);
  }

  /** The items of a list may stand in the column of its key. */
  #isInside({ group, column = 0 }: Frame, start: number, content: number): boolean {
    if (isAt(/[\r\n#]|$/y, this.text, content)) return true;
    const depth = (skip(DIFF_SIGN, this.text, content) ?? content) - start;
    return depth > column || (depth === column && group.name !== "" && isAt(/- /y, this.text, content));
  }

  #followBody(start: number): void {
    const isRule = isAt(RULE, this.text, start);
    if (!isRule && this.#isMemberLine(start)) {
      if (this.#open.length === 0) [this.#open, this.#suspended] = [this.#suspended, []];
      return;
    }
    if (this.#open.length > 0) [this.#suspended, this.#open, this.#foreignLines] = [this.#open, [], 0];
    if (isRule || ++this.#foreignLines > MOST_FOREIGN_LINES) this.#suspended = [];
  }

  #isMemberLine(start: number): boolean {
    if (isAt(MEMBER_LINE, this.text, start)) return true;
    const end = lineEnd(this.text, start);
    return end - start > LONG_LINE
      ? /",?$/.test(this.text.slice(end - 3, end))
      : ENDS_AS_MEMBER.test(this.text.slice(start, end));
  }

  #push(frame: Frame): void {
    if (this.#open.length >= DEEPEST) return;
    this.add(frame.group);
    this.#open.push(frame);
  }

  #pop(at: number): void {
    const frame = this.#open.pop();
    if (frame) frame.group.end = at;
  }
}

function groupOf({ name, from, isProse }: Label, start: number, closer: string, type = ""): Group {
  return { kind: "group", name, from, isProse, type, closer, members: [], start, end: Infinity };
}
