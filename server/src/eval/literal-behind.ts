// The one literal that gives a value, also through steps that can be undone.
import type { Place } from "../base/position";
import { placeOf } from "../hcl/query";
import type { Expression } from "../hcl/syntax";
import { DEEPEST, type Evaluated } from "./evaluated";
import type { Derived } from "./origin";

const UNDOABLE_CALLS = new Set([
  ...["base64decode", "base64encode", "jsondecode", "jsonencode", "urlencode", "yamldecode", "yamlencode"],
  ...["format", "join", "split"],
]);
const UNDOABLE_OPERATORS = new Set(["+", "-", "*", "/", "!"]);

export function literalBehind(value: Evaluated, depth = 0): Place | undefined {
  const { origin } = value;
  if (origin.kind === "literal") return placeOf(origin.scope.file, origin.expression);
  if (origin.kind !== "derived" || !origin.site || depth > DEEPEST) return undefined;
  const operand = canBeUndone(origin.site.expression) ? freeOperandOf(origin) : undefined;
  return operand && literalBehind(operand, depth + 1);
}

function canBeUndone(expression: Expression): boolean {
  if (expression.kind === "call") return UNDOABLE_CALLS.has(expression.name);
  return expression.kind === "operation" ? UNDOABLE_OPERATORS.has(expression.operator) : expression.kind === "template";
}

/** The only operand, or the only one that isn't a constant in the expression itself. */
function freeOperandOf({ from }: Derived): Evaluated | undefined {
  const isConstant = ({ data, origin, route }: Evaluated): boolean =>
    origin.kind === "literal" && !route && !("size" in data);
  const free = from.length === 1 ? from : from.filter((operand) => !isConstant(operand));
  return free.length === 1 ? free[0] : undefined;
}
