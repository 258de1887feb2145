// A text with one layer of encoding taken off. Searching these finds a secret however its encodings are stacked.
import { COLOUR_CODE } from "../base/colours";
import { fromCodePoint, fromEntity } from "../base/entities";
import { Layer } from "../base/layer";
import type { Span } from "../base/position";

/** A JSON body in a Go error in a JSON log is three deep. */
const DEEPEST_ESCAPE = 6;

/** The bytes of one character in UTF-8, each in hex after the sign. */
const character = (sign: string): string => String.raw`${sign}(?:[C-Fc-f]\h(?:${sign}[89ABab]\h){1,3}|\h{2})`;
const ESCAPE = new RegExp(
  [
    String.raw`\\(?:u\h{4}|U\h{8}|[abefnrtv]|[^\w\r\n])`,
    String.raw`${character("\\\\x")}|${character("%")}|\\[0-3][0-7]{2}(?:\\2[0-7]{2}){0,3}`,
    String.raw`&#?\w{2,7};|\$\$\{|%%\{`,
  ]
    .join("|")
    .replaceAll("\\h", "[\\dA-Fa-f]"),
  "g",
);
const LETTERS: Partial<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** What quoting, a form's `+` for a space, and wrapping put between a secret's characters, or swap for each other. */
const FILLER = /[\s+'"`\\|│]+/g;
/** The frame of a diagnostic or of a log's long value, the indent of a heredoc, and the sign of a diff. */
const FRAME = /[ \t|│]*(?:(?<= {4})[-+~] +)?/y;
const ENDS_PREFIX = "]:|>#Z0123456789";

/** The text, then with its escapes resolved once, twice and so on: those of JSON, HCL, Go, YAML, XML, shells and URLs. */
export function unescapings(text: string): [Layer, ...Layer[]] {
  let last = new Layer(text);
  const readings: [Layer, ...Layer[]] = [last];
  while (readings.length <= DEEPEST_ESCAPE && /[\\%&$]/.test(last.text)) {
    const next = last.replacing(ESCAPE, unescaped);
    if (next === last) break;
    readings.push(next);
    last = next;
  }
  return readings;
}

/** Without colours, and without what a log or a frame puts before each line. */
export function withoutMargins(layer: Layer): Layer {
  const plain = layer.text.includes("\x1b") ? layer.replacing(COLOUR_CODE, "") : layer;
  return plain.text.includes("\n") ? plain.without(marginsIn(plain.text)) : plain;
}

export function withoutFiller(layer: Layer): Layer {
  return layer.replacing(FILLER, "");
}

function marginsIn(text: string): Span[] {
  const margins: Span[] = [];
  for (let above = 0, start = text.indexOf("\n") + 1; start > 0; above = start, start = text.indexOf("\n", start) + 1) {
    FRAME.lastIndex = start + prefixLength(text, start, above);
    FRAME.test(text);
    if (FRAME.lastIndex > start) margins.push({ start, end: FRAME.lastIndex });
  }
  return margins;
}

/** A log's prefix is whatever a line shares with the one before it, but for the digits of a time. */
function prefixLength(text: string, start: number, above: number): number {
  let prefix = 0;
  for (let at = 0; above + at < start - 1 && isAlike(text.charCodeAt(start + at), text.charCodeAt(above + at)); at++) {
    const isBlank = text[start + at] === " " || text[start + at] === "\t";
    if (isBlank && ENDS_PREFIX.includes(text.charAt(start + at - 1))) prefix = at + 1;
  }
  return prefix;
}

function isAlike(one: number, other: number): boolean {
  const isDigit = (unit: number): boolean => unit >= 0x30 && unit <= 0x39;
  return one === other || (isDigit(one) && isDigit(other));
}

function unescaped(escape: string): string {
  if (escape.endsWith("{") && escape.length === 3) return escape.slice(1);
  if (escape.startsWith("%")) return fromBytes(escape.split("%"), 16);
  if (escape.startsWith("&")) return fromEntity(escape);
  const kind = escape.charAt(1);
  if (escape.length === 2) return LETTERS[kind] ?? kind;
  if (/u/i.test(kind)) return fromCodePoint(parseInt(escape.slice(2), 16)) ?? escape;
  return /x/i.test(kind) ? fromBytes(escape.split(/\\x/i), 16) : fromBytes(escape.split("\\"), 8);
}

/** Go and URLs escape the bytes of UTF-8, where YAML and Python escape a Latin letter as one. */
function fromBytes([, ...digits]: readonly string[], radix: number): string {
  const bytes = Buffer.from(digits.map((byte) => parseInt(byte, radix)));
  const text = bytes.toString();
  return text.includes("\ufffd") ? bytes.toString("latin1") : text;
}
