// Whether a value is a group. A password may well start with a bracket, or have one inside.
import { isAt, skip } from "./cursor";

export interface Opener {
  /** The type or function before the bracket. */
  readonly type: string;
  readonly closer: string;
  readonly end: number;
}

export const CLOSERS: Readonly<Record<string, string>> = { "{": "}", "[": "]", "(": ")" };

const STRUCTURE = String.raw`\s*(?:["'{[\]}#]|\\"|$)|[ \t]*\r?\n`;
const OPENERS = [
  // Go: `map[string]string{`, `[]byte{`, `&v1.Secret{`, `map[`.
  String.raw`(?:(?:map\[\w{1,20}\]|\[\d{0,4}\]|[&*]){1,6}[\w.]{1,80}(?: \{\})?|[a-z]\w{0,40}\.[A-Z]\w{0,80})\{|map\[`,
  // An object and a list.
  String.raw`&?\{(?=${STRUCTURE}|\s*[\w.-]{1,80}(?: ?:| =|=[^;{}]{0,200}, ))`,
  String.raw`\[(?=${STRUCTURE}|map\[|cty\.|for |[^\]\r\n]{0,400}\](?:[\s,}\])]|$))`,
  // A call, in HCL or in Go.
  String.raw`(?:[a-z][\w:]{2,60}|[a-z]\w{0,40}\.[A-Z]\w{0,80})\((?=${STRUCTURE}|\)|[a-z]\w{0,80}[.([])`,
];
/** Braces are how a connection string quotes. */
const ODBC_VALUE = /(?<=;\w{1,40}=)\{|(?<==)\{(?:[^}\r\n]|\}\}){0,400}\};/y;
const OPENER = new RegExp(OPENERS.join("|"), "y");

export function openerAt(text: string, at: number): Opener | undefined {
  if (text[at] === "{" && isAt(ODBC_VALUE, text, at)) return undefined;
  const end = skip(OPENER, text, at);
  if (end === undefined) return undefined;
  return { type: text.slice(at, end - 1), closer: CLOSERS[text.charAt(end - 1)] ?? "", end };
}
