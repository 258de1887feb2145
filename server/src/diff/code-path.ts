// A plan's index isn't always the code's: a set has an order of its own, and text leaves out the unchanged blocks.
import type { Path, Step } from "../base/path";
import { evaluate, valueIn } from "../eval/evaluate";
import type { BlockInstance } from "../modules/instances";
import { differingPaths, isEmpty } from "../value/compare";
import { pairItems } from "../value/fit";
import { asString, partOf, partsOf, type Value, valueAt } from "../value/value";
import type { ChangedResource } from "./changed-resource";
import { contradicts } from "./code-order";
import type { AttributeDiff } from "./diff";

/** The path in the code to what a path in the plan means. One that ends at a set of blocks goes on to the changed one. */
export function pathInCode(resource: ChangedResource, block: BlockInstance, planPath: Path): Path {
  const isBlocks = (path: Path): boolean => evaluate(block, path).origin.kind === "blocks";
  const inCode = (path: Path): Path =>
    path.reduce<Path>((written, step, depth) => {
      const isBlockIndex = typeof step === "number" && isBlocks(written);
      return [...written, isBlockIndex ? indexInCode(resource, block, written, path.slice(0, depth), step) : step];
    }, []);
  const written = inCode(planPath);
  const member = isBlocks(written) ? changedMember(resource, planPath) : undefined;
  return member
    ? inCode([...planPath, member.index, ...(member.inner.length === 1 ? member.inner.flat() : [])])
    : written;
}

/** For a set in which one member takes the place of another: the diffs of the values in which they differ. */
export function changedValuesInSet(diff: AttributeDiff): AttributeDiff[] {
  const member = changedMember(diff.resource, diff.path);
  if (!member?.former) return [];
  const { index, inner, former } = member;
  return inner
    .filter((path) => path.length > 0)
    .map((path) => {
      const [remote, planned] = [valueAt(former, path), valueAt(diff.planned, [index, ...path])];
      return { ...diff, path: [...diff.path, index, ...path], stored: planned, remote, planned };
    });
}

interface ChangedMember {
  readonly index: Step;
  readonly former?: Value;
  /** Where it differs from the former one. */
  readonly inner: readonly Path[];
}

/** The first member that the API lacks. */
function changedMember({ change }: ChangedResource, path: Path): ChangedMember | undefined {
  const remote = valueAt(change.remote, path);
  const planned = valueAt(change.planned, path);
  const paired = pairItems(remote, planned, () => true);
  const kept = new Set(paired);
  const added = partsOf(planned).filter(([index]) => !kept.has(Number(index)));
  const removed = partsOf(remote).filter(([index]) => paired[Number(index)] === -1);
  const [first] = added;
  if (!first || partsOf(planned).length + partsOf(remote).length < 2) return undefined;
  const [index, member] = first;
  const [former] = added.length === 1 && removed.length === 1 ? removed : [];
  return { index, former: former?.[1], inner: former ? differencesOf(former[1], member) : [] };
}

/** A list that grows or shrinks is one difference. What the plan leaves empty or unknown is the provider's to fill. */
function differencesOf(former: Value, member: Value): Path[] {
  const sizeAt = (whole: Value, path: Path): number => partsOf(valueAt(whole, path)).length;
  const paths = differingPaths(former, member).map((path) => {
    const isResized = (step: Step, depth: number): boolean =>
      typeof step === "number" && sizeAt(former, path.slice(0, depth)) !== sizeAt(member, path.slice(0, depth));
    const end = path.findIndex(isResized);
    return end === -1 ? path : path.slice(0, end);
  });
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()].filter(
    (path) => valueAt(member, path).kind !== "unknown" && !isEmpty(valueAt(member, path)),
  );
}

function indexInCode(
  resource: ChangedResource,
  block: BlockInstance,
  written: Path,
  list: Path,
  index: number,
): number {
  const shape = resource.shapes.at(list);
  const isUnsure = shape === "set" || resource.change.unsureLists?.some((unsure) => unsure.join() === list.join());
  const planned = valueAt(resource.change.planned, [...list, index]);
  if (!isUnsure && (shape === "list" || !contradicts(valueIn(block, [...written, index]), planned))) return index;

  const members = partsOf(valueIn(block, written)).map(([, member]) => member);
  // Once it is fixed, the member is the API's.
  const remote = valueAt(resource.change.remote, [...list, index]);
  return likestOf(members, planned, index) ?? likestOf(members, remote, index) ?? index;
}

function likestOf(members: readonly Value[], shown: Value, preferred: number): number | undefined {
  const scores = members.map((member) => (contradicts(member, shown) ? -1 : likeness(member, shown)));
  const best = scores.reduce((most, score) => Math.max(most, score), -1);
  if (best === -1) return undefined;
  return scores[preferred] === best ? preferred : scores.indexOf(best);
}

/** How many of the values that the code decides are the plan's. */
function likeness(written: Value, planned: Value): number {
  const text = asString(written);
  if (text !== undefined) return Number(text === asString(planned));
  return partsOf(written).reduce((sum, [step, part]) => sum + likeness(part, partOf(planned, step)), 0);
}
