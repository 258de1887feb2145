// `a[key]` and `a[*].b`.
import type { Index, Splat } from "../../syntax/syntax";
import { convert } from "../convert";
import {
  ANY_MEMBER,
  ERROR,
  type Evaluated,
  isError,
  makeTuple,
  makeUnknown,
  type Selector,
  UNKNOWN,
  withMarks,
  withOrigin,
} from "../evaluated";
import { itemsOf, manyLike, select, undecided } from "../members";
import { chosen } from "../origin";
import type { Scope } from "../scope";
import { ANY, listOf, NUMBER, partTypeAt, type Type } from "../types";

/** No identifier is spelled so. */
export const SPLAT_ITEM = "*";

export function evaluateIndex({ target, key }: Index, scope: Scope): Evaluated {
  return memberAt(scope.evaluate(target), scope.evaluate(key));
}

export function memberAt(whole: Evaluated, key: Evaluated): Evaluated {
  const { data } = "items" in whole.data ? convert(key, NUMBER) : key;
  if (data.kind === "unknown") return isError(whole) ? whole : undecided([select(whole, ANY_MEMBER)], [key]);
  if (data.kind === "string") return chosen(select(whole, data.value), { by: [key] });
  if (data.kind === "bool") return chosen(select(whole, String(data.value)), { by: [key] });
  if (data.kind !== "number") return ERROR;
  return chosen(select(whole, "entries" in whole.data ? data.digits : Number(data.digits)), { by: [key] });
}

export function evaluateSplat(expression: Splat, scope: Scope): Evaluated {
  const whole = scope.evaluate(expression.target);
  const { data } = whole;
  if (isError(whole)) return whole;
  const site = { expression, scope };
  const applied = (item: Evaluated): Evaluated => scope.with(SPLAT_ITEM, () => item).evaluate(expression.each);
  if (data.kind === "unknown" && !data.isObject) {
    const member = applied(select(whole, ANY_MEMBER));
    return withMarks(manyLike(member, { site, from: [member] }), whole.marks);
  }
  if (data.kind === "null" && ["list", "set", "tuple"].includes(data.type.kind)) return ERROR;
  const isTyped = data.kind === "list" || data.kind === "set";
  if (isTyped && data.items.length === 0 && isError(applied(someValueOf(data.element)))) return ERROR;
  // A single value counts as a list of one, and null as an empty one.
  const items = (itemsOf(whole) ?? (data.kind === "null" ? [] : [whole])).map(applied);
  const result =
    items.find(isError) ??
    withOrigin(withMarks(makeTuple(items), whole.marks), { kind: "derived", site, from: [whole] });
  return isTyped ? convert(result, listOf(ANY)) : result;
}

/** It stands in for the items of an empty list, whose type must have the parts that are selected. */
function someValueOf(type: Type): Evaluated {
  const part = (selector: Selector): Evaluated => {
    const inner = selector === ANY_MEMBER ? ANY : partTypeAt(type, selector);
    return inner ? someValueOf(inner) : ERROR;
  };
  return type.kind === "any" ? UNKNOWN : makeUnknown({ part });
}
