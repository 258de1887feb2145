// The form of the text that an expression gives, where some of it is new on each run. A form is a string in which
// Unicode's noncharacters stand for what varies, so that `replace` and `substr` work on it as they do on the text.
import { unicodeEscape } from "../base/escape";
import type { Match } from "../value/compare";

export interface TextForm {
  readonly pattern: string;
  /** False when other arguments could have given the same text, as another duration in `timeadd` would. */
  readonly showsArguments: boolean;
}

const DIGIT = "\uFDD0";
const HEX = "\uFDD1";
const UPPER_HEX = "\uFDD2";
/** Any text, of any length. */
const GAP = "\uFDD3";
const CLASSES: Record<string, string> = { [DIGIT]: "\\d", [HEX]: "[\\da-f]", [UPPER_HEX]: "[\\dA-F]" };
const VARIES = /[\uFDD0-\uFDD3]/;

const TIME = "0000-00-00T00:00:00Z".replaceAll("0", DIGIT);
const UUID = [8, 4, 4, 4, 12].map((length) => HEX.repeat(length)).join("-");

export const ANY_TEXT: TextForm = { pattern: GAP, showsArguments: false };

export function fixedForm(text: string): TextForm {
  return VARIES.test(text) ? ANY_TEXT : { pattern: text, showsArguments: true };
}

export function joinForms(forms: readonly TextForm[]): TextForm {
  return {
    pattern: forms.map(({ pattern }) => pattern).join(""),
    showsArguments: forms.every(({ showsArguments }) => showsArguments),
  };
}

export function formOfCall(name: string, operands: readonly TextForm[]): TextForm {
  const [first = ANY_TEXT] = operands;
  const [format, second, third] = operands.map(({ pattern }) => (VARIES.test(pattern) ? undefined : pattern));
  const shown = (pattern: string): TextForm => ({ ...joinForms(operands), pattern });
  switch (name) {
    case "timestamp":
    case "plantimestamp":
      return shown(TIME);
    case "uuid":
      return shown(UUID);
    case "timeadd":
      return { pattern: first.pattern === TIME ? TIME : GAP, showsArguments: false };
    case "formatdate":
      // `03-09` is the ninth of March in one format, and the third of September in another.
      return { pattern: format === undefined ? GAP : datePattern(format), showsArguments: false };
    case "lower":
      return shown(first.pattern.toLowerCase().replaceAll(UPPER_HEX, HEX));
    case "upper":
      return shown(first.pattern.toUpperCase().replaceAll(HEX, UPPER_HEX));
    case "replace":
      return second === undefined || third === undefined ? ANY_TEXT : shown(replaced(first.pattern, second, third));
    case "substr":
      return sliced(shown(first.pattern), Number(second), Number(third));
    default:
      return ANY_TEXT;
  }
}

function datePattern(format: string): string {
  return format.replace(/'([^']*)'|([A-Za-z])\2*/g, (token, quoted?: string) => {
    if (quoted !== undefined) return quoted === "" ? GAP : quoted;
    return /^(YYYY|YY|MM|DD|hh|HH|mm|ss)$/.test(token) ? DIGIT.repeat(token.length) : GAP;
  });
}

function replaced(pattern: string, search: string, replacement: string): string {
  // Of regular expressions, only a choice of single characters.
  const choice = /^\/\[(-?[\w:. ]*-?)\]\/$/.exec(search)?.[1];
  if (choice === undefined ? /^(\/.*\/)?$/s.test(search) : replacement.includes("$")) return GAP;
  // What may be a digit of a time or an id is replaced only in some runs.
  const mayVary = pattern.includes(GAP) || (VARIES.test(pattern) && /[\da-f]/i.test(choice ?? search));
  return mayVary
    ? GAP
    : pattern.replaceAll(choice === undefined ? search : new RegExp(`[${choice}]`, "g"), () => replacement);
}

function sliced({ pattern, showsArguments }: TextForm, offset: number, length: number): TextForm {
  // Terraform counts graphemes.
  const isCountable = /^[ -~\uFDD0-\uFDD2]*$/.test(pattern) && Number.isInteger(offset) && Number.isInteger(length);
  if (!isCountable) return ANY_TEXT;
  const part = pattern.slice(offset).slice(0, length < 0 ? undefined : length);
  // One stretch of an id is as random as another, but two digits of a time may be its hour or its month.
  return { pattern: part, showsArguments: showsArguments && !pattern.includes(DIGIT) };
}

export function matchForm({ pattern, showsArguments }: TextForm, text: string): Match {
  const stretches = pattern.split(GAP);
  // One expression with many gaps could take very long to fail, so each stretch is looked for after the last.
  let at = 0;
  for (const [index, stretch] of stretches.entries()) {
    const source = stretch.replace(/\W/g, (unit) => CLASSES[unit] ?? unicodeEscape(unit));
    const search = new RegExp(index === stretches.length - 1 ? `${source}$` : source, index === 0 ? "y" : "g");
    search.lastIndex = at;
    if (!search.test(text)) return "different";
    at = search.lastIndex;
  }
  return showsArguments && stretches.length === 1 ? "same" : "undecidable";
}

/** For a text that has just this form: whether a time in it lies after `latest`, and so is no earlier run's. */
export function holdsTimeAfter({ pattern }: TextForm, text: string, latest: Date): boolean {
  const digits = [...pattern.matchAll(new RegExp(DIGIT, "g"))].map(({ index }) => text.charAt(index)).join("");
  const limit = latest.toISOString().replace(/\D/g, "").slice(0, 14);
  return digits.match(/\d{14}/g)?.some((time) => time > limit) === true;
}

/** Nothing but a time or an id, as Terraform writes it. An API may parse that, and store it in another form. */
export function isBare({ pattern }: TextForm): boolean {
  return pattern === TIME || pattern === UUID;
}
