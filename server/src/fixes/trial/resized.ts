// Nested blocks of which the API has more or fewer than the plan. Providers fill in what a block leaves unset, so the
// blocks that the plan has show what a new one will come to.
import { isDefined } from "../../base/collections";
import type { AttributeDiff } from "../../diff/diff";
import { evaluate } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { toValue } from "../../eval/plain";
import { agrees } from "../../value/agree";
import { isOpaque, isSame, isZero, stepsOfEither } from "../../value/compare";
import { isIdentity } from "../../value/fit";
import { holds, listValue, NULL, objectValue, partOf, partsOf, type Value } from "../../value/value";

export interface Resizing {
  /** In the code's order. */
  readonly blocks: readonly PlannedBlock[];
  readonly remote: readonly Value[];
  /** False only for what is sure to be a set. */
  readonly isOrdered: boolean;
}

interface PlannedBlock {
  readonly written: Value;
  readonly planned: Value;
}

/** Each is compared with each. */
const MOST_BLOCKS = 100;

function isResized(value: Evaluated, { remote, planned }: AttributeDiff): boolean {
  const areLists = remote.kind === "list" && planned.kind === "list";
  return value.origin.kind === "blocks" && areLists && remote.items.length !== planned.items.length;
}

/** Undefined unless the code gives just the plan's blocks, and the API's are all shown. */
export function resizingOf(value: Evaluated, diff: AttributeDiff): Resizing | undefined {
  const [written = [], planned = [], remote = []] = [toValue(value), diff.planned, diff.remote].map(membersOf);
  const isInSight = isResized(value, diff) && !holds(diff.remote, isOpaque) && !holds(toValue(value), isOpaque);
  if (!isInSight || written.length !== planned.length || Math.max(planned.length, remote.length) > MOST_BLOCKS)
    return undefined;
  // A block that sets little agrees with any that sets more, so it takes the barest.
  const free = new Set([...planned.entries()].sort(([, one], [, other]) => countSet(one) - countSet(other)));
  const twins = written.map((block) => {
    const twin = [...free].find(([, other]) => agrees(withoutNulls(block), other, "any order"));
    return twin && free.delete(twin) ? { written: block, planned: twin[1], index: twin[0] } : undefined;
  });
  if (!twins.every(isDefined)) return undefined;
  const shape = diff.resource.shapes.at(diff.path);
  const isOrdered = shape === "list" || (shape !== "set" && isIdentity(twins.map(({ index }) => index)));
  return { blocks: twins, remote, isOrdered };
}

export function givesRemoteBlocks(value: Evaluated, { blocks, remote, isOrdered }: Resizing): boolean {
  const written = membersOf(toValue(value));
  if (value.data.kind !== "tuple" || written.length !== remote.length) return false;
  const free = new Set(written.keys());
  return remote.every((wanted, position) =>
    (isOrdered ? [position] : [...free]).some(
      (index) => comesTo(partOf(listValue(written), index), wanted, blocks) && free.delete(index),
    ),
  );
}

/** Whether the code has come to give the API's blocks since the plan. */
export function hasRemoteBlocks(diff: AttributeDiff): boolean {
  const { resource, path, remote, planned } = diff;
  if (!resource.block || membersOf(remote).length === membersOf(planned).length) return false;
  const value = evaluate(resource.block, path);
  // The plan's blocks are no longer written, so all that is known is that what is unset may come to a zero.
  const blocks = [{ written: NULL, planned: NULL }];
  const resizing = { blocks, remote: membersOf(remote), isOrdered: resource.shapes.at(path) === "list" };
  return isResized(value, diff) && resizing.remote.length <= MOST_BLOCKS && givesRemoteBlocks(value, resizing);
}

/** Whether a planned value is the API's. The older SDK stores a zero for what is unset. */
export function isAlike(planned: Value, remote: Value): boolean {
  return planned.kind === "unknown" || isSame(planned, remote) || (isZero(planned) && isZero(remote));
}

/** Each attribute is written as the API has it, or as in a block for which the plan has the API's value. */
function comesTo(block: Value, wanted: Value, precedents: readonly PlannedBlock[]): boolean {
  return stepsOfEither(block, wanted).every((name) => {
    const [own, remote] = [partOf(block, name), partOf(wanted, name)];
    const isPlain = own.kind !== "null" && !holds(remote, ({ kind }) => kind === "object");
    if (isPlain ? agrees(own, remote) : own.kind !== "null" && isSame(own, remote)) return true;
    return precedents.some(
      ({ written, planned }) => isSame(partOf(written, name), own) && isAlike(partOf(planned, name), remote),
    );
  });
}

/** A provider fills in what the code leaves null. */
export function withoutNulls(value: Value): Value {
  if (value.kind === "list") return listValue(value.items.map(withoutNulls));
  if (value.kind !== "object") return value;
  const set = [...value.entries].filter(([, part]) => part.kind !== "null");
  return objectValue(set.map(([name, part]) => [name, withoutNulls(part)]));
}

function membersOf(list: Value): readonly Value[] {
  return list.kind === "list" ? list.items : [];
}

function countSet(block: Value): number {
  return partsOf(block).filter(([, part]) => !isZero(part)).length;
}
