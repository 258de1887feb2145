// What is masked for its form alone, wherever it stands.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import { parseHcl } from "../../syntax/parse";
import { expressionsIn, walk } from "../../syntax/query";
import type { Credential } from "../credential";
import { isPlainlyPublic } from "../plain-values";
import { merged } from "../replace";
import { credentialsIn } from "../scan";
import { wordsOfComment } from "./protected-comments";
import { isHclFile } from "./protected-spans";

const PLAN_OR_STATE = /"(?:format_version|lineage)\\*":/;

export function maskedFormsInFile(path: string, text: string): Span[] {
  return [...amongTokens(maskedFormsIn(text), path, text), ...dataLinesIn(text)];
}

/** Under a name such as `http_tokens`, the scanner takes even a switch for a secret. */
export function maskedFormsIn(text: string): Span[] {
  const isSetting = ({ start, end, strength, name = "" }: Credential): boolean =>
    strength === "faint" && isPlainlyPublic(text.slice(start, end), name);
  return credentialsIn(text).filter((credential) => !isSetting(credential));
}

/** The lines of a log on which a whole plan or state is printed. */
function dataLinesIn(text: string): Span[] {
  const lines = PLAN_OR_STATE.test(text) ? matchesIn(text, /[^\r\n]+/g) : [];
  return lines.flatMap(({ 0: line, index }) =>
    PLAN_OR_STATE.test(line) ? { start: index, end: index + line.length } : [],
  );
}

/**
 * What of a scanner's spans can be a value, in code that parses: `password = each.value` holds none. A bare word stays,
 * since its quotes may be yet to come.
 */
function amongTokens(spans: readonly Span[], path: string, text: string): readonly Span[] {
  const file = spans.length > 0 && isHclFile(path) ? parseHcl(path, text) : undefined;
  if (file?.syntax !== "native" || file.errors.length > 0) return spans;
  const values = expressionsIn(file.body);
  const all = values.flatMap((value) => walk(value));
  // In a loop, a bare word is the loop's variable.
  const outsideLoops = values.map((value) => walk(value)).filter((parts) => parts.every(({ kind }) => kind !== "for"));
  const members = outsideLoops
    .flat()
    .flatMap((one) => (one.kind === "object" ? one.entries.map(({ value }) => value) : []));
  const tokens = [
    ...all.filter(({ kind }) => kind === "string" || kind === "number"),
    ...[...values, ...members].filter(({ kind }) => kind === "variable" || kind === "operation"),
    ...file.comments.map((comment) => wordsOfComment(file, comment)),
  ];
  return overlapsOf(merged(spans), merged(tokens));
}

/** Each list is in order, and its spans are apart. */
function overlapsOf(ones: readonly Span[], others: readonly Span[]): Span[] {
  const overlaps: Span[] = [];
  for (let [left, right] = [0, 0]; ;) {
    const [one, other] = [ones[left], others[right]];
    if (!one || !other) return overlaps;
    const overlap = { start: Math.max(one.start, other.start), end: Math.min(one.end, other.end) };
    if (overlap.start < overlap.end) overlaps.push(overlap);
    if (one.end < other.end) left++;
    else right++;
  }
}
