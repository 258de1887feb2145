// Where a quoted string ends, in text that may be prose, may be cut off, and may not have escaped its own quotes.
import { isAt, lineEnd, matchFrom, skip } from "./cursor";

const IN_QUOTES = /["\\\r\n]|\$(?=\{)/g;
const IN_APOSTROPHES = /['\\\r\n]/g;
const INTERPOLATION = /\$\{ ?[a-z][\w.-]{0,80}[([ ][^{}\r\n\\"]{0,200}"[\w ./-]{0,80}"(?!:)[^{}\r\n\\]{0,200}\}/y;
/** How SQL, YAML, ADO.NET and a shell keep a quote inside a string. */
const KEPT_QUOTE = /'\\''|'"'"'|''|""/y;
const WORD_UNIT = /[\p{L}\p{N}_]/uy;
const AFTER_VALUE = /[\s,;:)\]}>&|'"`\\]|\/>|\?>|\.(?!\S)|$/y;
/** Terraform wraps an error's text, and a shell's string may have several lines. */
const WRAPPED_QUOTES = /(?:[^"\\]|\\[^]){0,4096}(?<![=:[(,] ?)(?="(?:[\s,;)\]}]|$))/y;
const WRAPPED_APOSTROPHES = /[^']{0,4096}(?<![=:[(,] ?)(?='(?:[\s,;)\]}]|$))/y;
const ESCAPED_TEXT = /["\\\r\n]/g;
const GOES_ON_ESCAPED = /\r?\n[^"\r\n]{0,200}\\"/y;

/** The closing quote of a name's value. One that never comes, as while someone types, is taken to end the line. */
export function endOfValue(text: string, opening: number): number {
  const first = nextQuote(text, opening, opening + 1);
  let end = first;
  while (text[end] === text[opening] && !isAt(AFTER_VALUE, text, end + 1)) end = nextQuote(text, opening, end + 1);
  if (text[end] === text[opening]) return end;
  return first < end ? end : (wrappedEnd(text, opening, end) ?? end);
}

/** The closing quote of a string with no name. There is none if the opening one is an apostrophe, or closes another. */
export function endOfString(text: string, opening: number): number | undefined {
  if (opening > 0 && isAt(WORD_UNIT, text, opening - 1)) return undefined;
  const end = nextQuote(text, opening, opening + 1);
  if (text[end] !== text[opening]) return wrappedEnd(text, opening, end) ?? end;
  return isAt(WORD_UNIT, text, end + 1) ? undefined : end;
}

/** The end of a string whose opening quote is out of sight, and which only its escapes give away. */
export function endOfEscapedText(text: string, from: number): number {
  for (let at = from; ;) {
    const stop = matchFrom(ESCAPED_TEXT, text, at);
    if (!stop) return text.length;
    if (stop[0] === "\\") at = Math.min(stop.index + 2, lineEndAfter(text, stop.index));
    else if (isAt(GOES_ON_ESCAPED, text, stop.index)) at = text.indexOf("\n", stop.index) + 1;
    else return stop.index;
  }
}

/** Or the end of the line. */
function nextQuote(text: string, opening: number, from: number): number {
  const stops = text[opening] === '"' ? IN_QUOTES : IN_APOSTROPHES;
  for (let at = from; ;) {
    const index = (skip(stops, text, at) ?? text.length + 1) - 1;
    const found = text.charAt(index);
    if (found === "") return index;
    const next =
      found === "\\" ? afterBackslash(text, index) : skip(found === "$" ? INTERPOLATION : KEPT_QUOTE, text, index);
    if (next === undefined && found !== "$") return index;
    at = next ?? index + 2;
  }
}

/** Between apostrophes, most syntaxes take a backslash literally, so one before the last apostrophe escapes nothing. */
function afterBackslash(text: string, at: number): number {
  return isAt(/\\'[^'\r\n]{0,400}(?:\r?\n|$)/y, text, at) ? at + 1 : Math.min(at + 2, lineEndAfter(text, at));
}

/** An escape never takes the line break with it. */
function lineEndAfter(text: string, backslash: number): number {
  return isAt(/[\r\n]|$/y, text, backslash + 1) ? lineEnd(text, backslash) : backslash + 2;
}

function wrappedEnd(text: string, opening: number, from: number): number | undefined {
  return skip(text[opening] === '"' ? WRAPPED_QUOTES : WRAPPED_APOSTROPHES, text, from);
}
