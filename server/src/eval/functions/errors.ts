// `try` and `can`, which take expressions where other functions take values.
import { traversalOf } from "../../syntax/query";
import type { Call, Expression } from "../../syntax/syntax";
import { ERROR, type Evaluated, isError, isKnown, makeBool, withMarks, withOrigin } from "../evaluated";
import { undecided, unknownFrom } from "../members";
import { chosen } from "../origin";
import type { Site } from "../scope";

export function evaluateTry({ expression, scope }: Site<Call>): Evaluated {
  const failed: Evaluated[] = [];
  const possible: Evaluated[] = [];
  for (const [index, argument] of expression.arguments.entries()) {
    const value = scope.evaluate(argument);
    if (isError(value)) failed.push(value);
    else possible.push(value);
    if (isError(value) || mayFail(value, argument)) continue;
    if (possible.length > 1) break;
    const others = (): Evaluated[] => expression.arguments.slice(index + 1).map((other) => scope.evaluate(other));
    return chosen(value, { skipped: () => failed, others });
  }
  return possible.length > 0 ? chosen(undecided(possible), { skipped: () => failed }) : ERROR;
}

export function evaluateCan(site: Site<Call>): Evaluated {
  const [argument, extra] = site.expression.arguments;
  if (!argument || extra) return ERROR;
  const value = site.scope.evaluate(argument);
  if (mayFail(value, argument)) return unknownFrom({ site, from: [value], isPartial: true });
  const result = withMarks(makeBool(!isError(value)), isError(value) ? 0 : value.marks);
  return withOrigin(result, { kind: "derived", site, from: [value], isPartial: true });
}

/** An unknown part may hide an error, unless it was only handed on. */
function mayFail(value: Evaluated, expression: Expression): boolean {
  if (value.data.kind === "unknown") return !value.data.isObject;
  return !isKnown(value) && expression.kind !== "index" && expression.kind !== "get" && !traversalOf(expression);
}
