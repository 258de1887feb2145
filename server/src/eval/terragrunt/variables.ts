// Where each root variable of a Terragrunt unit gets its value: a var file, then an input, then its default.
import { isDefined } from "../../base/collections";
import { once, oncePer } from "../../base/query";
import type { Config } from "../../modules/config";
import { isVariablesFile } from "../../modules/files";
import { type Argument, argumentOf, type Declaration } from "../../modules/module";
import { attributeOf } from "../../syntax/query";
import { type Evaluated, isError } from "../evaluated";
import { sourcesOf } from "../sources";
import { assignmentIn, constantOf, isPlannedValue, nameOfVariable, VariableFiles } from "../variable-files";
import { type Configuration, configurationOf } from "./configuration";
import { extraArgumentsOf } from "./extra-arguments";
import { inputFor, withPlannedParts } from "./inputs";

export class UnitVariables {
  /** For an input, the strongest `inputs` argument. Undefined when the value came from outside the files. */
  readonly sourceOf = oncePer((variable: Declaration) => this.#search(variable));

  /** Strongest first. */
  readonly #files = once(() => {
    const { config } = this.unit;
    const { automatic } = new VariableFiles(config.root, config.variableFiles());
    return [...(extraArgumentsOf(this.unit)?.files ?? []), ...automatic];
  });

  constructor(private readonly unit: Configuration) {}

  /** An error where the unit has no input for it. */
  inputFor(variable: Declaration): Evaluated {
    const planned = this.unit.config.inputs?.variables.get(nameOfVariable(variable));
    return withPlannedParts(inputFor(variable, this.unit), planned, variable.name);
  }

  #search(variable: Declaration): Argument | undefined {
    const { inputs, files } = this.unit.config;
    const name = nameOfVariable(variable);
    if (inputs?.fileOfVariable) {
      const path = inputs.fileOfVariable(name);
      const file = path !== undefined && isVariablesFile(path) ? files.parse(path) : undefined;
      if (path === undefined && inputs.variables.has(name)) return undefined;
      if (file) return assignmentIn(file, variable);
    }
    const extra = extraArgumentsOf(this.unit);
    if (!extra || extra.variables.has(name)) return undefined;
    const assignment = this.#files()
      .map((file) => assignmentIn(file, variable))
      .find(isDefined);
    const input = assignment ? undefined : this.inputFor(variable);
    const given = input && isError(input) ? undefined : input;
    const source = assignment ?? (given ? this.#inputsArgument() : argumentOf(variable.sections, "default"));
    if (!source || inputs?.fileOfVariable) return source;
    return this.#mayBePlanned(given ?? constantOf(source, this.unit.config.root), source, variable)
      ? source
      : undefined;
  }

  /** The shell and a flag beat the files. So another value counts only if it was edited after the plan. */
  #mayBePlanned(value: Evaluated, source: Argument, variable: Declaration): boolean {
    const { inputs } = this.unit.config;
    const planned = inputs?.variables.get(nameOfVariable(variable));
    if (!inputs || !planned || isPlannedValue(value, planned, variable)) return true;
    if (source.file === variable.file && inputs.isDefaultOverridden?.(variable)) return false;
    const files = sourcesOf(value, { everyBranch: true }).flatMap((one) => [
      ...one.trail.map(({ file }) => file),
      ...(one.kind === "literal" ? [one.site.scope.file] : []),
    ]);
    return [source.file, ...files].some(({ path }) => inputs.isEditedSince(path));
  }

  #inputsArgument(): Argument | undefined {
    const all = this.unit.layers().flatMap(({ file }) => {
      const attribute = attributeOf(file.body, "inputs");
      return attribute ? { file, attribute } : [];
    });
    return all.at(-1);
  }
}

/** Whether it is an input that is the same for everyone who runs the unit. */
export function isSetByUnit(variable: Declaration, config: Config): boolean {
  const unit = configurationOf(config);
  const value = unit && inputFor(variable, unit);
  if (!value || isError(value)) return false;
  const calls = sourcesOf(value, { everyBranch: true }).filter((source) => source.kind === "call");
  return calls.every(({ site }) => site.expression.name !== "get_env");
}
