// A template or a `format` is fixed text with holes. Another text of that pattern tells what is to be in each hole.
import type { Evaluated } from "../../eval/evaluated";
import { DIRECTIVE } from "../../eval/functions/format";
import { parseNumber } from "../../eval/numbers";
import { callBehind } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import { asString, stringValue } from "../../value/value";
import type { Goal } from "./rewrites";

interface Hole {
  readonly value: Evaluated;
  /** Takes off what a verb of `format` adds. */
  readonly read: (text: string) => string;
}

export type Pattern = readonly (string | Hole)[];

export function stringOf(value: Evaluated): string | undefined {
  return asString(toValue(value));
}

/** Written in place, and not handed there by a name. */
export function isText({ origin, route }: Evaluated): boolean {
  return origin.kind === "literal" && !route;
}

/** A new line of a document belongs in the template, not in the word that ends the line above it. */
export function gainsLines({ value, wanted }: Goal): boolean {
  return !!asString(wanted)?.includes("\n") && !stringOf(value)?.includes("\n");
}

/** Empty for a value that has none. */
export function patternOf(value: Evaluated): Pattern {
  const { origin } = value;
  if (origin.kind !== "derived" || origin.path) return [];
  const [format, ...operands] = origin.from;
  if (format && (callBehind(value, "format") ?? callBehind(value, "formatlist")))
    return patternOfFormat(stringOf(format) ?? "", operands);
  if (origin.site?.expression.kind !== "template") return [];
  return origin.from.map((part) => (isText(part) ? (stringOf(part) ?? "") : { value: part, read: (text) => text }));
}

function patternOfFormat(format: string, operands: readonly Evaluated[]): Pattern {
  const pattern: (string | Hole)[] = [];
  let [start, next] = [0, 0];
  for (const { index: offset, 0: directive, groups: { letter, index, width } = {} } of format.matchAll(DIRECTIVE)) {
    if (!letter) continue;
    if (index) next = Number(index) - 1;
    const value = operands[next++];
    if (!value) return [];
    const read = (text: string): string => unformatted(width ? text.trim() : text, letter);
    pattern.push(format.slice(start, offset).replaceAll("%%", "%"), { value, read });
    start = offset + directive.length;
  }
  return [...pattern, format.slice(start).replaceAll("%%", "%")].filter((piece) => piece !== "");
}

function unformatted(text: string, verb: string): string {
  if (verb === "q") return text.slice(1, -1);
  if ("xX".includes(verb) && /^[\da-f]+$/i.test(text)) return String(BigInt(`0x${text}`));
  return "dfeg".includes(verb) ? (parseNumber(text) ?? text) : text;
}

/** The holes that must all change for the value to be the wanted text. None if that has another pattern. */
export function changedHoles({ value, wanted }: Goal): Goal[] {
  const pattern = patternOf(value);
  const text = asString(wanted) ?? "";
  const goals: Goal[] = [];
  let start = 0;
  for (const [index, piece] of pattern.entries()) {
    if (typeof piece === "string") {
      if (!text.startsWith(piece, start)) return [];
      start += piece.length;
      continue;
    }
    const old = stringOf(piece.value) ?? "";
    const end = endOfHole(text, start, old, pattern.slice(index + 1, index + 3));
    if (end < start) return [];
    const fresh = piece.read(text.slice(start, end));
    if (fresh !== old) goals.push({ value: piece.value, wanted: stringValue(fresh) });
    start = end;
  }
  return start === text.length && !goals.some(gainsLines) ? goals : [];
}

/** -1 where the text that follows the hole is missing. */
function endOfHole(text: string, start: number, old: string, [next, further]: Pattern): number {
  if (next === undefined) return text.length;
  if (typeof next !== "string") return start + old.length;
  if (further === undefined) return text.length - next.length;
  return text.startsWith(old + next, start) ? start + old.length : text.indexOf(next, start);
}
