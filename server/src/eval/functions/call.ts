// Calls a function. Conversion, errors, unknown values, marks and origins are handled here, once for them all.
import type { Call } from "../../syntax/syntax";
import { convert } from "../convert";
import {
  ANY_MEMBER,
  ERROR,
  type Evaluated,
  isError,
  isKnown,
  marksInAny,
  marksOnAny,
  sizeOf,
  UNKNOWN,
  UNMARKED,
  UNTRACED,
  withMarks,
  withOrigin,
} from "../evaluated";
import { countOf, itemsOf, manyLike, select, unknownFrom } from "../members";
import type { Scope, Site } from "../scope";
import { ANY } from "../types";
import { evaluateConvert } from "./conversions";
import type { Definition } from "./definition";
import { evaluateCan, evaluateTry } from "./errors";
import { LIBRARY } from "./library";

export function callFunction(expression: Call, scope: Scope): Evaluated {
  const site = { expression, scope };
  const name = expression.name.replace(/^core::/, "");
  if (name === "try") return evaluateTry(site);
  if (name === "can") return evaluateCan(site);
  if (name === "convert") return evaluateConvert(site);
  const written = expression.arguments.map((argument) => scope.evaluate(argument));
  const failed = written.find(isError);
  if (failed) return failed;
  const definition = scope.functions?.get(name) ?? LIBRARY.get(name);
  const last = expression.expandsLast ? written.at(-1) : undefined;
  if (!definition) return unknownFrom({ site, from: written });
  if (!last) return apply(definition, written, site);
  if (last.data.kind === "unknown") return withUnknownRest(name, written.slice(0, -1), last, site);
  const expanded = itemsOf(last);
  return expanded ? apply(definition, [...written.slice(0, -1), ...expanded], site) : ERROR;
}

function apply(definition: Definition, given: readonly Evaluated[], site: Site<Call>): Evaluated {
  const { parameters, rest, takesNull = false, needs = "values", isPartial } = definition;
  if (given.length < parameters.length || (given.length > parameters.length && !rest)) return ERROR;
  const cost = given.reduce(
    (sum, argument) => sum + (needs === "values" ? sizeOf(argument) : countOf(argument) / 8),
    0,
  );
  if (!site.scope.budget.afford(cost)) return UNTRACED;

  const args = given.map((argument, index) => convert(argument, parameters[index] ?? rest ?? ANY));
  if (args.some((argument) => isError(argument) || (argument.data.kind === "null" && !takesNull))) return ERROR;
  const isEnough = (argument: Evaluated): boolean =>
    needs === "values" ? isKnown(argument) : needs === "nothing" || argument.data.kind !== "unknown";
  const marks = needs === "values" ? marksInAny(args) : needs === "shapes" ? marksOnAny(args) : UNMARKED;
  const origin = { site, from: args, isPartial };
  if (!args.every(isEnough)) {
    const member = definition.anyMember?.(args, site);
    return member ? withMarks(manyLike(member, origin), marks) : unknownFrom(origin);
  }
  const result = definition.apply(args, site);
  return result === UNKNOWN
    ? unknownFrom(origin)
    : withMarks(withOrigin(result, { kind: "derived", ...origin }), marks);
}

/** `merge([for …]...)` is how modules flatten maps, and its members still tell where values go. */
function withUnknownRest(name: string, first: readonly Evaluated[], rest: Evaluated, site: Site<Call>): Evaluated {
  const origin = { site, from: [...first, rest] };
  if (name !== "merge" || first.length > 0) return unknownFrom(origin);
  return manyLike(select(select(rest, ANY_MEMBER), ANY_MEMBER), origin);
}
