// Exact decimals, as their digits. Terraform's numbers are binary fractions, so a result counts only where both agree.
import Big from "big.js";
import { type Fraction, fractionOf, isSameFraction, operate, roundToBits } from "./fractions";

const PLAIN = /^(?:0|-?[1-9]\d{0,99})$/;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?$/i;
const ANY_NUMBER = /^[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eEpP][+-]?\d+)?|[Ii]nf)$/;
/** Terraform rounds what has many more digits than this. */
const MOST_DIGITS = 100;

/** The bits of a number that was written out. A result has as many as its more precise operand. */
export const WRITTEN_BITS = 512;
/** The fewest bits that a function's result has. */
export const FEWEST_BITS = 53;

/** Undefined for text that is no number, or one with no exact digits. */
export function parseNumber(text: string): string | undefined {
  if (PLAIN.test(text)) return text;
  return DECIMAL.test(text) ? digitsOf(new Big(text.replace(/^\+/, ""))) : undefined;
}

/** Whether Terraform reads it as a number, even if that is infinite, or has to be rounded. */
export function isNumeral(text: string): boolean {
  return ANY_NUMBER.test(text);
}

export function compareNumbers(one: string, other: string): number {
  return isSmallInteger(one) && isSmallInteger(other)
    ? Math.sign(Number(one) - Number(other))
    : new Big(one).cmp(other);
}

/** Undefined where Terraform, working with so many bits, may not give the exact result. */
export function calculate(operator: string, left: string, right: string, bits = WRITTEN_BITS): string | undefined {
  const result = apply(operator, new Big(left), new Big(right));
  const digits = result && digitsOf(result);
  if (digits === undefined) return undefined;
  if ([left, right, digits].every(isSmallInteger)) return digits;
  const stored = (number: string): Fraction => roundToBits(fractionOf(number), WRITTEN_BITS);
  // Terraform takes a remainder in several steps, and rounds after each.
  if (operator === "%") return undefined;
  const binary = roundToBits(operate(operator, stored(left), stored(right)), bits);
  return isSameFraction(binary, stored(digits)) ? digits : undefined;
}

function isSmallInteger(digits: string): boolean {
  return digits.length <= 15 && !digits.includes(".");
}

function apply(operator: string, one: Big, other: Big): Big | undefined {
  if (operator === "+") return one.plus(other);
  if (operator === "-") return one.minus(other);
  if (operator === "*") return one.times(other);
  if (other.eq(0)) return undefined;
  // A remainder of nothing has no sign.
  if (operator === "%") return one.mod(other).plus(0);
  const quotient = one.div(other);
  return quotient.times(other).eq(one) ? quotient : undefined;
}

/** Undefined for minus zero too, which Terraform prints with its sign. */
function digitsOf(number: Big): string | undefined {
  if (number.eq(0)) return number.s < 0 ? undefined : "0";
  return number.c.length <= MOST_DIGITS && Math.abs(number.e) <= MOST_DIGITS ? number.toFixed() : undefined;
}
