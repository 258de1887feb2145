import { isError } from "../../eval/evaluated";
import { itemsOf, select } from "../../eval/members";
import { toValue } from "../../eval/plain";
import { agrees } from "../../value/agree";
import { isEmpty } from "../../value/compare";
import { NULL } from "../../value/value";
import type { Goal } from "./rewrites";

/** Where both have the same members, those that differ. */
export function changedMembers({ value, wanted }: Goal): Goal[] {
  const differs = (goal: Goal): boolean => !agrees(toValue(goal.value), goal.wanted);
  if (wanted.kind === "object" && "entries" in value.data) {
    const goals = [...wanted.entries].map(([key, part]) => ({ value: select(value, key), wanted: part }));
    return goals.filter((goal) => differs(goal) && !(isError(goal.value) && isEmpty(goal.wanted)));
  }
  const items = itemsOf(value);
  if (wanted.kind !== "list" || items?.length !== wanted.items.length) return [];
  const gone = items.filter((item) => !wanted.items.some((part) => agrees(toValue(item), part)));
  const added = wanted.items.filter((part) => !items.some((item) => agrees(toValue(item), part)));
  return gone.length === added.length ? gone.map((item, index) => ({ value: item, wanted: added[index] ?? NULL })) : [];
}
