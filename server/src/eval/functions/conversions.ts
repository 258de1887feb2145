import { convert } from "../convert";
import { ERROR } from "../evaluated";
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
