import type { Expression } from "../hcl/syntax";
import { argumentOf, type Declaration } from "./module";
import { argumentTerm, type ModuleInstance, type Move, scopeOf, type Selector, subterm } from "./term";
import { trace } from "./trace";

/** Where a variable's value leaves out an `optional(TYPE, DEFAULT)` attribute, the trace goes on in that default. */
export function withOptionalDefaults(variable: Declaration, given: Move, module: ModuleInstance): Move {
  const type = argumentOf(variable.sections, "type");
  let expression = type?.attribute.value;
  for (const [index, step] of given.path.entries()) {
    expression = expression && partType(expression, step);
    if (!type || !expression) break;
    if (expression.kind !== "call" || expression.name !== "optional") continue;
    const [inner, fallback] = expression.arguments;
    if (trace(given.term, given.path.slice(0, index + 1)).end.kind === "absent") {
      const value = fallback ?? { kind: "null", text: "null", start: expression.start, end: expression.end };
      return { ...given, term: subterm(argumentTerm(type, scopeOf(module)), value), path: given.path.slice(index + 1) };
    }
    expression = inner;
  }
  return given;
}

function partType(type: Expression, step: Selector): Expression | undefined {
  const argument = type.kind === "call" ? type.arguments[0] : undefined;
  if (argument?.kind !== "object") return argument;
  return argument.entries.find(({ key }) => key.kind === "string" && key.value === step)?.value;
}
