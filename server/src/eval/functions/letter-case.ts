// Terraform changes case one character at a time, so no character grows into two, or minds its neighbours.
import { once } from "../../base/query";
import { type Evaluated, makeString, UNKNOWN } from "../evaluated";
import { type Library, onText } from "./definition";

const NOT_ASCII = /[^\0-\x7f]/;
/** A word starts after white space, and after any ASCII character but a letter, a digit or an underscore. */
const WORD_START = once(() => /(?<=^|\p{White_Space}|[^\w\u0080-\u{10ffff}])./gsu);
/** Digraphs and Georgian letters, whose title case isn't their upper case. */
const OWN_TITLE_CASE = /[\u01c4-\u01cc\u01f1-\u01f3\u10d0-\u10ff]/;

const toUpper = (text: string): string => (text === "ß" ? text : text.toUpperCase());
const toLower = (text: string): string => (text === "İ" ? "i" : text.toLowerCase());

export const LETTER_CASE: Library = {
  lower: onText(1, (text) => (NOT_ASCII.test(text) ? recase(text, /./gsu, toLower) : toLower(text))),
  upper: onText(1, (text) => (NOT_ASCII.test(text) ? recase(text, /./gsu, toUpper) : toUpper(text))),
  title: onText(1, (text) => (OWN_TITLE_CASE.test(text) ? UNKNOWN : recase(text, WORD_START(), toUpper))),
};

/** Unknown where JavaScript knows a character's other case only as several characters. */
function recase(text: string, characters: RegExp, change: (character: string) => string): Evaluated {
  const changed = text.replace(characters, change);
  return changed.length === text.length ? makeString(changed) : UNKNOWN;
}
