// What a function says about itself, and the helpers that its body reads its arguments with.
import type { Call } from "../../hcl/syntax";
import type { Evaluated } from "../evaluated";
import type { Site } from "../scope";
import type { Type } from "../types";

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
