import { once } from "../../base/collections";
import type { Conditional } from "../../hcl/syntax";
import { convert } from "../convert";
import { ERROR, type Evaluated, isError, sizeOf, UNTRACED } from "../evaluated";
import { undecided } from "../members";
import { chosen } from "../origin";
import type { Scope } from "../scope";
import { BOOL, isSameType, typeOf, unify } from "../types";

export function evaluateConditional({ condition, whenTrue, whenFalse }: Conditional, scope: Scope): Evaluated {
  const test = convert(scope.evaluate(condition), BOOL);
  if (isError(test)) return test;
  if (test.data.kind === "unknown") return undecided([scope.evaluate(whenTrue), scope.evaluate(whenFalse)], [test]);
  if (test.data.kind !== "bool") return ERROR;
  const [taken, left] = test.data.value ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  const value = scope.evaluate(taken);
  const other = once(() => scope.evaluate(left));
  return chosen(inCommonType(value, other, scope), { by: [test], others: () => [other()] });
}

/** Both branches have one type. No other type takes in a string, so then the other branch need not be evaluated. */
function inCommonType(value: Evaluated, other: () => Evaluated, { budget }: Scope): Evaluated {
  if (["string", "null", "unknown", "error"].includes(value.data.kind)) return value;
  const [own, others] = [typeOf(value), typeOf(other())];
  if (others.kind === "any") return value;
  if (!budget.afford(sizeOf(value) + sizeOf(other()))) return UNTRACED;
  const common = unify([own, others]);
  if (!common) return undecided([value]);
  return isSameType(common, own) ? value : convert(value, common);
}
