// Paths compared by their names alone, since a set has one order in the code and another in a plan.
import { dottedNames, type Path } from "../../base/path";

export function isWithin(path: Path, outer: Path): boolean {
  return outer.length === 0 || `${dottedNames(path)}.`.startsWith(`${dottedNames(outer)}.`);
}

export function touches(one: Path, other: Path): boolean {
  return isWithin(one, other) || isWithin(other, one);
}
