// The ways in which a value gets its name.
import { isAt, matchFrom, skip, skipBlanks } from "./cursor";
import { type Label, type Setting, unnamed } from "./fields";
import { isAddress, isWordOfSentence, labelBefore, leadsLine, withFirstWord } from "./labels";
import { isComplaint, readsAsProse } from "./prose";
import type { Reading } from "./reading";
import { endOfString } from "./strings";
import { addString, readValue } from "./values";

const SEPARATOR = /:=|=>|[=:]/y;
/** A comparison, the padding of base64, a scope and a URL's scheme. */
const NO_ASSIGNMENT = /(?<= )==|==(?![^\s"',;&)\\])|::|:\/\//y;
const AFTER_QUOTED_NAME = /\]?[ \t]*(?=:|=(?!=))/y;
const LONGEST_QUOTED_NAME = 400;
const LONGEST_COMPLAINT = 120;
const PLAIN_WORDS = /[A-Za-z]{1,30}(?: [A-Za-z]{1,30}){1,12}/y;
const OPTION = /--?[A-Za-z][\w.-]{0,80}(?= +[^\s<>|&-])/y;
const END_OF_LINE = /(?:# [^\r\n]{0,200})?(?:\r?\n|$)/y;
const WRAPPED_VALUE = /\r?\n\s{0,200}(?=["{[])/y;
/** What follows an empty value: in a log line, and in a struct that Go printed. */
const NEXT_LOG_FIELD = /[\w.@-]+=/y;
const NEXT_STRUCT_FIELD = /[\w-]{1,80}:(?!\/\/)|\}/y;
const CONDITION = /[a-z][\w-]*[.[][^\s"]* +[?=!|&]/y;
/** Terraform names an attribute once, and then quotes its values in a sentence. */
const NEXT_CTY_VALUE = /[a-zA-Z ,\r\n]{0,80}(?=cty\.[A-Z]\w{1,20}\()/y;

/** A name, and where its separator and its value stand. */
interface Assignment {
  readonly label: Label;
  readonly separator: number;
  readonly start: number;
  readonly isFirstOnLine: boolean;
  readonly isQuoted: boolean;
  /** No space follows the separator. */
  readonly isTight: boolean;
}

export function readAssignment(reading: Reading, separator: number): void {
  const { text, lineStart } = reading;
  let end = separator;
  while (end > lineStart && (text[end - 1] === " " || text[end - 1] === "\t")) end--;
  if (text.startsWith("=>", separator) && /["'>]/.test(text.charAt(end - 1))) {
    readSecondValue(reading, separator);
    return;
  }
  const label = labelBefore(text, end);
  if (label && !isAt(NO_ASSIGNMENT, text, separator))
    readNamed(reading, withFirstWord(text, lineStart, label), separator, false);
}

/** A string is a name if a separator follows, unless that is the colon of a conditional. */
export function readString(reading: Reading, opening: number): void {
  const { text, outline } = reading;
  const end = endOfString(text, opening);
  if (end === undefined) return;
  const mayBeName = text[opening - 2] !== "?" && end - opening <= LONGEST_QUOTED_NAME;
  const separator = mayBeName ? skip(AFTER_QUOTED_NAME, text, end + 1) : undefined;
  if (separator === undefined) {
    addString(reading, subjectOf(text, opening), opening, end);
    return;
  }
  const label = { name: text.slice(opening + 1, end), from: opening };
  // An error may quote a whole request before its colon.
  if (/[\s=]/.test(label.name)) addString(reading, unnamed(opening), opening, end);
  if (text[end + 1] === "]") outline.close("]", end + 1);
  readNamed(reading, label, separator, true);
}

/** A diagnostic says `var.password is "…"`. */
function subjectOf(text: string, opening: number): Label {
  const subject = opening > 4 && text.startsWith(" is ", opening - 4) ? labelBefore(text, opening - 4) : undefined;
  return subject?.name.includes(".") ? subject : unnamed(opening);
}

function readNamed(reading: Reading, label: Label, separator: number, isQuoted: boolean): void {
  const { text, lineStart } = reading;
  const after = skip(SEPARATOR, text, separator) ?? separator;
  const start = skipBlanks(text, after);
  const isFirstOnLine = leadsLine(text, lineStart, label);
  const assignment = { label, separator, start, isFirstOnLine, isQuoted, isTight: start === after };
  const isColon = text[separator] === ":" && after === separator + 1;
  reading.at = after;
  if (isAt(END_OF_LINE, text, start)) readBelow(reading, assignment, isColon);
  else if (isColon) readAfterColon(reading, assignment);
  else readAfterEquals(reading, assignment);
}

/** The value is on the next line, or is the block that is indented there. */
function readBelow(reading: Reading, { label, start, isFirstOnLine, isQuoted }: Assignment, isColon: boolean): void {
  const { text, outline, lineStart } = reading;
  const wrapped = isQuoted && outline.isInBrackets ? skip(WRAPPED_VALUE, text, start) : undefined;
  if (wrapped !== undefined) readValue(reading, label, wrapped, "member");
  else if (isColon && isFirstOnLine && !outline.isInBrackets) outline.openBlock(label, start, label.from - lineStart);
}

function readAfterColon(reading: Reading, assignment: Assignment): void {
  const { label, start, isQuoted, isTight } = assignment;
  const cty = isQuoted || isTight ? undefined : skip(NEXT_CTY_VALUE, reading.text, start);
  const setting = cty === undefined ? settingAfterColon(reading, assignment) : "word";
  if (setting === "prose") readValue(reading, { ...label, isProse: true }, start, "word");
  else if (setting) readValue(reading, label, cty ?? start, setting);
}

/** Nothing if no value follows. In an ARN or a URL, a colon only parts the fields. */
function settingAfterColon({ text, outline }: Reading, assignment: Assignment): Setting | "prose" | undefined {
  const { label, start, isFirstOnLine, isQuoted, isTight } = assignment;
  const isInRecord = outline.current.closer === "}" || outline.current.type === "map";
  if (isQuoted && (isInRecord || isTight)) return "member";
  if (isTight && (text[label.from - 1] === ":" || text[label.from - 1] === "/")) return undefined;
  if (isTight) return isInRecord ? "struct" : isFirstOnLine ? "line" : "word";
  if (isAddress(label)) return "prose";
  if (isInRecord) return isFirstOnLine || !isAt(NEXT_STRUCT_FIELD, text, start) ? "member" : undefined;
  return !isFirstOnLine && (isWordOfSentence(text, label) || bringsCause(text, assignment)) ? "prose" : "line";
}

/** `Error: ExpiredToken: The token is too old`. */
function bringsCause(text: string, { label, start }: Assignment): boolean {
  if (!text.endsWith(": ", label.from)) return false;
  const before = text.slice(Math.max(0, label.from - LONGEST_COMPLAINT), label.from);
  const words = matchFrom(PLAIN_WORDS, text, start)?.[0] ?? "";
  return readsAsProse(words) && isComplaint(before.slice(before.lastIndexOf("\n") + 1));
}

/** The strings of a conditional are values of its name, as far as the end of the line. */
function readAfterEquals(reading: Reading, assignment: Assignment): void {
  const { text, outline } = reading;
  const { label, separator, start, isFirstOnLine, isQuoted, isTight } = assignment;
  if (!isTight && !isQuoted && text[separator - 1] !== " " && isAt(NEXT_LOG_FIELD, text, start)) return;
  if (!isTight && isAt(CONDITION, text, start)) outline.open(label, start, "", "?");
  else
    readValue(reading, label, start, isFirstOnLine ? "line" : !isTight && outline.isInBrackets ? "member" : "inline");
}

export function readOption(reading: Reading, at: number): void {
  const { text } = reading;
  const end = skip(OPTION, text, at);
  if (end === undefined) return;
  reading.at = end;
  readValue(reading, { name: text.slice(at, end), from: at }, skipBlanks(text, end), "word");
}

/** The other side of a diff. A bracket such as `(sensitive value)` may stand between it and the named one. */
export function readSecondValue(reading: Reading, arrow: number): void {
  const { text, outline, lineStart } = reading;
  const first = outline.current.members.slice(-2).findLast(({ name }) => name !== "");
  const start = skipBlanks(text, (reading.at = arrow + 2));
  const isOnThisLine = first && (first.kind === "bare" ? first.start : first.end) >= lineStart;
  if (isOnThisLine && !isAt(/null\b/y, text, start))
    readValue(reading, { name: first.name, from: arrow }, start, "word");
}

export function readNextCtyValue(reading: Reading, closer: number): void {
  const { text, outline } = reading;
  const last = outline.current.members.at(-1);
  if (last?.kind !== "group" || last.end !== closer || !last.type.startsWith("cty.") || outline.isInBrackets) return;
  const start = skip(NEXT_CTY_VALUE, text, closer + 1);
  if (start !== undefined) readValue(reading, { name: last.name, from: start }, start, "word");
}
