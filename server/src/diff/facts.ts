import type { Path } from "../base/path";
import { valueIn } from "../eval/evaluate";
import { type ValueFact, valueFactsOn } from "../facts/value-facts";
import { asString, partOf } from "../value/value";
import type { ChangedResource } from "./changed-resource";

/** What is known about the value at a path of this resource. */
export function factsAt({ type, change, block }: ChangedResource, path: Path): ValueFact[] {
  // Text leaves out what stays as it is.
  const sibling = (name: string): string | undefined =>
    asString(partOf(change.planned, name)) ?? (block && asString(valueIn(block, [name])));
  return valueFactsOn(type, path, sibling);
}

export function isUnordered(resource: ChangedResource, path: Path): boolean {
  return factsAt(resource, path).some((fact) => fact.isUnordered);
}

export function isVerbatim(resource: ChangedResource, path: Path): boolean {
  return factsAt(resource, path).some((fact) => fact.isVerbatim);
}

export function isComparedAsJson(resource: ChangedResource, path: Path): boolean {
  return factsAt(resource, path).some((fact) => fact.isComparedAsJson);
}
