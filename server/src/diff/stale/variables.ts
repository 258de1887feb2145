// Compares the variables that a plan records with the files that give them.
import { posix } from "node:path";
import { fileName, identifier, named } from "../../base/names";
import { type Text, text } from "../../base/text";
import { evaluateIn } from "../../eval/evaluate";
import { toValue } from "../../eval/plain";
import { rootVariablesOf } from "../../eval/root-variables";
import { unitFilesOf } from "../../eval/terragrunt/files";
import { nameOfVariable } from "../../eval/variable-files";
import type { Config } from "../../modules/config";
import { isVariablesFile } from "../../modules/files";
import type { Argument } from "../../modules/module";
import { agrees } from "../../value/agree";
import { holds, type Value } from "../../value/value";
import type { Comparison, Differences } from "./comparison";

export function* variableDifferences(comparison: Comparison): Differences {
  const { plan, code, adoptions } = comparison;
  for (const source of editedVariables(code, plan.variables, (file) => comparison.isEdited(file))) {
    yield { why: otherVariable(source), isOnlyFixed: adoptions.hasArgument(source) };
  }
  yield* inputDifferences(comparison);
}

/** Those of a Terragrunt unit. */
function* inputDifferences(comparison: Comparison): Differences {
  const { plan, code, adoptions } = comparison;
  const edited = unitFilesOf(code).find(({ path }) => comparison.isEdited(path));
  if (!edited) return;
  const variables = rootVariablesOf(code);
  for (const variable of code.root.module.all("variable")) {
    const planned = plan.variables.get(nameOfVariable(variable));
    const source = variables.sourceOf(variable);
    const input = source && !isVariablesFile(source.file.path) && variables.inputFor?.(variable);
    if (!planned || !input || !differs(toValue(input), planned)) continue;
    const why = text`${fileName(posix.dirname(edited.path), edited.path)} was edited, and the inputs give another ${variable.name} than the plan's`;
    yield { why, isOnlyFixed: adoptions.hasVariable(variable) };
  }
}

function differs(written: Value, planned: Value): boolean {
  const isOpen = holds(written, ({ kind }) => kind === "hidden" || kind === "null");
  return !isOpen && planned.kind !== "hidden" && !agrees(written, planned, "any order");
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
    if (!source || !edited.has(source.file)) return [];
    const written = toValue(evaluateIn(code.root, source.file, source.attribute.value));
    return differs(written, planned) ? source : [];
  });
}

function otherVariable({ file, attribute }: Argument): Text {
  return text`${fileName(posix.dirname(file.path), file.path)} was edited, and gives another ${named`var.${identifier(attribute.name.text)}`} than the plan's`;
}
