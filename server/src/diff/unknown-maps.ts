import { evaluate, isAbsent, valueIn } from "../eval/evaluate";
import { sourcesOf } from "../eval/sources";
import { isOpaque } from "../value/compare";
import { asString, holds, objectValue, partsOf, stringValue, UNKNOWN, type Value } from "../value/value";
import type { AttributeDiff } from "./diff";

/**
 * One unknown key can make a provider plan a whole map as unknown, which hides any real change to the other keys.
 * This works those out from the code again.
 */
export function withKnownKeys(diff: AttributeDiff): AttributeDiff {
  const { resource, path, remote, planned } = diff;
  const { block } = resource;
  if (!block || planned.kind !== "unknown" || remote.kind !== "object") return diff;
  const written = sourcesOf(evaluate(block, path)).map(({ position: [key] }) => key);
  if (!written.some((key) => typeof key === "string")) return diff;

  const keys = new Set([...partsOf(remote).map(([key]) => key), ...written].filter((key) => typeof key === "string"));
  const entries = [...keys].flatMap((key): [string, Value][] => {
    if (isAbsent(evaluate(block, [...path, key]))) return [];
    const value = valueIn(block, [...path, key]);
    const converted = remote.entries.get(key)?.kind === "string" ? asString(value) : undefined;
    return [[key, holds(value, isOpaque) ? UNKNOWN : converted === undefined ? value : stringValue(converted)]];
  });
  // With no unknown key left, the code has changed since the plan.
  return entries.some(([, value]) => value === UNKNOWN) ? { ...diff, planned: objectValue(entries) } : diff;
}
