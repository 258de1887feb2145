// An error that rejects a credential often repeats it, in a sentence that no syntax takes apart.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import { Masker } from "../../value/masker";
import { stringValue } from "../../value/value";
import { filterSecrets } from "../known/filter";
import { isNameOfCredential } from "../masked-names";
import { mayPointAtSecret } from "../names";
import { maskedFormsIn } from "../places/masked-forms";

const DIAGNOSTIC_START = /^(?=\W{0,20}(?:Error|Warning): )/m;
/** Terraform's own lines that say where an error is. */
const WHEREABOUTS = /^\W{0,20}(?:on \S+ line \d+.*|with [\w.[\]"-]+,)$/gm;
const NAME = /\b(?:(?:api|access|secret|private|licen[cs]e) key|[a-z][\w-]{0,80})\b/gi;
/** A long sentence is wrapped, so a string may go on in the next line. */
const QUOTED = /(?<![\w\\])(["'`])((?:(?!\1)[^\\]|\\.){0,4096})\1/dg;
/** As the validators of providers end their sentences. A status code is no value. */
const GIVEN = /\b(?:got:?|given:|received:) +(?![1-5]\d\d\b)(.*[^.\s])/dgi;
/** Terraform quotes the names of a function's parameters too. */
const SHORTEST_VALUE = 4;

/** What has a secret's form, each copy of that, and the values in each error that is about a credential. */
export function secretsInComplaint(text: string): Span[] {
  const forms = maskedFormsIn(text);
  const own = new Masker<true>(filterSecrets);
  for (const { start, end } of forms) own.add(stringValue(text.slice(start, end)), "", true);
  let offset = 0;
  const rejected = text.split(DIAGNOSTIC_START).flatMap((diagnostic) => {
    const from = offset;
    offset += diagnostic.length;
    return rejectedIn(diagnostic).map(([start, end]) => ({ start: from + start, end: from + end }));
  });
  return [...forms, ...own.copiesIn(text), ...rejected];
}

function rejectedIn(diagnostic: string): [number, number][] {
  if (!matchesIn(diagnostic, NAME).some(([name]) => isCredential(name))) return [];
  const words = diagnostic.replace(WHEREABOUTS, ({ length }) => " ".repeat(length));
  const quoted = matchesIn(words, QUOTED).filter(({ 2: content = "" }) => mayBeValue(content));
  const groups = [
    ...quoted.map(({ indices }) => indices?.[2]),
    ...matchesIn(words, GIVEN).map(({ indices }) => indices?.[1]),
  ];
  return groups.filter((group) => group !== undefined);
}

/** After "secret" comes the name of one, which is what the reader needs. */
function isCredential(name: string): boolean {
  return name === "nonsensitive" || (isNameOfCredential(name) && !mayPointAtSecret(name.replace(/s$/i, "")));
}

function mayBeValue(quoted: string): boolean {
  return quoted.length >= SHORTEST_VALUE && !(/^[a-z][a-z_.]*$/.test(quoted) && isNameOfCredential(quoted));
}
