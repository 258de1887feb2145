// Where a value that the code gives can't be the one that a plan shows. Providers store a value in another case, unit
// or layout, as a hash or as an id, and add to it. None of that counts.
import type { Path } from "../../base/path";
import { isTag } from "../../facts/attribute-roles";
import { agrees } from "../../value/agree";
import { isEmpty, isOpaque, stepsOfEither, testPair } from "../../value/compare";
import { decodeJson } from "../../value/json";
import { asString, type ListValue, partOf, partsOf, type Value } from "../../value/value";

export interface Mismatch {
  readonly path: Path;
  /** In a document, a long text or one of several blocks, which providers rewrite in more ways than are known here. */
  readonly isLoose: boolean;
  /** In tags or labels, which an API takes as they are. */
  readonly isLabel: boolean;
}

export interface Reading {
  /** No provider has touched the value. */
  readonly isVerbatim: boolean;
  /** Plan text leaves out elements and keys that don't change. */
  readonly isWhole: boolean;
  /** It leaves out lines of a string too. */
  readonly hasWholeTexts: boolean;
}

/** Past this, matching the members of a set one by one would take too long. */
const MOST_MEMBERS = 200;
/** What a CI system or a redactor has put in a value's place. */
const MASKED = /\*{3}|redacted|masked|\(sensitive|^9\d{14}$/i;
/** The cloud raises or picks these, and providers then plan no change back. */
const KEPT = /version|image|storage|size|count|capacity|iops|throughput|zones?$|password|^create_|snapshot|source/;

/** Whether providers are known to plan no change at such a place, though the code gives another value. */
export function mayBeKept({ path, isLabel, isLoose }: Mismatch): boolean {
  return !isLabel && (isLoose || path.some((step) => typeof step === "string" && KEPT.test(step)));
}

export function mismatchesOf(written: Value, shown: Value, path: Path, reading: Reading): Mismatch[] {
  if (isOpaque(written) || isOpaque(shown)) return [];
  const here = (isLoose: boolean): Mismatch[] => [{ path, isLoose, isLabel: isTag(path) }];
  // A key of a secret is not to be named, so a secret differs as a whole.
  if (written.kind === "secret" || shown.kind === "secret") {
    const differs = testPair(written, shown, (one, other) => mismatchesOf(one, other, path, reading).length > 0);
    return differs ? here(true) : [];
  }
  const isExact = reading.isVerbatim && reading.isWhole;
  if (written.kind === "object" && shown.kind === "object") {
    const steps = isExact ? stepsOfEither(written, shown) : partsOf(written).map(([step]) => step);
    return steps.flatMap((step) => mismatchesOf(partOf(written, step), partOf(shown, step), [...path, step], reading));
  }
  if (written.kind === "list" && shown.kind === "list") {
    const isOneBlock = written.items.length === 1 && shown.items.length === 1 && written.items[0]?.kind === "object";
    if (isOneBlock && reading.isWhole) return mismatchesOf(partOf(written, 0), partOf(shown, 0), [...path, 0], reading);
    if (!reading.isWhole || !listsDiffer(written, shown, path, reading)) return [];
    return here(written.items.some((item) => asString(item) === undefined));
  }
  const [now, was] = [written, shown].map((value) => asString(value)?.normalize().replaceAll("\r\n", "\n"));
  if (was !== undefined && MASKED.test(was)) return [];
  if (now === undefined || was === undefined) {
    const isNewLabel = reading.isWhole && isTag(path) && shown.kind === "null" && !!now;
    return isNewLabel || (isExact && !(isEmpty(written) && isEmpty(shown))) ? here(false) : [];
  }
  if (now === was || (now.trim() !== "" && Number(now) === Number(was) && (!isExact || written.kind === "number")))
    return [];
  if (isExact) return here(false);
  if (isWord(now) && isWord(was)) return isOtherWord(now, was, reading.isVerbatim || isTag(path)) ? here(false) : [];
  return reading.hasWholeTexts && textsDiffer(written, shown, reading) ? here(true) : [];
}

/** A list may be a set, whose order isn't the code's. */
function listsDiffer(written: ListValue, shown: ListValue, path: Path, reading: Reading): boolean {
  const differ = (item: Value, old: Value): boolean => mismatchesOf(item, old, [...path, 0], reading).length > 0;
  const isInOrder = (item: Value, index: number): boolean => !differ(item, partOf(shown, index));
  const hasSameLength = written.items.length === shown.items.length;
  if (hasSameLength && written.items.every(isInOrder)) return false;
  if (reading.isVerbatim && written.items.every((item) => asString(item) !== undefined)) return true;
  if (written.items.length > MOST_MEMBERS || written.items.some(isOpaque) || shown.items.length === 0) return false;
  if (written.items.some((item) => shown.items.every((old) => differ(item, old)))) return true;
  return reading.isVerbatim && !hasSameLength;
}

function textsDiffer(written: Value, shown: Value, reading: Reading): boolean {
  const [document, planned] = [decodeJson(written), decodeJson(shown)];
  if (document && planned)
    return (
      !agrees(document, planned) && mismatchesOf(document, planned, [], { ...reading, isVerbatim: false }).length > 0
    );
  // Most words in common show that it is the same text, and no hash or encoding of it.
  const [now, was] = [wordsIn(written), wordsIn(shown)];
  const shared = [...now].filter((word) => was.has(word)).length;
  return !document && !planned && shared < now.size && shared * 2 >= Math.max(now.size, was.size, 3);
}

/** Comments aside, which a provider that parses the text drops. */
function wordsIn(text: Value): Set<string> {
  return new Set(
    asString(text)
      ?.toLowerCase()
      .replace(/(?:^|\s)#.*/g, "")
      .match(/[\p{L}\p{N}]+/gu),
  );
}

function isOtherWord(written: string, shown: string, isAsWritten: boolean): boolean {
  const [now, was] = [written.toLowerCase(), shown.toLowerCase()];
  if (now === was || isAsWritten) return now !== was;
  const [one, other] = [now, was].map((word) => word.replace(/[^a-z\d]/g, "")) as [string, string];
  if (now.replace(/\d+/g, "0") === was.replace(/\d+/g, "0"))
    return now.replace(/\b0+\B/g, "") !== was.replace(/\b0+\B/g, "");
  return [now, was].every((word) => /^[a-z][^/:]*$/.test(word)) && !one.includes(other) && !other.includes(one);
}

function isWord(value: string): boolean {
  return /^[\w./: -]+$/.test(value) && !/[a-z\d]{24}/i.test(value);
}
