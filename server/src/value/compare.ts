import type { Path, Step } from "../base/path";
import { reveal } from "./secret";
import { asString, partOf, type Value } from "./value";

/** `undecidable` is never taken for `same`: what the input leaves out may be the real change. */
export type Match = "same" | "different" | "undecidable";

export function compare(one: Value, other: Value): Match {
  const left = reveal(one);
  const right = reveal(other);
  if (left.kind === "string" && right.kind === "string") return left.value === right.value ? "same" : "different";
  if (left.kind === "hidden" && right.kind === "hidden" && left.id !== undefined && left.id === right.id) return "same";
  if (isOpaque(left) || isOpaque(right)) return "undecidable";
  if (left.kind !== right.kind) return "different";
  if (left.kind === "list" && right.kind === "list" && left.items.length !== right.items.length) return "different";
  if (left.kind !== "list" && left.kind !== "object") return asString(left) === asString(right) ? "same" : "different";

  let match: Match = "same";
  for (const step of stepsOfEither(left, right)) {
    const partMatch = compare(partOf(left, step), partOf(right, step));
    if (partMatch === "different") return partMatch;
    if (partMatch === "undecidable") match = partMatch;
  }
  return match;
}

export function isSame(one: Value, other: Value): boolean {
  return compare(one, other) === "same";
}

/** The indexes or keys that either collection has, each once. */
export function stepsOfEither(one: Value, other: Value): Step[] {
  const steps = stepsOf(one);
  const added = stepsOf(other).filter((step) => !hasPart(one, step));
  return added.length === 0 ? steps : steps.concat(added);
}

function stepsOf(value: Value): Step[] {
  if (value.kind === "list") return value.items.map((_, index) => index);
  return value.kind === "object" ? [...value.entries.keys()] : [];
}

function hasPart(value: Value, step: Step): boolean {
  if (typeof step === "number") return value.kind === "list" && step < value.items.length;
  return value.kind === "object" && value.entries.has(step);
}

/**
 * Where two values aren't the same, as deep as both have parts. It looks inside secrets, so a path may hold a
 * sensitive map's key: test the paths, and show one only if the code spells it out too.
 */
export function differingPaths(one: Value, other: Value): Path[] {
  const left = reveal(one);
  const right = reveal(other);
  if (isSame(left, right)) return [];
  if (left.kind !== right.kind || (left.kind !== "list" && left.kind !== "object")) return [[]];
  const paths = stepsOfEither(left, right).flatMap((step) =>
    differingPaths(partOf(left, step), partOf(right, step)).map((path) => [step, ...path]),
  );
  return paths.length > 0 ? paths : [[]];
}

/** Null, an empty string or an empty collection. Many providers use one for another. */
export function isEmpty(value: Value): boolean {
  const open = reveal(value);
  if (open.kind === "list") return open.items.length === 0;
  if (open.kind === "object") return open.entries.size === 0;
  return open.kind === "null" || asString(open) === "";
}

/** Empty, or `false` or `0`: what a provider on the older SDK stores for a value that it never set. */
export function isZero(value: Value): boolean {
  const open = reveal(value);
  return isEmpty(open) || (open.kind === "bool" && !open.value) || (open.kind === "number" && open.digits === "0");
}

/** True when the input doesn't give the value, be it secret or not. */
export function isOpaque(value: Value): boolean {
  const { kind } = reveal(value);
  return kind === "unknown" || kind === "hidden";
}

/** Asks a yes-or-no question about two values, secret or not. Only the answer comes out. */
export function testPair(one: Value, other: Value, test: (one: Value, other: Value) => boolean): boolean {
  return test(reveal(one), reveal(other));
}
