// A text that a script hands to something with a credential's name. It is masked and never reported.
import type { Span } from "../../base/position";
import type { Credential } from "../credential";
import { isPlainlyPublic } from "../plain-values";
import { isBlank, judgedPartOf } from "../text/verdicts";

const VARIABLE = /^\$+(?:[A-Za-z_][\w:]*|\d|\{.*\}|\(.*\))$/;
/** The answer to another of a program's questions, or what is left of a document's syntax. */
const TOO_SHORT = /^\W*\w?\W*$/;

export function maskedLiteral(text: string, span: Span, name: string): Credential[] {
  const value = judgedPartOf(text.slice(span.start, span.end));
  // Between apostrophes, a shell expands nothing.
  const isVariable = VARIABLE.test(value) && (text[span.start - 1] !== "'" || /^\$+[{(]/.test(value));
  if (isVariable || (value.length < 4 && TOO_SHORT.test(value)) || isBlank(value) || isPlainlyPublic(value, name))
    return [];
  return [{ start: span.start, end: span.end, what: "a secret", strength: "faint", name }];
}
