// The functions on numbers.
import Big from "big.js";
import { compute, roughly } from "../arithmetic";
import { convert } from "../convert";
import { ERROR, type Evaluated, isError, makeNumber, makeSequence, UNKNOWN, UNTRACED, withMarks } from "../evaluated";
import { itemsOf } from "../members";
import { compareNumbers, parseNumber } from "../numbers";
import { chosen } from "../origin";
import type { Site } from "../scope";
import { ANY, NUMBER } from "../types";
import { type Definition, digitsOf, integerOf, isNull, type Library } from "./definition";

/** Terraform fails for a longer range. */
const LONGEST_RANGE = 1024;
const STEPS_PER_NUMBER = 8;
/** Far more than the error of a double, as a share of the number. */
const DOUBT = 1e-12;
const NUMERALS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LONGEST_NUMERAL = 512;

export const NUMERIC: Library = {
  min: extreme(-1),
  max: extreme(1),
  abs: { parameters: [NUMBER], apply: ([number]) => makeNumber(digitsOf(number).replace("-", "")) },
  signum: {
    parameters: [NUMBER],
    isPartial: true,
    apply: ([number]) =>
      integerOf(number) === undefined ? UNKNOWN : makeNumber(compareNumbers(digitsOf(number), "0")),
  },
  ceil: rounding(1),
  floor: rounding(-1),
  pow: { parameters: [NUMBER, NUMBER], apply: power },
  log: { parameters: [NUMBER, NUMBER], apply: logarithm },
  sum: { parameters: [ANY], apply: sum },
  range: { parameters: [NUMBER], rest: NUMBER, apply: range },
  parseint: { parameters: [ANY, NUMBER], apply: parseInteger },
};

function extreme(direction: 1 | -1): Definition {
  return {
    parameters: [NUMBER],
    rest: NUMBER,
    isPartial: true,
    apply(numbers) {
      const best = numbers.reduce((one, other) =>
        compareNumbers(digitsOf(other), digitsOf(one)) === direction ? other : one,
      );
      return chosen(best, { by: numbers.filter((number) => number !== best) });
    },
  };
}

/** It also rounds a number like `10 / 3`, whose last digits aren't known. */
function rounding(direction: 1 | -1): Definition {
  const round = direction > 0 ? Math.ceil : Math.floor;
  return {
    parameters: [NUMBER],
    needs: "nothing",
    apply([{ data, marks } = ERROR]) {
      if (data.kind === "number") {
        const number = new Big(data.digits);
        const rounded = number.round(0, number.s === direction ? Big.roundUp : Big.roundDown);
        return withMarks(makeNumber(rounded.eq(0) ? 0 : rounded.toFixed()), marks);
      }
      const near = data.kind === "unknown" ? (data.near ?? NaN) : NaN;
      const isSure = round(near * (1 - DOUBT)) === round(near * (1 + DOUBT));
      return isSure ? withMarks(makeNumber(round(near)), marks) : UNKNOWN;
    },
  };
}

/** Terraform works this out in doubles, whose rounding differs from one processor to the next. */
function power(args: readonly Evaluated[]): Evaluated {
  const [base = NaN, exponent = NaN] = args.map((argument) => Number(digitsOf(argument)));
  const result = base ** exponent;
  const isWhole = args.every((argument) => integerOf(argument) !== undefined) && exponent >= 0;
  return isWhole && Math.abs(result) <= Number.MAX_SAFE_INTEGER
    ? makeNumber(String(BigInt(base) ** BigInt(exponent)))
    : roughly(Math.abs(exponent) < 100 ? result : undefined);
}

/** Exact only for the powers of two that subnets are sized with. */
function logarithm(args: readonly Evaluated[]): Evaluated {
  const [number, base] = args.map(integerOf);
  if (number === undefined || base === undefined || number < 1 || base < 2) return UNKNOWN;
  const result = Math.log(number) / Math.log(base);
  return base === 2 && 2 ** Math.round(result) === number && Number.isInteger(result)
    ? makeNumber(result)
    : roughly(result);
}

function sum([collection = ERROR]: readonly Evaluated[], { scope }: Site): Evaluated {
  const numbers = itemsOf(collection)?.map((item) => convert(item, NUMBER)) ?? [];
  if (numbers.length === 0 || numbers.some((number) => isError(number) || isNull(number))) return ERROR;
  return numbers.reduce((total, number) => compute("+", total, number, scope.budget));
}

function range(args: readonly Evaluated[], { scope }: Site): Evaluated {
  const [start = ERROR, end, given, extra] = args.length === 1 ? [makeNumber(0), ...args] : args;
  const direction = compareNumbers(digitsOf(end), digitsOf(start));
  const step = given ?? makeNumber(direction || 1);
  const sign = compareNumbers(digitsOf(step), "0");
  if (extra || (direction !== 0 && sign !== direction)) return ERROR;
  if (sign === 0) return UNKNOWN;
  const numbers: Evaluated[] = [];
  for (let at = start; compareNumbers(digitsOf(end), digitsOf(at)) === sign;) {
    if (numbers.length === LONGEST_RANGE) return ERROR;
    if (!scope.budget.afford(STEPS_PER_NUMBER)) return UNTRACED;
    numbers.push(makeNumber(digitsOf(at)));
    at = compute("+", at, step, scope.budget);
    if (at.data.kind !== "number") return at.origin.kind === "untraced" ? at : UNKNOWN;
  }
  return makeSequence("list", numbers, NUMBER);
}

/** Up to base 36, case doesn't matter. */
function parseInteger([{ data } = ERROR, radix]: readonly Evaluated[]): Evaluated {
  const base = integerOf(radix);
  if (data.kind !== "string" || base === undefined || base < 2 || base > NUMERALS.length) return ERROR;
  const numeral = /^[+-]?([a-zA-Z\d]+)$/.exec(data.value)?.[1];
  if (numeral === undefined) return ERROR;
  if (numeral.length > LONGEST_NUMERAL) return UNKNOWN;
  const places = Array.from(base <= 36 ? numeral.toLowerCase() : numeral, (character) => NUMERALS.indexOf(character));
  if (places.some((place) => place >= base)) return ERROR;
  const magnitude = places.reduce((total, place) => total * BigInt(base) + BigInt(place), 0n);
  const digits = parseNumber(String(data.value.startsWith("-") ? -magnitude : magnitude));
  return digits === undefined ? UNKNOWN : makeNumber(digits);
}
