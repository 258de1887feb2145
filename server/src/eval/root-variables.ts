import { isDefined } from "../base/collections";
import { once, onceOn, oncePer } from "../base/query";
import type { Config } from "../modules/config";
import { isVariablesFile } from "../modules/files";
import { type Argument, argumentOf, type Declaration, SAME_ARGUMENT } from "../modules/module";
import type { Evaluated } from "./evaluated";
import { configurationOf } from "./terragrunt/configuration";
import { UnitVariables } from "./terragrunt/variables";
import { assignmentIn, nameOfVariable, VariableFiles } from "./variable-files";

/** Finds where each of the root module's variables gets its value. */
export interface RootVariables {
  /** Undefined when the value came from outside the files: the environment, a flag or a prompt. */
  sourceOf(variable: Declaration): Argument | undefined;
  /** What Terragrunt gives it. An error where that is nothing. */
  inputFor?(variable: Declaration): Evaluated;
}

export const rootVariablesOf = onceOn((config: Config): RootVariables => {
  const found = searchIn(config);
  const { inputs } = config;
  return inputs?.sourceOf ? { sourceOf: inputs.sourceOf.bind(inputs), inputFor: found.inputFor?.bind(found) } : found;
});

function searchIn(config: Config): RootVariables {
  if (!config.files.unit) return new TerraformVariables(config);
  const unit = configurationOf(config);
  return unit ? new UnitVariables(unit) : { sourceOf: () => undefined };
}

class TerraformVariables implements RootVariables {
  readonly sourceOf = oncePer((variable: Declaration) => this.#search(variable), SAME_ARGUMENT);

  readonly #use = once(() => {
    const { root, inputs } = this.config;
    return new VariableFiles(root, this.config.variableFiles(), inputs?.variables);
  });

  constructor(private readonly config: Config) {}

  #search(variable: Declaration): Argument | undefined {
    const { inputs } = this.config;
    if (inputs?.fileOfVariable) {
      const path = inputs.fileOfVariable(nameOfVariable(variable));
      const file = path !== undefined && isVariablesFile(path) ? this.config.files.parse(path) : undefined;
      const fallback =
        path === undefined && inputs.variables.has(nameOfVariable(variable))
          ? undefined
          : argumentOf(variable.sections, "default");
      return (file && assignmentIn(file, variable)) ?? fallback;
    }
    const files = this.#use();
    const usual = files.usualSource(variable);
    if (!this.config.inputs?.variables.has(nameOfVariable(variable))) return usual;

    const given = this.config.variableFiles().flatMap((file) => assignmentIn(file, variable) ?? []);
    const givesPlanned = (argument: Argument): boolean => files.givesPlanned(argument, variable);
    const isEdited = ({ file }: Argument): boolean => this.config.inputs?.isEditedSince(file.path) === true;
    // A file that the plan was made with overrides the usual source, even where both have one value.
    const needed = given.filter(({ file }) => files.named.includes(file) && files.isNeeded(file));
    const overridden = usual && given.some(({ file }) => file === usual.file) && !givesPlanned(usual) ? [usual] : [];
    const chosen = [
      needed.filter(({ file }) => !files.contradicts(file)),
      [...needed, ...overridden].filter(isEdited),
      needed.filter(givesPlanned),
    ].find(({ length }) => length === 1);
    if (chosen) return chosen[0];
    if (usual && givesPlanned(usual)) return usual;
    const matching = given.filter(givesPlanned);
    if (matching.length > 0) return matching.length === 1 ? matching[0] : undefined;
    // No file has the planned value. Either it came from outside them, or its file has changed since.
    const edited = [usual, ...given].filter(isDefined).filter(isEdited);
    const inFile = edited.find(({ file }) => file !== variable.file);
    return inFile ?? (inputs?.isDefaultOverridden?.(variable) ? undefined : edited[0]);
  }
}
