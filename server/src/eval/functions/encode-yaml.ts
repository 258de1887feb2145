// Writes YAML byte for byte as `yamlencode` does. No library quotes and folds in just that way.
import type { Evaluated } from "../evaluated";
import { sortedEntries } from "../order";

const INDENT = 2;
/** A quoted string is folded at the first space past this column. */
const WIDTH = 80;
/** In bytes. A longer key, like one of several lines, is written in another form. */
const LONGEST_KEY = 128;
const UNPRINTABLE = /[^\n -~\u00a0-\ud7ff\ue000-\ufffd]/u;
/** Unicode's own line ends, and the byte order mark. Each has rules of its own. */
const UNUSUAL = /[\u0085\u2028\u2029\ufeff]/;
const ESCAPES = new Map(
  Object.entries({
    0: "\0",
    a: "\x07",
    b: "\b",
    t: "\t",
    n: "\n",
    v: "\v",
    f: "\f",
    r: "\r",
    e: "\x1b",
    '"': '"',
    "\\": "\\",
  }).map(([letter, character]) => [character, `\\${letter}`]),
);

/** Of a known value. Undefined for one with a key or a character that is written in some rarer way. */
export function yamlOf(value: Evaluated): string | undefined {
  if (!isPlain(value)) return undefined;
  const isBare = ["null", "bool", "number"].includes(value.data.kind);
  return linesOf(value, 0, INDENT, 0) + (isBare ? "...\n" : "");
}

function isPlain({ data }: Evaluated): boolean {
  if (data.kind === "string") return !UNUSUAL.test(data.value);
  if ("items" in data) return data.items.every(isPlain);
  const isSimple = (key: string): boolean =>
    Buffer.byteLength(key) <= LONGEST_KEY && !UNUSUAL.test(key) && !/[\r\n]/.test(key);
  return !("entries" in data) || [...data.entries].every(([key, member]) => isSimple(key) && isPlain(member));
}

/** The first line starts at `column`. Further members stand at `indent`, and a string's further lines at `textIndent`. */
function linesOf({ data }: Evaluated, indent: number, textIndent: number, column: number): string {
  const [margin, inner] = [" ".repeat(indent), indent + INDENT];
  if ("items" in data)
    return data.items.map((item) => `- ${linesOf(item, inner, inner, inner)}`).join(margin) || "[]\n";
  if ("entries" in data)
    return (
      sortedEntries(data)
        .map(([key, member]) => entryOf(key, member, indent))
        .join(margin) || "{}\n"
    );
  if (data.kind === "string")
    return fitsBlock(data.value) ? block(data.value, textIndent) : `${quoted(data.value, textIndent, column)}\n`;
  return `${data.kind === "number" ? data.digits : data.kind === "bool" ? String(data.value) : "null"}\n`;
}

function entryOf(key: string, member: Evaluated, indent: number): string {
  const { data } = member;
  const head = `${quoted(key, 0, -Infinity)}:`;
  const inner = indent + INDENT;
  if (!("size" in data) || data.size === 1) return `${head} ${linesOf(member, inner, inner, indent + head.length + 1)}`;
  // A list's dashes stand right below its key.
  const below = "items" in data ? indent : inner;
  return `${head}\n${" ".repeat(below)}${linesOf(member, below, below, below)}`;
}

function fitsBlock(text: string): boolean {
  return text.includes("\n") && !text.includes(" \n") && !text.endsWith(" ") && !UNPRINTABLE.test(text);
}

function block(text: string, indent: number): string {
  const indentHint = /^[ \n]/.test(text) ? String(INDENT) : "";
  const endHint = !text.endsWith("\n") ? "-" : text === "\n" || text.endsWith("\n\n") ? "+" : "";
  const lines = text.replace(/\n$/, "").split("\n");
  return `|${indentHint}${endHint}\n${lines.map((line) => `${line && " ".repeat(indent)}${line}\n`).join("")}`;
}

function quoted(text: string, indent: number, start: number): string {
  const characters = Array.from(text);
  let column = start + 1;
  const spelled = characters.map((character, index) => {
    const [before, after] = [characters[index - 1], characters[index + 1]];
    const folds = character === " " && column > WIDTH && before && before !== " " && after;
    const part = folds ? " ".repeat(indent) + (after === " " ? "\\" : "") : escaped(character);
    column = (folds ? 0 : column) + part.length;
    return folds ? `\n${part}` : part;
  });
  return `"${spelled.join("")}"`;
}

function escaped(character: string): string {
  const short = ESCAPES.get(character);
  if (short || !UNPRINTABLE.test(character)) return short ?? character;
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return hex.length <= 2 ? `\\x${hex.padStart(2, "0")}` : hex.length <= 4 ? `\\u${hex}` : `\\U${hex.padStart(8, "0")}`;
}
