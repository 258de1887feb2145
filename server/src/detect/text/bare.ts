// Where a value with no quotes ends. Only the syntax around it can tell, and any character may be part of a password.
import type { Span } from "../../base/position";
import { isAt, lineEnd, matchFrom, skip, trimmed } from "./cursor";
import type { Bare } from "./fields";

/** `name=value`, as a logger appends it to a message. Base64 has nothing after its `=`. */
const LOG_FIELD = String.raw`@?[A-Za-z_][\w.-]{0,80}=(?!=)`;
/** A line break in a string whose quotes are out of sight. */
const ESCAPED_BREAK = String.raw`\\[rn](?=[\s\\]|$|[\w-]{1,40}[=:])`;
/** One that can be no part of a header or a connection string. */
const APPENDED_FIELD = String.raw`:? (?:tf_\w+|@\w+|http\.[\w.]+|timestamp)=`;
const CLOSING_TAG = String.raw`</[\w:.-]{1,80}>`;
const CONNECTION_KEY = String.raw`[A-Za-z][\w .-]{0,40}=`;

const endsAt = (...stops: string[]): RegExp =>
  new RegExp([String.raw`[\r\n]|$`, ESCAPED_BREAK, ...stops].join("|"), "g");

const LINE_END = endsAt(String.raw`:? ${LOG_FIELD}(?!\s|$)`, String.raw` (?:#|[-=]>|&&|\|\|?)\s`, String.raw` \\\r?\n`);
const HEADER_END = endsAt(APPENDED_FIELD);
const WORD_END = endsAt(
  String.raw`\s|${CLOSING_TAG}`,
  String.raw`(?<![,;:)\]}"'\x60])[,;:)\]}"'\x60]{1,8}(?:\s|$)`,
  String.raw`[,;]${LOG_FIELD}(?!\s|$)`,
  `",`,
);
const FORM_END = endsAt(
  String.raw`(?:&|\\u0026)(?:amp;)?[\w.%\[\]-]{1,120}=`,
  String.raw`&?\s|&$|${CLOSING_TAG}`,
  String.raw`["')>][,:;.)\]}]{0,4}(?:[\s"]|$)`,
);
const CONNECTION_END = endsAt(
  String.raw`; ?${CONNECTION_KEY}`,
  String.raw`;["']?(?:\s|$)`,
  APPENDED_FIELD,
  CLOSING_TAG,
);
const STRUCT_END = endsAt(String.raw`,? [\w.-]{1,80}:(?!//)`, String.raw`(?<![\]}])[\]}]{1,16}(?:[\s,:)"]|$)`);
const MEMBER_END = endsAt(
  String.raw`,(?=[\s"'\d]|[\w-]{1,80}[=:,\]])`,
  String.raw`(?<![\]})])[\]})]{1,16}(?:[\s,:;"]|$)`,
  " -> ",
);
const SPACED_FORM_END = /[^\r\n&=]{1,200}(?=&[\w.%[\]-]{1,120}=)/y;

const HAS_PARAMETERS = /(?:cookie|authorization)$/i;
const FORM_GOES_ON = /(?:[^\s;]| (?![\w.@-]{1,80}=|&)){0,400}?&[\w.%[\]-]{1,120}=/y;
const CONNECTION_GOES_ON = new RegExp(String.raw`[^\r\n;]{0,400}; ?${CONNECTION_KEY}`, "y");
const ODBC_BRACES = /\{(?:[^}\r\n]|\}\}){0,400}\}(?=[;\s"']|$)/y;
/** Once the fields of a log line have begun, all that is no name is part of a value. */
const WORDS_BEFORE_FIELD = new RegExp(String.raw`(?: [^\s=]{1,80}){1,8}?(?= ${LOG_FIELD}|[\r\n]|$)`, "y");
/** Redis parts its options by commas. */
const UP_TO_COMMA = /[^\r\n]{1,200}?(?=,[A-Za-z][\w.]{0,40}=)/y;
const FIELD_BEFORE = /(?:=\S*|:) $/;
/** As in `PGPASSWORD=x psql -h db`. */
const COMMAND = / (?:[\w./-]{1,60} ){1,3}--?[a-z]| (?:terraform|tofu|terragrunt) /y;
/** YAML folds a long value, and indents the rest. */
const FOLDED_LINE = /\r?\n( +)(?!- |#)(?:[^\s:=]|[:=](?=\S)(?<!_\w{1,40}=)| ){1,4096}(?=\r?\n|$)/y;

export function bareValue(text: string, field: Bare): Span {
  return trimmed(text, { start: field.start, end: endOf(text, field) });
}

function endOf(text: string, field: Bare): number {
  const { setting, start } = field;
  if (setting === "word") return first(WORD_END, text, start);
  if (setting === "struct") return first(STRUCT_END, text, start);
  if (setting === "member") return first(MEMBER_END, text, start);
  if (setting === "line" && HAS_PARAMETERS.test(field.name)) return first(HEADER_END, text, start);
  if (setting === "inline" || text[start - 1] === "=") return endOfAssigned(text, field);
  return withFoldedLines(text, field, first(LINE_END, text, start));
}

/** `name=value` is part of a query, a connection string, a log line or an environment. Its neighbours say which. */
function endOfAssigned(text: string, { name, from, start, setting }: Bare): number {
  const before = text.slice(Math.max(0, from - 80), from);
  if (isInQuery(text, from)) return endInForm(text, start);
  const isVariable = setting === "line" && name === name.toUpperCase();
  const isConnection =
    /=.*; ?(?:[A-Z]\w+ ){0,3}$/.test(before) || (!isVariable && isAt(CONNECTION_GOES_ON, text, start));
  if (isConnection) return skip(ODBC_BRACES, text, start) ?? first(CONNECTION_END, text, start);
  if (!isVariable && isAt(FORM_GOES_ON, text, start)) return endInForm(text, start);
  const word = first(WORD_END, text, start);
  if (isAt(COMMAND, text, word)) return word;
  if (setting === "line") return first(LINE_END, text, start);
  if (/\S,$/.test(before)) return skip(UP_TO_COMMA, text, start) ?? word;
  return (FIELD_BEFORE.test(before) ? skip(WORDS_BEFORE_FIELD, text, word) : undefined) ?? word;
}

export function isInQuery(text: string, from: number): boolean {
  return /(?:[^\s&]&|\?|&amp;|\\u0026)$/.test(text.slice(Math.max(0, from - 6), from));
}

/** A client that forgets to encode a form leaves spaces in it. */
function endInForm(text: string, start: number): number {
  const end = first(FORM_END, text, start);
  return text[end] === " " ? (skip(SPACED_FORM_END, text, end) ?? end) : end;
}

function withFoldedLines(text: string, { from }: Bare, firstLineEnd: number): number {
  if (firstLineEnd !== lineEnd(text, firstLineEnd)) return firstLineEnd;
  const column = from - text.lastIndexOf("\n", from) - 1;
  let end = firstLineEnd;
  for (let line; (line = matchFrom(FOLDED_LINE, text, end)) && (line[1]?.length ?? 0) > column;) end += line[0].length;
  return end;
}

function first(stop: RegExp, text: string, from: number): number {
  return matchFrom(stop, text, from)?.index ?? text.length;
}
