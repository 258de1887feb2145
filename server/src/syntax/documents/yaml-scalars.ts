// What `yamldecode` takes a scalar without quotes for. Its rules lie between those of YAML 1.1 and 1.2.
import Big from "big.js";

export interface Resolved {
  readonly kind: "null" | "bool" | "number" | "string";
  /** As HCL spells it, or a string's value. */
  readonly text: string;
}

/** Each word for true, with its opposite. */
export const SWITCHES: readonly (readonly [on: string, off: string])[] = [
  ["true", "false"],
  ["True", "False"],
  ["TRUE", "FALSE"],
  ["yes", "no"],
  ["Yes", "No"],
  ["YES", "NO"],
  ["on", "off"],
  ["On", "Off"],
  ["ON", "OFF"],
  ["y", "n"],
  ["Y", "N"],
];

const NULLS = new Set(["", "~", "null", "Null", "NULL"]);
/** A leading zero doesn't make it octal. */
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;
const OTHER_BASE = /^0(?:o[0-7]+|x[\da-fA-F]+)$/;
const NOT_FINITE = /^[+-]?\.(?:inf|nan)$/i;
const STARTS_WITH_DATE = /^\d{4}-\d\d?-\d\d?(?:$|[Tt ]+\d)/;
const UTC_TIME = /^(\d{4}-\d\d-\d\d)(?:[Tt](\d\d:\d\d:\d\d)Z| (\d\d:\d\d:\d\d))?$/;
/** Terraform rounds a number that has more digits than this. */
const MOST_DIGITS = 150;

/** Undefined where it isn't sure. */
export function resolve(source: string): Resolved | undefined {
  if (NULLS.has(source)) return { kind: "null", text: "null" };
  const words = SWITCHES.find((pair) => pair.includes(source));
  if (words) return { kind: "bool", text: String(words[0] === source) };
  if (DECIMAL.test(source)) return decimal(source);
  if (OTHER_BASE.test(source))
    return BigInt(source) < 2n ** 63n ? { kind: "number", text: String(BigInt(source)) } : undefined;
  if (STARTS_WITH_DATE.test(source)) return timestamp(source);
  return NOT_FINITE.test(source) ? undefined : { kind: "string", text: source };
}

export function readsAsItself(source: string): boolean {
  const resolved = resolve(source);
  return resolved?.kind === "string" && resolved.text === source;
}

function decimal(source: string): Resolved | undefined {
  const number = new Big(source.replace(/^\+/, ""));
  const isMinusZero = number.eq(0) && source.startsWith("-");
  const isExact = number.c.length <= MOST_DIGITS && Math.abs(number.e) <= MOST_DIGITS;
  return isExact && !isMinusZero ? { kind: "number", text: number.toFixed() } : undefined;
}

/** A date becomes text in the form of RFC 3339, so `2012-10-17` gains a time. */
function timestamp(source: string): Resolved | undefined {
  const [, date, zoned, time = zoned ?? "00:00:00"] = UTC_TIME.exec(source) ?? [];
  const text = `${date ?? ""}T${time}Z`;
  const instant = new Date(text);
  const exists = !Number.isNaN(instant.getTime()) && instant.toISOString() === text.replace("Z", ".000Z");
  return exists ? { kind: "string", text } : undefined;
}
