import { isEmpty, isOpaque } from "./compare";
import { reveal } from "./secret";
import { asString, partOf, type Value } from "./value";

export type Order = "in order" | "any order";

/**
 * True when a value that the code writes can be the one that a plan shows. Terraform converts between primitives and
 * providers add attributes on the way, so those don't count. A part that isn't decided never agrees.
 */
export function agrees(written: Value, shown: Value, order: Order = "in order"): boolean {
  const code = reveal(written);
  const plan = reveal(shown);
  if (isOpaque(code) || isOpaque(plan)) return false;
  if (isEmpty(code)) return isEmpty(plan) || (code.kind === "object" && plan.kind === "object");
  if (code.kind === "object") {
    return plan.kind === "object" && [...code.entries].every(([key, part]) => agrees(part, partOf(plan, key), order));
  }
  if (code.kind !== "list") return asString(code) === asString(plan);
  if (plan.kind !== "list" || plan.items.length !== code.items.length) return false;
  if (code.items.every((item, index) => agrees(item, partOf(plan, index), order))) return true;
  if (order === "in order") return false;

  const unmatched = new Set(plan.items.keys());
  return code.items.every((item) => {
    for (const index of unmatched) if (agrees(item, partOf(plan, index), order)) return unmatched.delete(index);
    return false;
  });
}
