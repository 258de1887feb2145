// The verbs of `format` that print a number.
import Big from "big.js";
import { ERROR, type Evaluated, UNKNOWN } from "../evaluated";
import { generalForm, withLongExponent } from "../go-text";

/** Such as `%-8.2f`. */
export interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision?: number;
}

const RADIXES: Partial<Record<string, number>> = { b: 2, o: 8, d: 10, x: 16, X: 16 };
const PREFIXES: Partial<Record<string, string>> = { b: "0b", o: "0", x: "0x", X: "0X" };
const DEFAULT_PRECISION = 6;
/** Further on, the digits of Terraform's binary fraction may show. */
const MOST_PRECISION = 15;

/** Where there is no text to give, it gives the call's result. */
export function formatNumber(digits: string, verb: Verb): string | Evaluated {
  const { letter, flags, width, precision } = verb;
  const radix = RADIXES[letter];
  if (radix ? digits.includes(".") : !"eEfgG".includes(letter)) return ERROR;
  const magnitude = digits.replace("-", "");
  const body = radix ? integerForm(magnitude, radix, precision) : fractionForm(magnitude, verb);
  if (body === undefined) return UNKNOWN;
  const sign = digits.startsWith("-") ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const lead = sign + (flags.includes("#") ? (PREFIXES[letter] ?? "") : "");
  const cased = "XEG".includes(letter) ? body.toUpperCase() : body;
  const padsWithZeros = flags.includes("0") && !(radix && (flags.includes("-") || precision !== undefined));
  if (padsWithZeros) return lead + cased.padStart(width - lead.length, "0");
  return flags.includes("-") ? (lead + cased).padEnd(width) : (lead + cased).padStart(width);
}

function integerForm(magnitude: string, radix: number, precision: number | undefined): string | undefined {
  return magnitude === "0" && precision === 0
    ? undefined
    : BigInt(magnitude)
        .toString(radix)
        .padStart(precision ?? 0, "0");
}

function fractionForm(magnitude: string, { letter, precision }: Verb): string | undefined {
  if ("gG".includes(letter)) return precision === undefined ? generalForm(magnitude) : undefined;
  const [number, places] = [new Big(magnitude), precision ?? DEFAULT_PRECISION];
  if (places > MOST_PRECISION) return undefined;
  const kept = places + 1 + (letter === "f" ? number.e : 0);
  // Which way a half goes depends on the binary fraction that stands for it.
  if (number.c.length === kept + 1 && number.c.at(-1) === 5) return undefined;
  return letter === "f" ? number.toFixed(places) : withLongExponent(number.toExponential(places));
}
