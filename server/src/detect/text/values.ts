// Reads one value, in whichever form its first characters announce.
import { groupSpan } from "../credential";
import { blockAt } from "./blocks";
import { isAt, matchFrom, skip, skipBlanks } from "./cursor";
import type { Encoding } from "./encodings";
import { type Label, type Setting, unnamed } from "./fields";
import { openerAt } from "./openers";
import type { Reading } from "./reading";
import { endOfEscapedText, endOfValue } from "./strings";

/** Some loggers put quotes around a body, and escape none of its own. */
const UNESCAPED_DOCUMENT = /"(?:\[?\{\s*"\w|<[\w?][^"<>\r\n]{0,200}="\w)/y;
/** Go parts the members of a list by spaces, which a member may hold too. So they are one value, as are bytes. */
const FLAT_LIST = /\[(?!["{[\]]|map\[)([^\r\n]+?)(?:\](?=[\]}]{0,16}(?:[\s,:)"]|$))|(?=[\r\n]|$))/dy;
const BYTES = /(?:\[\d*\](?:uint8|byte)\{|\[(?=\d+ \d))([\da-fx, ]*)[\]}]?/dy;
/** What Go's spew prints before a string, and what SQL Server and Python write there. */
const STRING_TYPE = /\(\*?string\)(?: |\(0x[\da-f]{1,16}\)\()\(len=\d{1,9}\) (?=")|[Nbu](?='[^'\r\n]{1,400}')/y;
const QUOTED_NAME = /"[\w./ -]{1,200}" ?[:=](?!>) ?\S/y;
const BEFORE_JSON = /[^"\r\n]{1,200} ["{}[\]]/y;
const PERCENT_ENCODED = /[\w.~+*-]{0,200}%(?:22|3[AD])[\w.~+*%-]*(?=[\s&"']|$)/iy;
const REST_IN_PERCENT = /[\w.~+*%-]*/y;
const REST_IN_ENTITIES = /[^<"\r\n]*/y;
const NO_BARE_START = /[\s"'{}[\]()#]|[-+~] |\\"|map\[|[\w.&*]{1,80}[{(](?![\w!-])|cty\.|$/y;

export function readValue(reading: Reading, label: Label, start: number, setting: Setting): void {
  const { text } = reading;
  const first = text.charAt(start);
  const typed = "(Nbu".includes(first) ? skip(STRING_TYPE, text, start) : undefined;
  if (typed !== undefined) readQuoted(reading, label, typed);
  else if (text.startsWith('"""', start) && readBlock(reading, label, start)) return;
  else if (first === '"' && isAt(UNESCAPED_DOCUMENT, text, start)) readValue(reading, label, start + 1, setting);
  else if (first === '"' || first === "'") readQuoted(reading, label, start);
  else if (text.startsWith('\\"', start)) readEncoded(reading, start, label.from);
  else if (text.startsWith("&quot;", start)) readEncoded(reading, start, label.from);
  else if (
    !readBlock(reading, label, start) &&
    !readFlatList(reading, label, start, setting) &&
    !readGroup(reading, label, start)
  )
    addBare(reading, label, start, setting);
}

/** After an unknown logger's prefix, what reads as the prefix's value is the name of the next. So it is read as both. */
function readQuoted(reading: Reading, label: Label, opening: number): void {
  const end = endOfValue(reading.text, opening);
  addString(reading, label, opening, end);
  if (isAt(QUOTED_NAME, reading.text, opening)) reading.at = opening;
}

/** A member of a list that has no quotes. The others have a mark of their own. */
export function readMember(reading: Reading): void {
  const { text, outline } = reading;
  if (outline.current.closer !== "]" || outline.current.type === "map") return;
  const at = skipBlanks(text, reading.at);
  const isPrefix = reading.at === reading.lineStart && isAt(BEFORE_JSON, text, at);
  if (!isPrefix && startsBare(text, at)) addBare(reading, unnamed(at), at, "member");
}

export function startsBare(text: string, at: number): boolean {
  return !isAt(NO_BARE_START, text, at);
}

/** An escape outside any string: the text is a piece of one, which is read again `from` its name on. */
export function readEncoded(reading: Reading, at: number, from = at): void {
  const { text } = reading;
  if (text[at] === "%") addEncoded(reading, from, skip(REST_IN_PERCENT, text, at), "percent");
  else if (text[at] === "&") addEncoded(reading, from, skip(REST_IN_ENTITIES, text, at), "entity");
  else addEncoded(reading, from, endOfEscapedText(text, at), "backslash");
}

export function addString(reading: Reading, { name, from, isProse }: Label, opening: number, end: number): void {
  const quote = reading.text[opening];
  const encoding = quote === '"' ? "backslash" : "apostrophe";
  reading.outline.add({ kind: "string", name, from, isProse, start: opening + 1, end, encoding });
  reading.at = reading.text[end] === quote ? end + 1 : end;
}

function readBlock(reading: Reading, label: Label, start: number): boolean {
  const { text, lineStart } = reading;
  const block = '<|>"'.includes(text.charAt(start)) && blockAt(text, start, lineStart, label.from - lineStart);
  if (!block) return false;
  reading.outline.add({ kind: "block", ...label, ...block, encoding: "none" });
  reading.at = block.end;
  return true;
}

function readFlatList(reading: Reading, label: Label, at: number, setting: Setting): boolean {
  const { text, outline } = reading;
  if (text[at] !== "[") return false;
  const list = matchFrom(BYTES, text, at) ?? (setting === "struct" ? matchFrom(FLAT_LIST, text, at) : undefined);
  if (!list) return false;
  outline.add({ kind: "string", ...label, ...groupSpan(list, 1), encoding: "none" });
  reading.at = at + list[0].length;
  return true;
}

function readGroup(reading: Reading, label: Label, start: number): boolean {
  const opener = openerAt(reading.text, start);
  if (!opener) return false;
  reading.outline.open(label, opener.end, opener.closer, opener.type);
  reading.at = opener.end;
  readMember(reading);
  return true;
}

/** The reading goes on inside the value, which may hold fields of its own. */
function addBare(reading: Reading, { name, from, isProse }: Label, start: number, setting: Setting): void {
  reading.outline.add({ kind: "bare", name, from, isProse, start, setting });
  const end = reading.text[start - 1] === "=" ? skip(PERCENT_ENCODED, reading.text, start) : undefined;
  if (end !== undefined) addEncoded(reading, start, end, "percent");
}

function addEncoded(reading: Reading, start: number, end = start, encoding: Encoding): void {
  reading.outline.add({ kind: "string", name: "", from: start, start, end, encoding });
  reading.at = Math.max(reading.at, end);
}
