// Whether a diff is one value in two spellings, in a string or in each changed member of a collection.
import type { Path } from "../base/path";
import { isTag, orderMatters } from "../knowledge/attribute-roles";
import { normaliserFor } from "../knowledge/normalisers";
import { jsonLayout } from "../knowledge/normalisers/documents";
import type { Site } from "../knowledge/normalisers/normaliser";
import { isEmpty, isSame, stepsOfEither, testPair } from "../value/compare";
import { pairItems } from "../value/fit";
import { type ListValue, partOf, type Value } from "../value/value";
import type { AttributeDiff } from "./diff";
import type { Shapes } from "./shapes";

/** Past this, pairing a set's respelled members one by one would take too long, and no API respells so many. */
const MOST_RESPELLED = 100;

/** How two values are spelled differently. Undefined if they differ for real, and empty if they don't differ at all. */
type Differences = readonly string[] | undefined;

/** What the two spellings differ in. `isRespelled` says that the API is known to have made the other one. */
export function respellingOf(
  { resource, path, remote, planned }: AttributeDiff,
  isRespelled: boolean,
): string | undefined {
  const comparison = new Comparison(resource.shapes, isRespelled);
  if (remote.kind === "secret" || planned.kind === "secret") {
    const isRelaidOut = (one: Value, other: Value): boolean =>
      one.kind === "string" &&
      other.kind === "string" &&
      jsonLayout.isSame(one.value, other.value, comparison.siteOf(path));
    return isRespelled && testPair(remote, planned, isRelaidOut) ? jsonLayout.difference : undefined;
  }
  // The parts of an object each get a cause of their own, unless it is in a set.
  const holdsObjects = planned.kind === "list" && planned.items.some(({ kind }) => kind === "object");
  if (planned.kind === "object" || (holdsObjects && resource.shapes.at(path) !== "set")) return undefined;
  return comparison.between(remote, planned, path)?.[0];
}

class Comparison {
  constructor(
    private readonly shapes: Shapes,
    private readonly isRespelled: boolean,
  ) {}

  siteOf(path: Path): Site {
    const isUserData = isTag(path) || (path.length > 1 && this.shapes.at(path.slice(0, -1)) === "map");
    return { path, isRespelled: this.isRespelled, isUserData };
  }

  between(remote: Value, planned: Value, path: Path): Differences {
    if (isSame(remote, planned) || (isEmpty(remote) && isEmpty(planned) && !isTag(path))) return [];
    if (remote.kind === "string" && planned.kind === "string") {
      const normaliser = normaliserFor(remote.value, planned.value, this.siteOf(path));
      return normaliser && [normaliser.difference];
    }
    if (remote.kind === "object" && planned.kind === "object") return this.#partByPart(remote, planned, path);
    if (remote.kind !== "list" || planned.kind !== "list" || remote.items.length !== planned.items.length)
      return undefined;
    const mayBeSet = this.shapes.at(path) !== "list" && !orderMatters(path);
    return this.#partByPart(remote, planned, path) ?? (mayBeSet ? this.#inAnyOrder(remote, planned, path) : undefined);
  }

  #partByPart(remote: Value, planned: Value, path: Path): Differences {
    return inEach(stepsOfEither(remote, planned), (step) =>
      this.between(partOf(remote, step), partOf(planned, step), [...path, step]),
    );
  }

  #inAnyOrder(remote: ListValue, planned: ListValue, path: Path): Differences {
    const paired = pairItems(remote, planned, () => false);
    const pairedIndexes = new Set(paired);
    const unpaired = new Set(planned.items.filter((_, index) => !pairedIndexes.has(index)));
    if (unpaired.size === 0 || unpaired.size > MOST_RESPELLED) return undefined;
    const respelled = remote.items.filter((_, index) => paired[index] === -1);
    return inEach(respelled, (item) => {
      for (const candidate of unpaired) {
        const found = this.between(item, candidate, [...path, 0]);
        if (found && unpaired.delete(candidate)) return found;
      }
      return undefined;
    });
  }
}

function inEach<Item>(items: readonly Item[], differencesIn: (item: Item) => Differences): Differences {
  const all: string[] = [];
  for (const item of items) {
    const found = differencesIn(item);
    if (!found) return undefined;
    all.push(...found);
  }
  return all;
}
