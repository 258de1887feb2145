// Where a value that the code gives can't be the one that a plan shows. Providers store a value in another case, unit
// or layout, as a hash or as an id, and add to it. None of that counts.
import type { Path } from "../../base/path";
import { isTag } from "../../facts/attribute-roles";
import { isEmpty, isOpaque, stepsOfEither, testPair } from "../../value/compare";
import { decodeJson } from "../../value/json";
import { asString, type ListValue, partOf, partsOf, type Value } from "../../value/value";

/**
 * - `label`: in tags or labels, which an API takes as they are.
 * - `loose`: in a document, a long text or a collection, which providers rewrite in more ways than are known here.
 */
type Kind = "plain" | "label" | "loose";

export interface Mismatch {
  readonly path: Path;
  readonly kind: Kind;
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
export function mayBeKept({ path, kind }: Mismatch): boolean {
  return kind === "loose" || (kind === "plain" && path.some((step) => typeof step === "string" && KEPT.test(step)));
}

export function mismatchesOf(written: Value, shown: Value, path: Path, reading: Reading): Mismatch[] {
  if (isOpaque(written) || isOpaque(shown)) return [];
  if (written.kind === "object" && shown.kind === "object") {
    const mayLoseKeys = reading.isWhole && (reading.isVerbatim || isTag(path));
    const steps = mayLoseKeys ? stepsOfEither(written, shown) : partsOf(written).map(([step]) => step);
    return steps.flatMap((step) => mismatchesOf(partOf(written, step), partOf(shown, step), [...path, step], reading));
  }
  if (reading.isWhole && isOneBlock(written) && isOneBlock(shown))
    return mismatchesOf(partOf(written, 0), partOf(shown, 0), [...path, 0], reading);
  const kind = kindOfMismatch(written, shown, path, reading);
  return kind ? [{ path, kind: kind === "plain" && isTag(path) ? "label" : kind }] : [];
}

function isOneBlock(value: Value): boolean {
  return value.kind === "list" && value.items.length === 1 && value.items[0]?.kind === "object";
}

function kindOfMismatch(written: Value, shown: Value, path: Path, reading: Reading): Kind | undefined {
  // A secret differs as a whole, so that none of its keys gets into a path.
  if (written.kind === "secret" || shown.kind === "secret") {
    const differs = testPair(written, shown, (one, other) => mismatchesOf(one, other, path, reading).length > 0);
    return differs ? "loose" : undefined;
  }
  if (written.kind === "list" && shown.kind === "list")
    return reading.isWhole ? ofLists(written, shown, path, reading) : undefined;
  const isExact = reading.isVerbatim && reading.isWhole;
  const [now, was] = [written, shown].map((value) => asString(value)?.normalize().replaceAll("\r\n", "\n"));
  if (now === was && now !== undefined) return undefined;
  if (was !== undefined && MASKED.test(was)) return undefined;
  if (now === undefined || was === undefined) {
    if (isExact) return isEmpty(written) && isEmpty(shown) ? undefined : "plain";
    if (!reading.isWhole || !isTag(path)) return undefined;
    // A provider may add tags of its own.
    return now && shown.kind === "null" ? "plain" : was && written.kind === "null" ? "loose" : undefined;
  }
  if (Number(now) === Number(was) && (!isExact || written.kind === "number")) return undefined;
  if (isExact) return "plain";
  if (isWord(now) && isWord(was)) return isOtherWord(now, was, reading.isVerbatim || isTag(path)) ? "plain" : undefined;
  return reading.hasWholeTexts && textsDiffer(written, shown, reading) ? "loose" : undefined;
}

/** A list may be a set, whose order isn't the code's. */
function ofLists(written: ListValue, shown: ListValue, path: Path, reading: Reading): Kind | undefined {
  const { items } = written;
  const differ = (item: Value, old: Value): boolean => mismatchesOf(item, old, [...path, 0], reading).length > 0;
  const hasSameLength = items.length === shown.items.length;
  if (hasSameLength && items.every((item, index) => !differ(item, partOf(shown, index)))) return undefined;
  const isScalar = (item: Value): boolean => asString(item) !== undefined;
  // The evaluator gives a set of scalars in Terraform's order.
  if (reading.isVerbatim && (!hasSameLength || items.some(isScalar))) return "plain";
  if (Math.max(items.length, shown.items.length) > MOST_MEMBERS || items.some(isOpaque)) return undefined;
  if (shown.items.length > 0 && items.some((item) => shown.items.every((old) => differ(item, old))))
    return items.every(isScalar) ? "plain" : "loose";
  return items.length > 0 && items.length < shown.items.length && items.every(isScalar) ? "loose" : undefined;
}

function textsDiffer(written: Value, shown: Value, reading: Reading): boolean {
  const [document, planned] = [decodeJson(written), decodeJson(shown)];
  if (document && planned) return mismatchesOf(document, planned, [], { ...reading, isVerbatim: false }).length > 0;
  if (document ?? planned) return false;
  // No provider parses a script.
  const [script, old] = [written, shown].map((text) => asString(text)?.replace(/\s+/g, " ").trim());
  if (script?.startsWith("#!") && old?.startsWith("#!")) return script !== old;
  // Most words in common show that it is the same text, and no hash or encoding of it.
  const [now, was] = [wordsIn(written), wordsIn(shown)];
  const shared = [...now].filter((word) => was.has(word)).length;
  return shared < now.size && shared * 2 >= Math.max(now.size, was.size, 3);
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
