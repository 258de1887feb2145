// Finds the instances under one `count` whose values moved to a neighbour.
import { keysOf } from "../../../base/address";
import { getOrCreate, groupBy } from "../../../base/collections";
import { dottedNames, type Path } from "../../../base/path";
import { oncePer } from "../../../base/query";
import type { ChangedResource } from "../../../diff/changed-resource";
import { leafDiffs } from "../../../diff/diff";
import type { PlannedChanges } from "../../../diff/planned-changes";
import { isMeantToChange } from "../../../facts/attribute-roles";
import { isDistinctive } from "../../../facts/identity";
import { type Endpoint, endpointOf, formatEndpoint, withLastKey } from "../../../modules/moved";
import type { Plan } from "../../../plan/model";
import { compare } from "../../../value/compare";
import { asString, valueAt } from "../../../value/value";

export interface Instance {
  readonly resource: ChangedResource;
  readonly index: number;
}

/** The object that is at `from` has the value that the code now gives to `to`. */
export interface Hop {
  readonly from: Instance;
  readonly to: Instance;
}

export interface Shift {
  /** The resource or module call that has the `count`. */
  readonly counted: Endpoint;
  /** The attribute that shows the shift best. */
  readonly path: Path;
  readonly hops: readonly Hop[];
  /** All whose value at `path` comes, goes or changes. */
  readonly instances: readonly Instance[];
  /** The list grew or shrank, and the attribute is one that tells objects apart. */
  readonly isProven: boolean;
}

const MOST_PATHS = 20;
const ACTIONS = new Set(["create", "update", "replace", "delete"]);

export const shiftsOf = oncePer((changes: PlannedChanges): readonly Shift[] =>
  findShifts(countedIn(changes.plan).map((change) => changes.resourceOf(change))),
);

const countedIn = oncePer(({ changes }: Plan) =>
  changes.filter(({ address }) => keysOf(address).some((key) => typeof key === "number")),
);

function findShifts(resources: readonly ChangedResource[]): Shift[] {
  const series = new Map<string, { counted: Endpoint; instances: Instance[] }>();
  for (const resource of resources) {
    const { address, action, deposed } = resource.change;
    if (!ACTIONS.has(action) || deposed !== undefined) continue;
    const endpoint = endpointOf(address);
    for (const [depth, { key }] of endpoint.entries()) {
      if (typeof key !== "number") continue;
      const counted = withLastKey(endpoint.slice(0, depth + 1), undefined);
      const name = `${formatEndpoint(counted)}[*]${formatEndpoint(endpoint.slice(depth + 1))}`;
      getOrCreate(series, name, () => ({ counted, instances: [] })).instances.push({ resource, index: key });
    }
  }
  return [...series.values()].flatMap(({ counted, instances }) => {
    const shifts =
      instances.length > 1 ? changedPaths(instances).flatMap((path) => shiftAt(counted, instances, path)) : [];
    return shifts.sort((a, b) => Number(b.isProven) - Number(a.isProven) || b.hops.length - a.hops.length).slice(0, 1);
  });
}

export function isInPlace({ resource: { change } }: Instance): boolean {
  return change.action === "update" || change.action === "replace";
}

function changedPaths(instances: readonly Instance[]): Path[] {
  const paths = instances
    .filter(isInPlace)
    .flatMap(({ resource }) => leafDiffs(resource.diffAt([])))
    .flatMap(({ path, remote, planned }) =>
      remote.kind === "list" ? [[...path, 0]] : asString(remote) && asString(planned) ? [path] : [],
    );
  const commonest = [...groupBy(paths, (path) => path.join()).values()].sort((a, b) => b.length - a.length);
  return commonest.slice(0, MOST_PATHS).flatMap((same) => same.slice(0, 1));
}

function shiftAt(counted: Endpoint, all: readonly Instance[], path: Path): Shift[] {
  const before = ({ resource }: Instance): string | undefined => asString(valueAt(resource.change.remote, path));
  const after = ({ resource }: Instance): string | undefined => asString(valueAt(resource.change.planned, path));
  const instances = all.filter((instance) => before(instance) !== after(instance));
  const olds = groupBy(instances, before);
  const news = groupBy(instances, after);
  const hops = [...news].flatMap(([value, [to, twin]]): Hop[] => {
    const [from, oldTwin] = (value && olds.get(value)) || [];
    return from && to && !twin && !oldTwin && !wasChangedOutside(from, path) ? [{ from, to }] : [];
  });
  const isName = instances.some(
    ({ resource }) =>
      isDistinctive(resource.type, dottedNames(path)) || resource.forcesReplacement(path) || isMeantToChange(path),
  );
  // One hop between settings, such as a size that follows its neighbour's, is more often an edit.
  const isResized = hops.some(({ from, to }) => !isInPlace(from) || !isInPlace(to));
  if (hops.length === 0 || (!isName && !isResized)) return [];
  return [{ counted, path, hops, instances, isProven: isName && isResized }];
}

function wasChangedOutside({ resource }: Instance, path: Path): boolean {
  const { stored, remote } = resource.diffAt(path);
  return compare(stored, remote) === "different";
}
