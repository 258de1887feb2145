import { posix } from "node:path";
import { getOrCreate, isDefined, once } from "../base/collections";
import { attributeOf, textOf } from "../hcl/query";
import type { SourceFile } from "../hcl/syntax";
import { agrees } from "../value/agree";
import { differingPaths } from "../value/compare";
import { HIDDEN, type Value, valueAt } from "../value/value";
import { evaluate } from "./evaluate";
import { automaticVariableFiles, type CodeFiles, isVariablesFile } from "./files";
import { type Argument, argumentOf, type Declaration } from "./module";
import { argumentTerm, type ModuleInstance, scopeOf, type Term } from "./term";

/** What a plan knows about the code that it was made from. */
export interface PlanInputs {
  readonly variables: ReadonlyMap<string, Value>;
  isEditedSince(file: string): boolean;
}

/** Finds where each of the root module's variables gets its value. A plan records the value, but not its source. */
export class RootVariables {
  readonly #sources = new Map<Declaration, Argument | undefined>();

  /** Every variable file beside the root module, be it loaded unasked or through `-var-file`. */
  readonly files = once((): SourceFile[] =>
    this.source
      .list(this.root.module.folder)
      .filter(isVariablesFile)
      .map((name) => this.source.parse(posix.join(this.root.module.folder, name)))
      .filter(isDefined),
  );

  constructor(
    private readonly root: ModuleInstance,
    private readonly source: CodeFiles,
    private readonly plan?: PlanInputs,
  ) {}

  /** Undefined when the value came from outside the files: the environment, a flag or a prompt. */
  sourceOf(variable: Declaration): Argument | undefined {
    return getOrCreate(this.#sources, variable, () => {
      // While the search evaluates candidates, one that refers to this same variable must find nothing.
      this.#sources.set(variable, undefined);
      return this.#search(variable);
    });
  }

  plannedTerm(name: string): Term {
    return { kind: "value", value: this.plan?.variables.get(name) ?? HIDDEN };
  }

  #search(variable: Declaration): Argument | undefined {
    const name = variable.name.slice("var.".length);
    const given = this.files().flatMap((file) => {
      const attribute = attributeOf(file.body, name);
      return attribute ? [{ file, attribute }] : [];
    });
    const byName = new Map(given.map((argument) => [posix.basename(argument.file.path), argument]));
    const usual =
      byName.get(automaticVariableFiles([...byName.keys()])[0] ?? "") ?? argumentOf(variable.sections, "default");
    const planned = this.plan?.variables.get(name);
    if (!planned) return usual;

    const givesPlanned = (argument: Argument): boolean => {
      const written = evaluate(argumentTerm(argument, scopeOf(this.root)));
      return agrees(written, planned, "any order") && !lacksKeys(written, planned, variable);
    };
    if (usual && givesPlanned(usual)) return usual;
    const matching = given.filter(givesPlanned);
    if (matching.length > 0) return matching.length === 1 ? matching[0] : undefined;
    // No file has the planned value. Either it came from outside them, or its file has changed since.
    const edited = [usual, ...given].filter((argument) => argument && this.plan?.isEditedSince(argument.file.path));
    return edited.find((argument) => argument?.file !== variable.file) ?? edited[0];
  }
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
