// Between the evaluator's values and those of a plan, which have no types and no origins.
import { oncePer } from "../base/query";
import { Secret } from "../value/secret";
import { HIDDEN, listValue, NULL as PLAIN_NULL, objectValue, type Value } from "../value/value";
import {
  type Evaluated,
  fresh,
  makeNumber,
  makeObject,
  makeTuple,
  type Mapping,
  NULL,
  SENSITIVE,
  type Sequence,
  UNKNOWN,
  withMarks,
} from "./evaluated";
import { parseNumber } from "./numbers";
import { compareText } from "./order";

/** Each part that the code doesn't decide is hidden, and each that is marked sensitive is wrapped. */
export function toValue({ data, marks }: Evaluated): Value {
  if (data.kind === "unknown" || data.kind === "error") return HIDDEN;
  if (data.kind === "null") return PLAIN_NULL;
  const value = "size" in data ? collectionOf(data) : data;
  return marks & SENSITIVE ? new Secret(value) : value;
}

const collectionOf = oncePer((data: Sequence | Mapping): Value => {
  if ("items" in data) return listValue(data.items.map(toValue));
  const entries = [...data.entries].sort(([one], [other]) => compareText(one, other));
  return objectValue(entries.map(([key, member]) => [key, toValue(member)]));
});

/** A secret stays closed, so nothing that is worked out from it can give it away. */
export function fromValue(value: Value): Evaluated {
  switch (value.kind) {
    case "null":
      return NULL;
    case "bool":
    case "string":
      return fresh(value);
    case "number":
      return makeNumber(parseNumber(value.digits) ?? value.digits);
    case "list":
      return makeTuple(value.items.map(fromValue));
    case "object":
      return makeObject(new Map([...value.entries].map(([key, member]) => [key, fromValue(member)])));
    case "secret":
      return withMarks(UNKNOWN, SENSITIVE);
    default:
      return UNKNOWN;
  }
}
