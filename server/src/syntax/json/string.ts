import type { Span } from "../../base/position";
import { parseEnclosed, parseExpression } from "../native/expression";
import { Scanner } from "../native/scanner";
import { parseBareTemplate } from "../native/template";
import type { Expression, ParseError } from "../syntax";
import type { Reading } from "./shapes";

export interface JsonString extends Span {
  readonly value: string;
  /** How many nodes enclose it. */
  readonly depth: number;
}

/** Reads the native syntax inside a JSON string. Spans count in the file's text, escapes and all. */
export function parseString(text: string, string: JsonString, reading: Reading, errors: ParseError[]): Expression {
  const { start, end, value } = string;
  const literal: Expression = { kind: "string", start, end, form: "quoted", value };
  if (reading === "literal" || (reading === "template" && !/[$%]\{/.test(value))) return literal;
  const scanner = new Scanner(value, 0);
  scanner.depth = scanner.deepest = string.depth;
  const parsed = reading === "template" ? parseBareTemplate(scanner, parseExpression) : parseEnclosed(scanner, "");
  // Such as the "*" or the "${a.b}" of Terraform 0.11.
  if (reading === "expression" && (scanner.errors.length > 0 || scanner.peek() !== "")) {
    return parseString(text, string, "template", errors);
  }
  relocate([parsed, scanner.errors], offsetsOf(text, string));
  for (const error of scanner.errors) errors.push(error);
  return reading === "template" ? { ...parsed, start, end } : parsed;
}

/** For each offset in the string's value, the offset in the file. */
function offsetsOf(text: string, { start, end, value }: JsonString): number[] {
  const offsets: number[] = [];
  for (let at = start + 1; offsets.length <= value.length;) {
    offsets.push(Math.min(at, end));
    if (text[at] !== "\\") at++;
    else at += text[at + 1] === "u" ? 6 : 2;
  }
  return offsets;
}

function relocate(node: object, offsets: readonly number[]): void {
  const fields = node as Record<string, unknown>;
  for (const [key, field] of Object.entries(fields)) {
    if (typeof field === "number") fields[key] = offsets[field];
    else if (typeof field === "object" && field !== null) relocate(field, offsets);
  }
}
