// One block of a plan's `configuration`, into the model.
import { Secret } from "../../value/secret";
import type { RecordedBody, RecordedExpression } from "../model";
import { toValue } from "./masks";
import { field, isRecord, itemsOf, membersOf } from "./plain";

/** Where the JSON keeps an argument that stands apart from the block's `expressions`. */
const EXPRESSIONS = Object.entries({ count: "count_expression", for_each: "for_each_expression", value: "expression" });
const CONSTANTS = Object.entries({ default: "default", source: "source", version: "version_constraint" });

/** A resource, a module call, a variable or an output. */
export function toRecordedBlock(block: unknown): RecordedBody {
  const body = toBody(field(block, "expressions"));
  for (const [name, key] of EXPRESSIONS) {
    if (field(block, key) !== undefined) body.set(name, toExpression(field(block, key)));
  }
  for (const [name, key] of CONSTANTS) {
    if (field(block, key) !== undefined) body.set(name, toExpression({ constant_value: field(block, key) }));
  }
  return body;
}

function toBody(plain: unknown): Map<string, RecordedExpression | RecordedBody[]> {
  return new Map(membersOf(plain).map(([name, part]) => [name, toPart(part)]));
}

function toPart(plain: unknown): RecordedExpression | RecordedBody[] {
  if (Array.isArray(plain)) return plain.map(toBody);
  // A block that can appear once is written as its body alone.
  const isBody = isRecord(plain) && Object.keys(plain).some((key) => key !== "constant_value" && key !== "references");
  return isBody ? [toBody(plain)] : toExpression(plain);
}

function toExpression(plain: unknown): RecordedExpression {
  const constant = field(plain, "constant_value");
  const references = itemsOf(field(plain, "references")).filter((item) => typeof item === "string");
  return { constant: constant === undefined ? undefined : new Secret(toValue(constant)), references };
}
