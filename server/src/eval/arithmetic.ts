// Arithmetic on values.
import type { Budget } from "./budget";
import { type Evaluated, makeNumber, makeUnknown, UNKNOWN, UNTRACED } from "./evaluated";
import { calculate, FEWEST_BITS, WRITTEN_BITS } from "./numbers";

const ESTIMATES: Partial<Record<string, (one: number, other: number) => number>> = {
  "*": (one, other) => one * other,
  "/": (one, other) => one / other,
};
/** What it takes to check a result against Terraform's rounding. */
const STEPS_FOR_FRACTION = 100;

/** Both operands were converted to numbers. */
export function compute(operator: string, left: Evaluated, right: Evaluated, budget: Budget): Evaluated {
  if (left.data.kind !== "number" || right.data.kind !== "number") return UNKNOWN;
  const [one, other] = [left.data.digits, right.data.digits];
  const isSimple = operator !== "/" && one.length + other.length < 15 && !`${one}${other}`.includes(".");
  if (!budget.afford(isSimple ? 1 : STEPS_FOR_FRACTION)) return UNTRACED;
  const isWritten = left.origin.kind === "literal" || right.origin.kind === "literal";
  const digits = calculate(operator, one, other, isWritten ? WRITTEN_BITS : FEWEST_BITS);
  return digits === undefined ? roughly(ESTIMATES[operator]?.(Number(one), Number(other))) : makeNumber(digits);
}

/** A number whose last digits are in doubt. */
export function roughly(near: number | undefined): Evaluated {
  return Number.isFinite(near) ? makeUnknown({ near }) : UNKNOWN;
}
