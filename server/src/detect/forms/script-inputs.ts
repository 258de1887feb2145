// What a script prints into a file or a program that is meant for a credential.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import type { Credential } from "../credential";
import { isDescriptive } from "../masked-names";
import { isAt, lineEnd, linesOf, matchFrom, skip } from "../text/cursor";
import { type Destination, destinationOf } from "./destinations";
import { maskedLiteral } from "./script-literals";

export const INPUT_SIGN = /(?:echo|printf|yes|-content) |<<|["'] ?[|>]/i;

/** A program that prints its arguments, a here-string, a here-document, or PowerShell's ways to write a string. */
const SOURCE =
  /\b(?:echo|printf|yes)(?= )|(<<<)|<<-? ?["']?([A-Za-z_]\w{0,40})|\b((?:set|add)-content)(?= )|^[ \t]{0,80}(?=["'][^\r\n]{1,400}["'] ?[|>])/gim;
/** An escaped quote or line break belongs to a string around the script, which is read again without it. */
const PIECE = /'[^']{0,2048}'|"(?:[^"\\]|\\[^]){0,2048}"|(?:[^\s"'|&;<>\\]|\\[^\s"nrt]){1,2048}/.source;
/** So does a quote at a word's end. */
const WORD = new RegExp(String.raw`(?:${PIECE})(?:(?!["'][\s,:)\]}])(?:${PIECE})){0,3}`, "y");
const ESCAPED_BODY = /[^\r\n]{0,400}?\\n/y;
const DIFF_SIGN = /[-+~] +/y;
const BLANKS = /(?:[ \t]|\\\r?\n){0,200}/y;
const GOES_ON = /\)? ?(?:\|(?!\|)|>)/y;
const PIPELINE = /(?:[^\r\n;&|\\]|\|(?!\|)|\\\r?\n|\\(?![nr"])|(?<=>)&){0,400}/y;
const COMMAND_BEFORE = /(?:[^\r\n;&\\]|\\(?!n))*$/;
const OPTION = /^-[neE]{1,3}$|^--$|^\d$/;
const FORMAT = /^["']?(?:%[sb]|\\+n|:)+["']?$/;
const BREAK = /\\+[nr]/g;
const FIELD = /^(?:export )?["']?([A-Za-z_][\w.-]{0,80})["']?( ?=(?!=|$) ?|:(?: |$))/;
const SECTION = /^\[[\w .-]+\]$|^# |^---$/;
const USER = /[\w.@-]{1,64}:/y;
const MOST_WORDS = 8;
const MOST_LINES = 200;
const LINE_HEAD = 200;

interface Input {
  readonly texts: readonly Span[];
  readonly destination: Destination;
}

export function scriptInputsIn(text: string): Credential[] {
  const found: Credential[] = [];
  for (let at = 0, source; (source = matchFrom(SOURCE, text, at));) {
    const input = inputAt(text, source);
    const lines = input?.texts.flatMap((span) => linesOf(text, span)) ?? [];
    for (const line of lines) found.push(...(input ? secretOfLine(text, line, input.destination) : []));
    at = Math.max(source.index + 1, source.index + source[0].length, lines.at(-1)?.end ?? 0);
  }
  return found;
}

function inputAt(
  text: string,
  { 0: lead, 1: hereString, 2: tag, 3: cmdlet, index }: RegExpExecArray,
): Input | undefined {
  const end = index + lead.length;
  if (cmdlet !== undefined) return contentSetAt(text, end);
  if (hereString === undefined && tag === undefined) return printedAt(text, end);
  const before = COMMAND_BEFORE.exec(text.slice(Math.max(0, index - LINE_HEAD), index))?.[0] ?? "";
  // HCL's own heredoc is the value of an argument. A quoted one has no lines until it is decoded.
  if (/[=(,] ?$/.test(before) || (tag !== undefined && isAt(ESCAPED_BODY, text, end))) return undefined;
  const words = tag === undefined ? wordsAt(text, end).slice(0, 1) : [];
  const destination = destinationOf(`${before} ${pipelineAt(text, words[0]?.end ?? end).replace(/^["']/, "")}`);
  return destination && { destination, texts: tag === undefined ? textsOf(text, words) : [bodyAfter(text, end, tag)] };
}

function printedAt(text: string, at: number): Input | undefined {
  const words = wordsAt(text, at);
  const end = skip(BLANKS, text, words.at(-1)?.end ?? at) ?? at;
  const destination = isAt(GOES_ON, text, end) ? destinationOf(`echo ${pipelineAt(text, end)}`) : undefined;
  return destination && { destination, texts: textsOf(text, words) };
}

/** `Set-Content -Path FILE -Value TEXT`, whose two names may be left out. */
function contentSetAt(text: string, at: number): Input | undefined {
  const words = wordsAt(text, at).map((span) => ({ ...span, word: text.slice(span.start, span.end) }));
  const operands = words.filter(({ word }) => !word.startsWith("-"));
  const named = words.findIndex(({ word }) => /^-value$/i.test(word));
  const value = named === -1 ? operands[1] : words[named + 1];
  const destination = destinationOf(`echo > ${operands.find((other) => other !== value)?.word ?? ""}`);
  return value && destination && { destination, texts: textsOf(text, [value]) };
}

function wordsAt(text: string, from: number): Span[] {
  const words: Span[] = [];
  for (let at = from; words.length < MOST_WORDS;) {
    const start = skip(BLANKS, text, at) ?? at;
    const end = skip(WORD, text, start);
    if (end === undefined) break;
    words.push({ start, end: (at = end) });
  }
  return words;
}

function pipelineAt(text: string, at: number): string {
  return matchFrom(PIPELINE, text, at)?.[0] ?? "";
}

/** Without quotes, and parted where `\n` is printed as a line break. What a command prints is not in the script. */
function textsOf(text: string, words: readonly Span[]): Span[] {
  const written = words.map(({ start, end }) => text.slice(start, end));
  if (written.some((word) => /^"?(?:\$\(|`)/.test(word))) return [];
  return words.flatMap((span, index) => {
    const word = written[index] ?? "";
    if (OPTION.test(word) || FORMAT.test(word)) return [];
    const [, opening = "", , content = word] = /^(\$?(["']))([^]*)\2$/.exec(word) ?? [];
    const offset = span.start + opening.length;
    let start = offset;
    const lines = matchesIn(content, BREAK).map(({ 0: escape, index: at }) => {
      const line = { start, end: offset + at };
      start = line.end + escape.length;
      return line;
    });
    return [...lines, { start, end: offset + content.length }];
  });
}

/** A log may quote only the start of one, so without its tag it ends after a line. */
function bodyAfter(text: string, from: number, tag: string): Span {
  const start = lineEnd(text, from);
  let end = start;
  for (let count = 0; count < MOST_LINES && end < text.length; count++) {
    const next = lineEnd(text, end + 1);
    if (text.slice(end, next).trim().split(/\s/).at(-1) === tag) return { start, end };
    end = next;
  }
  return { start, end: lineEnd(text, skip(/\r?\n/y, text, start) ?? start) };
}

/** A line that has a key is judged by it, as under a parent with the destination's name. */
function secretOfLine(text: string, { start: from, end }: Span, { name, takes }: Destination): Credential[] {
  const start = Math.min(skip(DIFF_SIGN, text, from) ?? from, end);
  if (takes === "logins")
    return maskedLiteral(text, { start: Math.min(skip(USER, text, start) ?? start, end), end }, name);
  const line = text.slice(start, end);
  const [head = "", key = "", separator] = FIELD.exec(line) ?? [];
  // A password may hold an equals sign.
  const isField = head !== "" && (takes === "fields" || separator !== "=" || /^[A-Z_]{3,}$/.test(key));
  if (!isField) return takes === "fields" || SECTION.test(line) ? [] : maskedLiteral(text, { start, end }, name);
  const quotes = /^(["']).*\1(,?)$/.exec(line.slice(head.length));
  const value = {
    start: start + head.length + (quotes ? 1 : 0),
    end: end - (quotes ? 1 + (quotes[2]?.length ?? 0) : 0),
  };
  return isDescriptive(key) ? [] : maskedLiteral(text, value, key);
}
