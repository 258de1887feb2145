// What a function says about itself, and the helpers that its body reads its arguments with.
import type { Call } from "../../syntax/syntax";
import {
  ANY_MEMBER,
  CHARACTERS_PER_UNIT,
  ERROR,
  type Evaluated,
  makeSequence,
  makeString,
  marksInAny,
  SENSITIVE,
  UNKNOWN,
  withMarks,
} from "../evaluated";
import { select, undecided } from "../members";
import type { Site } from "../scope";
import { STRING, type Type } from "../types";

export type Library = Readonly<Record<string, Definition>>;

export interface Definition {
  /** Each argument is converted to its type first. */
  readonly parameters: readonly Type[];
  /** The type of any further arguments. */
  readonly rest?: Type;
  /** Otherwise a null argument is an error. */
  readonly takesNull?: boolean;
  /**
   * `values`, the default: it runs only if all is known, and its result gets every mark in its arguments.
   * `shapes`: it only counts or moves members, so those may be unknown, and keep their marks to themselves.
   * `nothing`: it runs on unknown arguments too, and sees to the marks itself.
   */
  readonly needs?: "values" | "shapes" | "nothing";
  /** Its result may hold nothing of an argument. */
  readonly isPartial?: boolean;
  /** For one that gives a collection: what each member is like, where too little is known to run it. */
  anyMember?(args: readonly Evaluated[], site: Site<Call>): Evaluated;
  /** Gives `ERROR` where Terraform fails, and `UNKNOWN` where it isn't sure what Terraform gives. */
  apply(args: readonly Evaluated[], site: Site<Call>): Evaluated;
}

/** For an argument that was converted to a string. */
export function textOf(argument: Evaluated | undefined): string {
  return argument?.data.kind === "string" ? argument.data.value : "";
}

/** For an argument that was converted to a number. Undefined for a fraction, and for one that a double would round. */
export function integerOf(argument: Evaluated | undefined): number | undefined {
  const digits = argument?.data.kind === "number" ? argument.data.digits : "";
  return /^-?\d{1,15}$/.test(digits) ? Number(digits) : undefined;
}

/** For an argument that was converted to a number. */
export function digitsOf(argument: Evaluated | undefined): string {
  return argument?.data.kind === "number" ? argument.data.digits : "0";
}

/** Where `integerOf` gave nothing: a fraction is an error, and what a huge number does is left open. */
export function notIntegers(...args: readonly (Evaluated | undefined)[]): Evaluated {
  return args.some((argument) => digitsOf(argument).includes(".")) ? ERROR : UNKNOWN;
}

/** A function of `count` strings. A string that it returns becomes a value. */
export function onText(count: number, compute: (...texts: string[]) => string | Evaluated): Definition {
  return {
    parameters: Array<Type>(count).fill(STRING),
    apply(args) {
      const result = compute(...args.map(textOf));
      return typeof result === "string" ? makeString(result) : result;
    },
  };
}

export function makeStrings(texts: readonly string[]): Evaluated {
  return makeSequence("list", texts.map(makeString), STRING);
}

export function affordsText({ scope }: Site, length: number): boolean {
  return scope.budget.afford(length / CHARACTERS_PER_UNIT);
}

export const isNull = ({ data }: Evaluated): boolean => data.kind === "null";
export const isOrdered = ({ data }: Evaluated): boolean => data.kind === "list" || data.kind === "tuple";

/** Any member of any of these collections. */
export function anyMemberOf(collections: readonly Evaluated[]): Evaluated {
  return undecided(collections.map((collection) => select(collection, ANY_MEMBER)));
}

export const anyMemberOfFirst = (args: readonly Evaluated[]): Evaluated => anyMemberOf(args.slice(0, 1));

/** Many of Terraform's functions mask all of their result for one sensitive member, even one that they leave out. */
export function maskedBy(args: readonly Evaluated[], result: Evaluated): Evaluated {
  return withMarks(result, marksInAny(args) & SENSITIVE);
}
