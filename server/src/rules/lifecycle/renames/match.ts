// Pairs the destroys and creates of one resource type: by their values, and among equals by their addresses.
import { blockAddress, formatKey, keysOf, localName, modulePrefix, type Address } from "../../../base/address";
import { mapCancellably } from "../../../base/cancellation";
import { addTo, groupBy, isDefined } from "../../../base/collections";
import type { ChangedResource } from "../../../diff/changed-resource";
import { isDistinctive } from "../../../facts/identity";
import { factsOf, likeness, type Likeness, type Traits } from "./traits";

export interface Candidate {
  readonly resource: ChangedResource;
  readonly traits: Traits;
}

/** Creates, and the destroys that any of them could be. With one of each, it is a pair. */
export interface Match extends Likeness {
  readonly destroys: readonly ChangedResource[];
  readonly creates: readonly ChangedResource[];
}

/** A create whose rarest value is more common than this has nothing to be known by. */
const MOST_COMPARISONS = 200;

const keyText = (address: Address): string => keysOf(address).map(formatKey).join("");
const innerNames = (address: Address): string => blockAddress({ ...address, module: address.module.slice(1) });

/** What a rename leaves of an address, from most to least. */
const KEPT_PARTS: readonly ((address: Address) => string)[] = [
  (address) => innerNames(address) + keyText(address),
  (address) => localName(address) + keyText(address),
  (address) => modulePrefix(address.module) + formatKey(address.key),
  (address) => modulePrefix(address.module) + localName(address),
  (address) => localName(address) + formatKey(address.key),
  (address) => modulePrefix(address.module),
  () => "",
];

export function match(type: string, destroys: readonly Candidate[], creates: readonly Candidate[]): Match[] {
  const index = new Map<string, Candidate[]>();
  for (const old of destroys) for (const fact of factsOf(old.traits)) addTo(index, fact, old);
  const twins = groupBy(creates, ({ traits }) => JSON.stringify([[...traits.known], [...traits.open]]));
  const options = mapCancellably(twins.values(), (group) => bestFor(type, group, index, destroys)).filter(isDefined);

  const taken = new Set<ChangedResource>();
  return mergeCompetitors(options.sort(byStrength)).flatMap((option) => {
    const matches = byAddress({ ...option, destroys: option.destroys.filter((old) => !taken.has(old)) });
    for (const found of matches) for (const old of found.destroys) taken.add(old);
    return matches;
  });
}

function bestFor(
  type: string,
  twins: readonly Candidate[],
  index: ReadonlyMap<string, readonly Candidate[]>,
  all: readonly Candidate[],
): Match | undefined {
  const traits = twins[0]?.traits;
  if (!traits) return undefined;
  const holders = (facts: readonly string[]): (readonly Candidate[])[] =>
    facts.map((fact) => index.get(fact) ?? []).filter(({ length }) => length > 0);
  const named = holders(factsOf(traits, (path) => isDistinctive(type, path)));
  const [rarest = all] = (named.length > 0 ? named : holders(factsOf(traits))).sort((a, b) => a.length - b.length);
  if (rarest.length > MOST_COMPARISONS * twins.length) return undefined;

  const creates = twins.map(({ resource }) => resource);
  const names = new Set(creates.map(({ change }) => change.address.name));
  // With no value in common, only the block's name speaks for a pair.
  const related = rarest === all ? all.filter(({ resource }) => names.has(resource.change.address.name)) : rarest;
  const options = related.flatMap(({ resource, traits: old }) => {
    const found = likeness(type, old, traits);
    return found ? { ...found, destroys: [resource], creates } : [];
  });
  const [best] = options.sort(byStrength);
  return best && { ...best, destroys: options.flatMap((it) => (byStrength(it, best) === 0 ? it.destroys : [])) };
}

function byStrength(one: Match, other: Match): number {
  return (
    other.names.length - one.names.length ||
    one.edits.length - other.edits.length ||
    one.destroys.length - other.destroys.length
  );
}

/** Creates that differ from each other can fit the same destroys equally well. */
function mergeCompetitors(options: readonly Match[]): Match[] {
  const competitors = groupBy(options, ({ names, edits, destroys }) =>
    [names.length, edits.length, ...destroys.map(({ address }) => address)].join(),
  );
  return [...competitors.values()].flatMap((group) =>
    group.slice(0, 1).map((first) => ({ ...first, creates: group.flatMap(({ creates }) => creates) })),
  );
}

function byAddress(option: Match): Match[] {
  const destroys = new Set(option.destroys);
  const creates = new Set(option.creates);
  if (destroys.size === 1 && creates.size === 1) return [option];
  const pairs: Match[] = [];
  for (const keptPart of KEPT_PARTS) {
    const keyOf = ({ change }: ChangedResource): string => keptPart(change.address);
    const olds = groupBy(destroys, keyOf);
    for (const [key, [create, twin]] of groupBy(creates, keyOf)) {
      const [old, oldTwin] = olds.get(key) ?? [];
      if (!old || !create || twin || oldTwin) continue;
      pairs.push({ ...option, destroys: [old], creates: [create] });
      destroys.delete(old);
      creates.delete(create);
    }
  }
  const isUndecided = destroys.size > 0 && creates.size > 0;
  return isUndecided ? [...pairs, { ...option, destroys: [...destroys], creates: [...creates] }] : pairs;
}
