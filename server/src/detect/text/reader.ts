// Reads the fields of JSON, YAML, HCL, XML, headers, forms, command lines and Go's dumps, wherever they stand in a text.
// A log mixes them all and announces none, so one reader knows their few marks, and passes over what is no field.
import { readAssignment, readNextCtyValue, readOption, readSecondValue, readString } from "./assignments";
import { isAt, lineEnd, skip, skipBlanks } from "./cursor";
import { type Group, type Label, unnamed } from "./fields";
import { labelBefore } from "./labels";
import { CLOSERS } from "./openers";
import { Outline } from "./outline";
import type { Reading } from "./reading";
import { readEncoded, readMember, readValue, startsBare } from "./values";
import { tagAt } from "./xml";

/** A text that is quoted more often than this is masked unread. */
export const MOST_QUOTINGS = 12;

/** Each match is one character. */
const MARK = /[\n"'{}[\]()<=:,]|\\(?=["n])|&(?=quot;|#34;)|%(?=22)|-(?=>)|-(?<![\w-]-)(?=-?[A-Za-z])/g;
const YAML_KEY = /(?:[\w./-]{1,200}|"[^"\r\n]{1,200}"):(?:\s|$)/y;
const HAS_NAME = /:(?:[\s"]|$)| = /;
const DECLARATION = /^\s*(?:variable|output) +$/;

/** Each result is a run of the text's outermost fields. */
export function* fieldsIn(text: string): Generator<Group> {
  const outline = new Outline(text);
  const reading: Reading = { text, outline, at: 0, lineStart: 0 };
  readLineStart(reading);
  for (let end; (end = skip(MARK, text, reading.at)) !== undefined;) {
    reading.at = end;
    readMark(reading, end - 1);
    if (outline.finished.length > 0) yield* outline.finished.splice(0);
  }
  outline.finish(text.length);
  yield* outline.finished;
}

function readMark(reading: Reading, at: number): void {
  const mark = reading.text.charAt(at);
  if (mark === '"' || mark === "'") readString(reading, at);
  else if (mark === "=" || mark === ":") readAssignment(reading, at);
  else if (mark === ",") readMember(reading);
  else if (mark === "\n") readLineBreak(reading, at);
  else if ("{[(".includes(mark)) readBracket(reading, at, mark);
  else if ("}])".includes(mark)) readCloser(reading, at, mark);
  else if (mark === "<") readTag(reading, at);
  else if (mark !== "-") readEncoded(reading, at);
  else if (reading.text[at + 1] === ">") readSecondValue(reading, at);
  else readOption(reading, at);
}

function readCloser(reading: Reading, at: number, closer: string): void {
  reading.outline.close(closer, at);
  readNextCtyValue(reading, at);
}

function readLineBreak(reading: Reading, at: number): void {
  const { text, outline, lineStart } = reading;
  let last = at - 1;
  while (last > lineStart && text.charCodeAt(last) <= 32) last--;
  reading.lineStart = at + 1;
  outline.startLine(at + 1, text.charAt(last) || "\n");
  if (outline.isInBrackets) readMember(reading);
  else readLineStart(reading);
}

/** An item of a YAML list, or a value that stands on a line of its own. */
function readLineStart(reading: Reading): void {
  const { text, outline, lineStart } = reading;
  let at = skipBlanks(text, lineStart);
  if (text.startsWith("- ", at) && text[at + 2] !== " " && (outline.isInBlock || isAt(YAML_KEY, text, at + 2))) {
    outline.openBlock(unnamed(at), at + 2, at - lineStart);
    at = skipBlanks(text, at + 2);
  }
  if (outline.isInBlock && startsBare(text, at) && !HAS_NAME.test(text.slice(at, lineEnd(text, at))))
    readValue(reading, unnamed(at), at, "line");
}

function readBracket(reading: Reading, at: number, bracket: string): void {
  const { text, outline } = reading;
  const type = bracket === "(" ? undefined : labelBefore(text, at);
  const variable = bracket === "{" ? declaredName(reading) : undefined;
  if (variable) outline.open(variable, at + 1, "}", "variable");
  else outline.open(unnamed(type?.from ?? at), at + 1, CLOSERS[bracket] ?? "", type?.name);
  readMember(reading);
}

/** The label of a `variable` or an `output` block names the value inside. */
function declaredName({ text, outline, lineStart }: Reading): Label | undefined {
  const label = outline.current.members.at(-1);
  if (label?.kind !== "string" || label.from < lineStart || label.from - lineStart > 80) return undefined;
  const isDeclared = DECLARATION.test(text.slice(lineStart, label.from));
  return isDeclared ? { name: text.slice(label.start, label.end), from: lineStart } : undefined;
}

/** An element with attributes is a group, in which its text is the `value`. */
function readTag(reading: Reading, at: number): void {
  const { text, outline } = reading;
  const tag = tagAt(text, at);
  if (!tag) return;
  const { name, role, closer, attributes, content, end } = tag;
  reading.at = end;
  if (role === "closes") outline.close(closer, at);
  else if (content && attributes.length === 0) {
    outline.add(content);
    if (text.startsWith(closer, end)) reading.at += closer.length;
  } else {
    outline.open({ name, from: at }, content?.start ?? end, closer);
    for (const attribute of attributes) outline.add(attribute);
    if (content) outline.add({ ...content, name: "value", from: content.start });
    if (role === "empty") outline.close(closer, end);
  }
}
