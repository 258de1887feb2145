// Which var files a plan was made with. It records each variable's value, but not the source.
import { posix } from "node:path";
import { isDefined } from "../base/collections";
import { oncePer } from "../base/query";
import { automaticVariableFiles } from "../modules/files";
import type { ModuleInstance } from "../modules/instances";
import { type Argument, argumentOf, type Declaration } from "../modules/module";
import { attributeOf, textOf } from "../syntax/query";
import type { SourceFile } from "../syntax/syntax";
import { agrees } from "../value/agree";
import { differingPaths } from "../value/compare";
import { type Value, valueAt } from "../value/value";
import { budgetOf } from "./budget";
import type { Evaluated } from "./evaluated";
import { ExpressionScope } from "./language/expression";
import { toValue } from "./plain";

export class VariableFiles {
  /** Those that Terraform loads unasked, strongest first. */
  readonly automatic: readonly SourceFile[];
  /** Those that only `-var-file` loads. */
  readonly named: readonly SourceFile[];

  /** It sets a variable to another value than the plan has. */
  readonly contradicts = oncePer((file: SourceFile): boolean =>
    this.variablesIn(file).some((variable) => this.#isPlanned(variable) && !this.#gives(file, variable)),
  );

  /** The variables to which it gives their planned value, where a run without it would have another. */
  readonly #explained = oncePer((file: SourceFile): Declaration[] =>
    this.variablesIn(file).filter((variable) => this.#gives(file, variable) && !this.isUsual(variable)),
  );

  constructor(
    private readonly root: ModuleInstance,
    files: readonly SourceFile[],
    /** Empty without a plan, and for plan text. */
    private readonly planned: ReadonlyMap<string, Value> = new Map(),
  ) {
    const folders = [root.module.folder, root.config.files.unit?.folder];
    const near = files.filter(({ path }) => folders.includes(posix.dirname(path)));
    const beside = new Map(near.map((file) => [posix.basename(file.path), file]));
    const names = automaticVariableFiles([...beside.keys()]);
    this.automatic = names.map((name) => beside.get(name)).filter(isDefined);
    this.named = files.filter((file) => !this.automatic.includes(file));
  }

  variablesIn({ body }: SourceFile): Declaration[] {
    return body.attributes.map(({ name }) => this.root.module.find(`var.${name.text}`)).filter(isDefined);
  }

  /** What sets the variable in a run with no flags. */
  usualSource(variable: Declaration): Argument | undefined {
    const set = this.automatic.map((file) => assignmentIn(file, variable)).find(isDefined);
    return set ?? argumentOf(variable.sections, "default");
  }

  isUsual(variable: Declaration): boolean {
    return this.givesPlanned(this.usualSource(variable), variable);
  }

  /** The plan has a value that only this file accounts for. It may have been edited since, or lie under another. */
  isNeeded(file: SourceFile): boolean {
    const hasBetter = (variable: Declaration): boolean =>
      this.named.some((other) => other !== file && !this.contradicts(other) && this.#gives(other, variable));
    return !this.#explained(file).every(hasBetter);
  }

  isUnused(file: SourceFile): boolean {
    return this.contradicts(file) && !this.isNeeded(file);
  }

  /** Whether some file, or the default, has the planned value. */
  accountsFor(variable: Declaration): boolean {
    return this.isUsual(variable) || this.named.some((file) => !this.isUnused(file) && this.#gives(file, variable));
  }

  givesPlanned(argument: Argument | undefined, variable: Declaration): boolean {
    const planned = this.planned.get(nameOfVariable(variable));
    return !!argument && !!planned && isPlannedValue(constantOf(argument, this.root), planned, variable);
  }

  #gives(file: SourceFile, variable: Declaration): boolean {
    return this.givesPlanned(assignmentIn(file, variable), variable);
  }

  #isPlanned(variable: Declaration): boolean {
    return this.planned.has(nameOfVariable(variable));
  }
}

export function nameOfVariable({ name }: Declaration): string {
  return name.slice("var.".length);
}

export function assignmentIn(file: SourceFile, variable: Declaration): Argument | undefined {
  const attribute = attributeOf(file.body, nameOfVariable(variable));
  return attribute && { file, attribute };
}

/** A default or a line of a variable file. It reads no name, so no variable's value depends on it. */
export function constantOf({ file, attribute }: Argument, root: ModuleInstance): Evaluated {
  return new ExpressionScope(file, root, budgetOf(root.config), () => undefined).evaluate(attribute.value);
}

export function isPlannedValue(value: Evaluated, planned: Value, variable: Declaration): boolean {
  const written = toValue(value);
  return agrees(written, planned, "any order") && !lacksKeys(written, planned, variable);
}

/** Whether the plan's value has a key that the code's lacks, and that the variable's type wouldn't fill in. */
function lacksKeys(written: Value, planned: Value, variable: Declaration): boolean {
  const type = argumentOf(variable.sections, "type");
  const declared = type ? textOf(type.file, type.attribute) : "";
  const optional = new Set(declared.match(/[\w-]+(?="?\s*[=:]\s*optional\b)/g));
  return differingPaths(written, planned).some((path) => {
    const key = path.at(-1);
    return typeof key === "string" && !optional.has(key) && valueAt(written, path).kind === "null";
  });
}
