// Terraform counts and cuts a string by what a reader sees as one character.
import { once } from "../../base/query";
import type { Site } from "../scope";

/** Below the combining accents, only a Windows line end joins two characters. */
const MAY_JOIN = /\r|[\u0300-\uffff]/;
/** Unicode 15.1 changed how these join the letters of Indic scripts, so the answer depends on Terraform's version. */
const VIRAMA = /\u094d|\u09cd|\u0acd|\u0b4d|\u0c4d|\u0d4d/;
/** The segmenter copies the whole text for each segment. It copies this many characters in one step of the budget. */
const COPIED_PER_STEP = 1000;

const segmenter = once(() => new Intl.Segmenter("en"));

/** Undefined where they can't be told. */
export function graphemesOf(text: string, { scope }: Site): string[] | undefined {
  if (!MAY_JOIN.test(text)) return scope.budget.afford(text.length / 16) ? text.split("") : undefined;
  if (VIRAMA.test(text) || !scope.budget.afford(text.length * (1 + text.length / COPIED_PER_STEP))) return undefined;
  return Array.from(segmenter().segment(text), ({ segment }) => segment);
}
