// Lays what the evaluator gives a resource beside what a plan has for it, leaf by leaf.
import type { Path } from "../../server/src/base/path";
import { originOf } from "../../server/src/diff/planned-origin";
import { evaluate, isAbsent } from "../../server/src/eval/evaluate";
import { toValue } from "../../server/src/eval/plain";
import { sourcesOf } from "../../server/src/eval/sources";
import type { BlockInstance } from "../../server/src/modules/instances";
import { agrees } from "../../server/src/value/agree";
import { isEmpty, isOpaque } from "../../server/src/value/compare";
import { decodeJson } from "../../server/src/value/json";
import { asString, NULL, partOf, partsOf, type Value } from "../../server/src/value/value";

/** `reformatted` is the same JSON in another layout. `unset` is a value of the provider's, which no score counts. */
export type Outcome = "given" | "reformatted" | "unknown" | "other" | "unset";
/** `copied` is an attribute of a resource or a data source. `derived` is worked out, and no one literal gives it. */
export type OriginKind = "literal" | "copied" | "derived" | "none";

export interface Leaf {
  /** In the code. */
  readonly path: Path;
  readonly planned: Value;
  readonly outcome: Outcome;
}

export function leavesOf(block: BlockInstance, planned: Value, path: Path = []): Leaf[] {
  if (isOpaque(planned)) return [];
  const value = evaluate(block, path);
  if (isAbsent(value) || value.data.kind === "null") {
    const isInBody = value.origin.kind !== "absent" || value.origin.from.origin.kind === "body";
    return everyLeaf(planned, path, isInBody ? "unset" : "other");
  }
  const written = toValue(value);
  if (isEmpty(planned)) return isEmpty(written) ? [] : surplus(written, path);
  if (planned.kind === "object") {
    // A block that can stand only once is an object in the plan.
    if (value.origin.kind === "blocks") return leavesOf(block, planned, [...path, 0]);
    const keys = new Set([...partsOf(planned), ...partsOf(written)].map(([key]) => key));
    return [...keys].flatMap((key) => leavesOf(block, partOf(planned, key), [...path, key]));
  }
  if (planned.kind !== "list") return [{ path, planned, outcome: outcomeOf(written, planned) }];
  if (written.kind !== "list") return planned.items.flatMap((item, index) => leavesOf(block, item, [...path, index]));
  if (value.origin.kind === "blocks" && written.items.length === 0) return everyLeaf(planned, path, "unset");
  return leavesOfItems(block, planned.items, written.items, path);
}

/** A plan sorts a set, and doesn't say which lists are sets. So each item goes with the written one that is most like it. */
function leavesOfItems(block: BlockInstance, planned: readonly Value[], written: readonly Value[], path: Path): Leaf[] {
  const free = new Set(written.keys());
  const score = (leaves: readonly Leaf[]): number =>
    leaves.reduce((sum, { outcome }) => sum + Number(outcome === "given") - Number(outcome === "other"), 0);
  const paired = planned.flatMap((item, position) => {
    if (isOpaque(item)) return [];
    const options = [...free].map((index) => ({ index, leaves: leavesOf(block, item, [...path, index]) }));
    const [best] = options.sort((one, other) => score(other.leaves) - score(one.leaves));
    if (!best) return everyLeaf(item, [...path, position], "other");
    free.delete(best.index);
    return best.leaves;
  });
  const unpaired = planned.some(isOpaque) ? [] : [...free];
  return [...paired, ...unpaired.flatMap((index) => surplus(written[index] ?? NULL, [...path, index]))];
}

function outcomeOf(written: Value, planned: Value): Outcome {
  if (isOpaque(written)) return "unknown";
  if (agrees(written, planned)) return "given";
  const [one, other] = [decodeJson(written), decodeJson(planned)];
  return one && other && agrees(one, other) && agrees(other, one) ? "reformatted" : "other";
}

/** What the evaluator gives and the plan lacks. */
function surplus(written: Value, path: Path): Leaf[] {
  return everyLeaf(written, path, "other").map((leaf) => ({ ...leaf, planned: NULL }));
}

function everyLeaf(value: Value, path: Path, outcome: Outcome): Leaf[] {
  if (asString(value) !== undefined) return isEmpty(value) ? [] : [{ path, planned: value, outcome }];
  return partsOf(value).flatMap(([step, part]) => everyLeaf(part, [...path, step], outcome));
}

export function originKindOf(block: BlockInstance, { path, planned, outcome }: Leaf): OriginKind {
  if (outcome === "unknown" || outcome === "other") return "none";
  if (originOf(block, path, planned)) return "literal";
  const value = evaluate(block, path);
  if (value.origin.kind === "input" && value.origin.block) return "copied";
  const sources = sourcesOf(value);
  return sources.length > 0 && sources.every(({ kind }) => kind !== "untraced") ? "derived" : "none";
}
