// Compares the variables that a plan records with the files that give them.
import { posix } from "node:path";
import { fileName, identifier, named } from "../../base/names";
import { type Text, text } from "../../base/text";
import { evaluateIn } from "../../eval/evaluate";
import { toValue } from "../../eval/plain";
import { rootVariablesOf } from "../../eval/root-variables";
import type { Config } from "../../modules/config";
import type { Argument } from "../../modules/module";
import { agrees } from "../../value/agree";
import { holds, type Value } from "../../value/value";
import type { Comparison, Differences } from "./comparison";

export function* variableDifferences(comparison: Comparison): Differences {
  const { plan, code, adoptions } = comparison;
  for (const source of editedVariables(code, plan.variables, (file) => comparison.isEdited(file))) {
    yield { why: otherVariable(source), isOnlyFixed: adoptions.hasArgument(source) };
  }
}

/** A flag or the environment may have given the planned value, so only a file that was edited since counts. */
export function editedVariables(
  code: Config,
  variables: ReadonlyMap<string, Value>,
  isEdited: (file: string) => boolean,
): Argument[] {
  const edited = new Set(code.variableFiles().filter(({ path }) => isEdited(path)));
  return [...(edited.size > 0 ? variables : [])].flatMap(([name, planned]) => {
    const variable = code.root.module.find(`var.${name}`);
    const source = variable && rootVariablesOf(code).sourceOf(variable);
    if (!source || !edited.has(source.file) || planned.kind === "hidden") return [];
    const written = toValue(evaluateIn(code.root, source.file, source.attribute.value));
    const isOpen = holds(written, ({ kind }) => kind === "hidden" || kind === "null");
    return isOpen || agrees(written, planned, "any order") ? [] : source;
  });
}

function otherVariable({ file, attribute }: Argument): Text {
  return text`${fileName(posix.dirname(file.path), file.path)} was edited, and gives another ${named`var.${identifier(attribute.name.text)}`} than the plan's`;
}
