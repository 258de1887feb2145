import type { Call } from "../../syntax/syntax";
import { convert } from "../convert";
import { ERROR, type Evaluated } from "../evaluated";
import type { Site } from "../scope";
import { typeConstraint } from "../type-constraints";
import { ANY, BOOL, listOf, mapOf, NUMBER, setOf, STRING, type Type } from "../types";
import type { Definition, Library } from "./definition";

export const CONVERSIONS: Library = {
  tostring: to(STRING),
  tonumber: to(NUMBER),
  tobool: to(BOOL),
  tolist: to(listOf(ANY)),
  toset: to(setOf(ANY)),
  tomap: to(mapOf(ANY)),
};

function to(type: Type): Definition {
  return { parameters: [ANY], takesNull: true, needs: "nothing", apply: ([value = ERROR]) => convert(value, type) };
}

/** Its second argument is a type, written as in a variable. */
export function evaluateConvert({ expression, scope }: Site<Call>): Evaluated {
  const [value, type, extra] = expression.arguments;
  return value && type && !extra ? convert(scope.evaluate(value), typeConstraint(type, scope)) : ERROR;
}
