// Whether a diff is one value in two spellings, in a string or in each changed member of a collection.
import type { Path } from "../base/path";
import type { Words } from "../base/text";
import { isTag, orderMatters } from "../facts/attribute-roles";
import { normaliserFor } from "../facts/normalisers";
import { jsonLayout } from "../facts/normalisers/documents";
import type { Site } from "../facts/normalisers/normaliser";
import { isEmpty, isSame, stepsOfEither, testPair } from "../value/compare";
import { pairItems } from "../value/fit";
import { type ListValue, partOf, type Value } from "../value/value";
import type { ChangedResource } from "./changed-resource";
import type { AttributeDiff } from "./diff";
import { factsAt, isUnordered, isVerbatim } from "./facts";

/** Past this, pairing a set's normalised members one by one would take too long, and no API normalises so many. */
const MOST_NORMALISED = 100;

export interface Equivalence {
  /** Ends the sentence "They differ only in …". */
  readonly difference: Words;
  /** The schema or a sourced fact says that it has no meaning here. Otherwise only names and shapes suggest so. */
  readonly isProviderFact: boolean;
}

/** How two values are spelled differently. Undefined if they differ for real, and empty if they don't differ at all. */
type Differences = readonly Equivalence[] | undefined;

export const EMPTINESS: Equivalence = { difference: "null against empty", isProviderFact: false };
const ORDER: Equivalence = { difference: "order", isProviderFact: false };

/** What the two spellings differ in. `isRespelled` says that the code's was applied, and came back as the other. */
export function equivalenceOf(
  { resource, path, remote, planned }: AttributeDiff,
  isNormalised: boolean,
): Equivalence | undefined {
  const comparison = new Comparison(resource, isNormalised);
  if (remote.kind === "secret" || planned.kind === "secret") {
    const isRelaidOut = (one: Value, other: Value): boolean =>
      one.kind === "string" &&
      other.kind === "string" &&
      jsonLayout.isSame(one.value, other.value, comparison.siteOf(path));
    const isOne = isNormalised && !isVerbatim(resource, path) && testPair(remote, planned, isRelaidOut);
    return isOne ? { difference: jsonLayout.difference, isProviderFact: false } : undefined;
  }
  // The parts of an object each get a cause of their own, unless it is in a set.
  const holdsObjects = planned.kind === "list" && planned.items.some(({ kind }) => kind === "object");
  if (planned.kind === "object" || (holdsObjects && resource.shapes.at(path) !== "set")) return undefined;
  const all = comparison.between(remote, planned, path) ?? [];
  const first = all.find((one) => one !== EMPTINESS && one !== ORDER);
  return first && { ...first, isProviderFact: all.every(({ isProviderFact }) => isProviderFact) };
}

class Comparison {
  constructor(
    private readonly resource: ChangedResource,
    private readonly isNormalised: boolean,
  ) {}

  siteOf(path: Path): Site {
    const isUserData = isTag(path) || (path.length > 1 && this.resource.shapes.at(path.slice(0, -1)) === "map");
    return { path, isNormalised: this.isNormalised, isUserData };
  }

  between(remote: Value, planned: Value, path: Path): Differences {
    if (isSame(remote, planned)) return [];
    if (isEmpty(remote) && isEmpty(planned) && !isTag(path)) return [EMPTINESS];
    if (remote.kind === "string" && planned.kind === "string")
      return this.#betweenTexts(remote.value, planned.value, path);
    if (remote.kind === "object" && planned.kind === "object") return this.#partByPart(remote, planned, path);
    if (remote.kind !== "list" || planned.kind !== "list" || remote.items.length !== planned.items.length)
      return undefined;
    const mayBeSet = this.resource.shapes.at(path) !== "list" && !orderMatters(path);
    return this.#partByPart(remote, planned, path) ?? (mayBeSet ? this.#inAnyOrder(remote, planned, path) : undefined);
  }

  #betweenTexts(remote: string, planned: string, path: Path): Differences {
    const site = this.siteOf(path);
    const spellings = site.isUserData ? [] : factsAt(this.resource, path).flatMap((fact) => fact.spellings ?? []);
    const known = spellings.find((spelling) => spelling.isSame(remote, planned, site));
    const normaliser = normaliserFor(remote, planned, site) ?? known;
    if (!normaliser || isVerbatim(this.resource, path)) return undefined;
    return [{ difference: normaliser.difference, isProviderFact: known !== undefined }];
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
    if (unpaired.size === 0 || unpaired.size > MOST_NORMALISED) return undefined;
    const normalised = remote.items.filter((_, index) => paired[index] === -1);
    const differences = inEach(normalised, (item) => {
      for (const candidate of unpaired) {
        const found = this.between(item, candidate, [...path, 0]);
        if (found && unpaired.delete(candidate)) return found;
      }
      return undefined;
    });
    const isSet = this.resource.shapes.schemaAt(path)?.shape === "set" || isUnordered(this.resource, path);
    return differences && !isSet ? [...differences, ORDER] : differences;
  }
}

function inEach<Item>(items: readonly Item[], differencesIn: (item: Item) => Differences): Differences {
  const all: Equivalence[] = [];
  for (const item of items) {
    const found = differencesIn(item);
    if (!found) return undefined;
    all.push(...found);
  }
  return all;
}
