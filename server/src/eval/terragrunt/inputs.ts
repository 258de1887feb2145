// What a unit's `inputs` give to one variable. Terragrunt hands each over as the text of a `TF_VAR_` variable.
import { argumentOf, type Declaration } from "../../modules/module";
import { textOf } from "../../syntax/query";
import { HIDDEN, partOf, type Value } from "../../value/value";
import { convert } from "../convert";
import { type Evaluated, isKnown, makeMapping, makeSequence, withData, withMarks } from "../evaluated";
import { input, select, unknownFrom } from "../members";
import { via } from "../origin";
import { fromValue } from "../plain";
import { STRING } from "../types";
import { nameOfVariable } from "../variable-files";
import type { Configuration } from "./configuration";

/** An error where there is no such input. */
export function inputFor(variable: Declaration, unit: Configuration): Evaluated {
  const value = select(unit.inputs(), nameOfVariable(variable));
  const { kind } = value.data;
  if (kind === "error") return via({ kind: "assignment", file: unit.file, span: { start: 0, end: 0 } }, value);
  if (kind === "null" || kind === "unknown") return value;
  const type = argumentOf(variable.sections, "type");
  // Terraform takes the text as it is for a variable with no type or a primitive one, and else parses it.
  const isParsed = type && !/^"?(string|number|bool)"?$/.test(textOf(type.file, type.attribute.value));
  if (isParsed ? kind === "string" : "size" in value.data) return unknownFrom({ from: [value] });
  return isParsed ? value : convert(value, STRING);
}

/** The parts that come from a `dependency`, the environment or a program are as the plan records them. */
export function withPlannedParts(value: Evaluated, planned: Value = HIDDEN, name: string): Evaluated {
  const { data, marks, route } = value;
  if (isKnown(value) || planned.kind === "hidden") return value;
  const filled = (member: Evaluated, step: string | number): Evaluated =>
    withPlannedParts(member, partOf(planned, step), `${name}.${step}`);
  if ("items" in data) return withData(value, makeSequence(data.kind, data.items.map(filled), data.element));
  if (!("entries" in data)) return { ...withMarks(input(fromValue(planned), name), marks), route };
  const entries = [...data.entries].map(([key, member]) => [key, filled(member, key)] as const);
  return withData(value, makeMapping(data.kind, new Map(entries), data.element));
}
