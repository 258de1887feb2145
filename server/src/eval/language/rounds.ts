// How `for`, `for_each` and `dynamic` go over a collection.
import type { Step } from "../../base/path";
import {
  ANY_MEMBER,
  type Evaluated,
  makeNumber,
  makeObject,
  makeString,
  UNKNOWN,
  withMarks,
  withOrigin,
} from "../evaluated";
import { entriesOf, input, itemsOf, select, unknownFrom } from "../members";

export interface Round {
  readonly key: Evaluated;
  readonly value: Evaluated;
}

/** Undefined for what is no known collection. */
export function roundsOf(collection: Evaluated): Round[] | undefined {
  const round = (key: Step, value: Evaluated): Round => ({ key: withMarks(keyValue(key), collection.marks), value });
  if (collection.data.kind === "set") return itemsOf(collection)?.map((value) => ({ key: value, value }));
  return (
    itemsOf(collection)?.map((value, index) => round(index, value)) ??
    entriesOf(collection)?.map(([key, value]) => round(key, value))
  );
}

/** Stands for each of a collection's rounds. */
export function anyRoundOf(collection: Evaluated): Round {
  const value = select(collection, ANY_MEMBER);
  return { key: collection.data.kind === "set" ? value : unknownKeyOf(collection), value };
}

function unknownKeyOf(collection: Evaluated): Evaluated {
  return collection.data.kind === "unknown" ? unknownFrom({ from: [], by: [collection] }) : input(UNKNOWN, "key");
}

export function keyValue(key: Step): Evaluated {
  return input(typeof key === "number" ? makeNumber(key) : makeString(key), "key");
}

/** `each`, or the iterator of a `dynamic` block. */
export function iteratorOf({ key, value }: Round): Evaluated {
  return withOrigin(makeObject(new Map(Object.entries({ key, value }))), { kind: "derived", from: [] });
}
