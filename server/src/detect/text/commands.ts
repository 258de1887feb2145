// Splits a command line into its words, and picks those that its program takes for secrets.
import type { Span } from "../../base/position";
import { once } from "../../base/query";
import { type Command, COMMANDS } from "../../facts/commands";
import { isAt, matchFrom, skip } from "./cursor";
import { endOfValue } from "./strings";

const STARTS = COMMANDS.map(({ start }) => `(${start})`).join("|");
/** Its words may be those of a list, with quotes and commas between them. */
export const COMMAND_SIGN = new RegExp(String.raw`(?:${STARTS.replaceAll(" ", "\\W{1,80}")})[\s"'\\,]`, "i");
const anyStart = once(() => new RegExp(String.raw`(?:\b(?<!-)|\\n)(?:${STARTS})(?= )`, "gi"));

/** An escaped quote or line break belongs to a string around the command. */
const UNQUOTED = /[^\s"'\\]*(?:\\(?!\\{0,64}[nrt"]).[^\s"'\\]*){0,256}/y;
/** A backslash continues the command on the next line. */
const BLANKS = /(?: |\\\r?\n){1,200}/y;
/** An operator, a redirection, a comment, or the end of the string that the command is in. */
const COMMAND_END = /[|&;<>#]|\d>|["'][,)\]}]/y;
const PAIR_KEY = /^(?:--from-literal=)?["']?\w[\w.-]{0,80}=(?![@-])/;
const MOST_WORDS = 48;
const LONGEST_KEY = 100;

export interface SecretArgument extends Span {
  /** It goes into a secret store. */
  readonly isStored: boolean;
}

export function secretArgumentsIn(text: string): SecretArgument[] {
  const found: SecretArgument[] = [];
  for (let at = 0, match; (match = matchFrom(anyStart(), text, at));) {
    const start = match;
    const command = COMMANDS.find((_, index) => start[index + 1] !== undefined);
    const words = wordsFrom(text, (at = start.index + start[0].length));
    for (const span of command ? secretsAmong(words, command, text) : [])
      found.push({ ...span, isStored: command?.takesPairs === true });
    // A short word may be a command in its turn. A secret or a long word is read only once.
    const long = words.findLast(({ start, end }) => end - start > 2 * LONGEST_KEY);
    at = Math.max(at, long?.end ?? 0, found.at(-1)?.end ?? 0);
  }
  return found;
}

/** The word that starts here, without its quotes. */
export function argumentAt(text: string, at: number): Span {
  if (isQuote(text, at)) return { start: at + 1, end: endOfValue(text, at) };
  return { start: at, end: skip(UNQUOTED, text, at) ?? at };
}

/** With their quotes. A quote in the middle of a word closes the string that the command is in. */
function wordsFrom(text: string, from: number): Span[] {
  const words: Span[] = [];
  for (let start = skip(BLANKS, text, from); start !== undefined && words.length < MOST_WORDS;) {
    if (isAt(COMMAND_END, text, start)) break;
    const plain = skip(UNQUOTED, text, start) ?? start;
    const opensQuote = isQuote(text, plain) && /^(?:|-\w|.*=)$/.test(text.slice(start, plain));
    const end = opensQuote ? endOfValue(text, plain) + 1 : plain;
    const isLast = text[end - 1] === ";";
    words.push({ start, end: Math.min(isLast ? end - 1 : end, text.length) });
    start = isLast ? undefined : skip(BLANKS, text, end);
  }
  return words;
}

function secretsAmong(words: readonly Span[], command: Command, text: string): Span[] {
  const heads = words.map(({ start, end }) => text.slice(start, Math.min(end, start + LONGEST_KEY)));
  const isOperand = (head: string): boolean => !/^-|^\/\w+(?::|$)|^\w+=./.test(head);
  const operands = words.filter((_, index) => isOperand(heads[index] ?? ""));
  return words.flatMap((word, index) => {
    const isWhole =
      command.option?.test(heads[index - 1] ?? "") === true ||
      (command.operand !== undefined && word === operands[command.operand]);
    const lead = isWhole ? "" : leadOf(heads[index] ?? "", command);
    return lead === undefined ? [] : valueOf(text, word, lead);
  });
}

/** What stands before the secret, in a word that holds its option or its key too. */
function leadOf(head: string, { option, attached, takesPairs }: Command): string | undefined {
  const [name = ""] = head.split("=", 1);
  if (name !== head && option?.test(name)) return `${name}=`;
  return (attached ?? (takesPairs ? PAIR_KEY : undefined))?.exec(head)?.[0];
}

function valueOf(text: string, word: Span, lead: string): Span {
  const start = word.start + lead.length;
  if (isQuote(text, start)) return argumentAt(text, start);
  return { start, end: /["']/.test(lead) && isQuote(text, word.end - 1) ? word.end - 1 : word.end };
}

function isQuote(text: string, at: number): boolean {
  return text[at] === '"' || text[at] === "'";
}
