// The one literal that gives a value, also through steps that can be undone.
import type { Place } from "../base/position";
import { placeOf } from "../syntax/query";
import type { Expression } from "../syntax/syntax";
import { DEEPEST, type Evaluated } from "./evaluated";
import type { Derived } from "./origin";

const UNDOABLE_CALLS = new Set([
  ...["base64decode", "base64encode", "jsondecode", "jsonencode", "urlencode", "yamldecode", "yamlencode"],
  ...["format", "join", "split"],
  ...["chomp", "lower", "title", "trimprefix", "trimspace", "trimsuffix", "upper"],
]);
/** The other arguments only count off a part of the first. */
const CUTS_NETWORK = /^cidr(?:subnets?|host)$/;
const UNDOABLE_OPERATORS = new Set(["+", "-", "*", "/", "!"]);

export function literalBehind(value: Evaluated, depth = 0): Place | undefined {
  const { origin } = value;
  if (origin.kind === "literal") return placeOf(origin.scope.file, origin.expression);
  if (origin.kind !== "derived" || !origin.site || depth > DEEPEST) return undefined;
  const { expression, scope } = origin.site;
  const [network] = expression.kind === "call" && CUTS_NETWORK.test(expression.name) ? origin.from : [];
  if (network) return literalBehind(network, depth + 1);
  const operands = canBeUndone(expression) ? freeOperandsOf(origin) : decidingOperandsOf(expression, origin);
  // Where its holes are filled from outside the code, a template's text is all that is written.
  if (expression.kind === "template" && operands.length === 0) return placeOf(scope.file, expression);
  const [only, other] = operands;
  return only && !other ? literalBehind(only, depth + 1) : undefined;
}

function canBeUndone(expression: Expression): boolean {
  if (expression.kind === "call") return UNDOABLE_CALLS.has(expression.name);
  return expression.kind === "operation" ? UNDOABLE_OPERATORS.has(expression.operator) : expression.kind === "template";
}

/** The only operand, or those that are neither constants in the expression itself nor from outside the code. */
function freeOperandsOf({ from }: Derived): readonly Evaluated[] {
  const isConstant = ({ data, origin, route }: Evaluated): boolean =>
    origin.kind === "literal" && !route && !("size" in data);
  return from.length === 1 ? from : from.filter((operand) => !isConstant(operand) && !isFromOutside(operand));
}

/** An input, or a function of one alone, as `basename(path.cwd)` is. */
function isFromOutside({ origin }: Evaluated): boolean {
  const [only, other] = origin.kind === "derived" ? origin.from : [];
  return origin.kind === "input" || (only?.origin.kind === "input" && !other);
}

/** The first false operand of an `&&` gives its result, whatever the other is. So does the first true one of an `||`. */
function decidingOperandsOf(expression: Expression, { from }: Derived): readonly Evaluated[] {
  const operator = expression.kind === "operation" ? expression.operator : undefined;
  if (operator !== "&&" && operator !== "||") return [];
  return from.filter(({ data }) => data.kind === "bool" && data.value === (operator === "||")).slice(0, 1);
}
