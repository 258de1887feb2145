// Exact decimals, as their digits.
import Big from "big.js";

const PLAIN = /^(?:0|-?[1-9]\d*)$/;
const WRITTEN = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?$/i;
/** Terraform keeps 512 bits, and rounds what has more digits than this. */
const MOST_DIGITS = 150;

/** Undefined for text that is no number. */
export function parseNumber(text: string): string | undefined {
  if (PLAIN.test(text)) return text;
  return WRITTEN.test(text) ? digitsOf(new Big(text.replace(/^\+/, ""))) : undefined;
}

export function compareNumbers(one: string, other: string): number {
  return new Big(one).cmp(other);
}

/** Undefined where the result isn't exact. */
export function calculate(operator: string, left: string, right: string): string | undefined {
  const [one, other] = [new Big(left), new Big(right)];
  const result = apply(operator, one, other);
  return result && result.c.length <= MOST_DIGITS && Math.abs(result.e) <= MOST_DIGITS ? digitsOf(result) : undefined;
}

function apply(operator: string, one: Big, other: Big): Big | undefined {
  if (operator === "+") return one.plus(other);
  if (operator === "-") return one.minus(other);
  if (operator === "*") return one.times(other);
  if (other.eq(0)) return undefined;
  if (operator === "%") return one.mod(other);
  const quotient = one.div(other);
  return quotient.times(other).eq(one) ? quotient : undefined;
}

function digitsOf(number: Big): string {
  return number.eq(0) ? "0" : number.toFixed();
}
