// Finds the destroys and creates that are one object. Those that refer to others wait for those to be paired.
import { mapCancellably, throwIfCancelled } from "../../../base/cancellation";
import { getOrCreate, groupBy } from "../../../base/collections";
import type { Path } from "../../../base/path";
import { oncePer } from "../../../base/query";
import type { ChangedResource } from "../../../diff/changed-resource";
import type { PlannedChanges } from "../../../diff/planned-changes";
import { evaluate } from "../../../eval/evaluate";
import { sourcesOf } from "../../../eval/sources";
import { namesIn } from "../../../modules/bodies";
import { nameOf } from "../../../modules/instances";
import { movedTo } from "../../../modules/moved";
import { partOf, partsOf, stringValue, type Value, valueAt } from "../../../value/value";
import { isRestored } from "../removal";
import { shiftsOf } from "../shifts/detect";
import { type Candidate, match, type Match } from "./match";
import { traitsOf } from "./traits";

export interface Pairing {
  readonly matches: readonly Match[];
  /** The destroys and creates that a `moved` block in the code joins already. */
  readonly settled: readonly ChangedResource[];
  /** For each matched destroy, the create that it is, or the first that it may be. */
  readonly successors: ReadonlyMap<ChangedResource, ChangedResource | undefined>;
}

/** An argument that is unknown because it is an attribute of another new object. */
interface Link {
  readonly argument: string;
  readonly target: ChangedResource;
  readonly path: Path;
}

const MOST_ROUNDS = 8;
const NEW_OBJECT = stringValue("(a new object)");

export const pairingOf = oncePer(pair);

function pair(changes: PlannedChanges): Pairing {
  const shifted = new Set(shiftsOf(changes).flatMap(({ instances }) => instances.map(({ resource }) => resource)));
  const open = changes.plan.changes
    .filter(({ action, deposed }) => (action === "create" || action === "delete") && deposed === undefined)
    .map((change) => changes.resourceOf(change))
    .filter((resource) => !shifted.has(resource));
  const former = new Map<ChangedResource, readonly ChangedResource[]>();
  const destroys = open.filter(({ change }) => change.action === "delete");
  for (const old of destroys) {
    const create = changes.at(movedTo(changes.code, old.change.address) ?? "");
    if (create?.change.action === "create") former.set(create, [old]);
    throwIfCancelled();
  }
  const settled = new Set([...former].flat(2));
  const free = destroys.filter((old) => !settled.has(old) && !isRestored(old));
  const types = new Set(free.map(({ type }) => type));
  const creates = open.filter((it) => it.change.action === "create" && !it.change.drift && types.has(it.type));
  const unsettled = creates.filter((create) => !settled.has(create));
  const matches = matchInRounds(free, unsettled, former);
  const successors = new Map(matches.flatMap((found) => found.destroys.map((old) => [old, found.creates[0]] as const)));
  return { matches, settled: [...settled], successors };
}

function matchInRounds(
  destroys: readonly ChangedResource[],
  creates: readonly ChangedResource[],
  former: Map<ChangedResource, readonly ChangedResource[]>,
): Match[] {
  const waiting = new Map(mapCancellably(creates, (create) => [create, linksOf(create)] as const));
  const olds = groupBy(destroys, ({ type }) => type);
  const matches: Match[] = [];
  for (let round = 1; waiting.size > 0; round++) {
    const ready = [...waiting].filter(
      ([, links]) => round === MOST_ROUNDS || !links.some((it) => waiting.has(it.target)),
    );
    for (const [create] of ready) waiting.delete(create);
    const candidates = mapCancellably(ready, ([create, links]) => candidateOf(create, links, former));
    for (const [type, news] of groupBy(candidates, ({ resource }) => resource.type)) {
      const pool = getOrCreate(olds, type, () => []);
      const known = mapCancellably(pool, (resource) => ({
        resource,
        traits: traitsOf(partsOf(resource.change.remote)),
      }));
      const found = match(type, known, news);
      for (const one of found) for (const create of one.creates) former.set(create, one.destroys);
      const taken = new Set(found.flatMap((one) => one.destroys));
      olds.set(
        type,
        pool.filter((old) => !taken.has(old)),
      );
      for (const one of found) matches.push(one);
    }
  }
  return matches;
}

function linksOf({ block, change, changes }: ChangedResource): Link[] {
  if (!block) return [];
  return namesIn(block).flatMap((argument) => {
    const [source, other] =
      partOf(change.planned, argument).kind === "unknown" ? sourcesOf(evaluate(block, [argument])) : [];
    if (source?.kind !== "block" || other || source.isDerived || source.position.length > 0) return [];
    const target = changes.at(nameOf(source.block));
    return target?.change.action === "create" ? [{ argument, target, path: source.path }] : [];
  });
}

/** The create, with each link's value as it would be once its target is moved. */
function candidateOf(
  resource: ChangedResource,
  links: readonly Link[],
  former: ReadonlyMap<ChangedResource, readonly ChangedResource[]>,
): Candidate {
  const attributes = new Map<string | number, Value>(partsOf(resource.change.planned));
  for (const { argument, target, path } of links) {
    const [old, twin] = former.get(target) ?? [];
    if (!twin) attributes.set(argument, old ? valueAt(old.change.remote, path) : NEW_OBJECT);
  }
  return { resource, traits: traitsOf(attributes) };
}
