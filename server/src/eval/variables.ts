// From what a variable is given to what its module reads: the default, the type and the mark.
import { type Argument, argumentOf, type Declaration } from "../modules/module";
import { isMarkedSensitive } from "../modules/sensitive";
import { headerOf } from "../syntax/query";
import type { SourceFile } from "../syntax/syntax";
import { evaluateArgument } from "./bodies";
import { convert } from "./convert";
import { type Evaluated, isError, SENSITIVE, sizeOf, UNKNOWN, UNTRACED, withMarks } from "./evaluated";
import { input, undecided } from "./members";
import { chosen, via } from "./origin";
import type { Scope } from "./scope";
import { typeConstraint } from "./type-constraints";

/** `given` is an error where the caller leaves the variable out. */
export function variableValue(
  variable: Declaration,
  given: Evaluated,
  scopeIn: (file: SourceFile) => Scope,
): Evaluated {
  const { sections, name } = variable;
  const setting = (key: string): Argument | undefined => argumentOf(sections, key);
  const nullable = setting("nullable")?.attribute.value;
  const isLeftOut =
    isError(given) || (given.data.kind === "null" && nullable?.kind === "bool" && nullable.text === "false");
  const fallback = isLeftOut ? setting("default") : undefined;
  const value = fallback
    ? chosen(assigned(fallback, scopeIn(fallback.file)), { skipped: () => [given] })
    : isLeftOut
      ? input(UNKNOWN, name)
      : given;
  const type = setting("type");
  // Terraform refuses a null default where it takes no null.
  if (value.data.kind === "null" && nullable?.kind === "bool" && nullable.text === "false")
    return declared(variable, misfit(value));
  return declared(variable, type ? converted(value, type, scopeIn(type.file)) : value);
}

/** The value of a module's argument, a default, or a line of a variable file. */
export function assigned(argument: Argument, scope: Scope): Evaluated {
  const { file, attribute } = argument;
  const hop = { kind: "assignment", expression: attribute.value, file, span: attribute.name } as const;
  return via(hop, evaluateArgument(argument, scope));
}

/** As it leaves a `variable` or an `output` block. */
export function declared(declaration: Declaration, value: Evaluated): Evaluated {
  const { name, file, block } = declaration;
  const kind = block.type.text === "variable" ? "variable" : "output";
  const marked = isMarkedSensitive(declaration) ? withMarks(value, SENSITIVE) : value;
  return via({ kind, name, declaration, file, span: headerOf(block) }, marked);
}

function converted(value: Evaluated, { attribute }: Argument, scope: Scope): Evaluated {
  if (!scope.budget.afford(sizeOf(value), attribute.value)) return UNTRACED;
  const result = convert(value, typeConstraint(attribute.value, scope));
  return isError(result) ? misfit(value) : result;
}

/** Terraform would refuse it. Its parts still show where a value that is typed in would go. */
function misfit(value: Evaluated): Evaluated {
  return { ...undecided([value]), origin: { kind: "undecided", options: [value], by: [], isMisfit: true } };
}
