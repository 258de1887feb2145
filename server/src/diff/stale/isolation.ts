// Cuts a module off from its callers and its children, so that no value rests on a guess at flags, files or conversions.
import { posix } from "node:path";
import { oncePer } from "../../base/query";
import { valueIn } from "../../eval/evaluate";
import { nameOfVariable } from "../../eval/variable-files";
import { Config } from "../../modules/config";
import type { CodeFiles } from "../../modules/files";
import { type BlockInstance, instanceOf, type ModuleInstance } from "../../modules/instances";
import { argumentOf, type Declaration, type Module } from "../../modules/module";
import { textOf } from "../../syntax/query";
import { HIDDEN, type Value } from "../../value/value";

export class Isolation {
  readonly #withoutInputs = oncePer((module: Module) => this.#alone(module, () => HIDDEN));
  readonly #withInputs = oncePer(({ module, call }: ModuleInstance): ModuleInstance =>
    this.#alone(module, (variable) => {
      const name = nameOfVariable(variable);
      const given = call ? this.#input(call, variable) : this.planned.get(name);
      return given && isTakenAsIs(given, variable) ? given : HIDDEN;
    }),
  );

  constructor(
    private readonly code: Config,
    private readonly planned: ReadonlyMap<string, Value>,
  ) {}

  withoutInputs({ declaration, module, key }: BlockInstance): BlockInstance {
    return instanceOf(declaration, this.#withoutInputs(module.module), key);
  }

  /** With the inputs that are certain, which start from the variables that the plan records. */
  withInputs({ declaration, module, key }: BlockInstance): BlockInstance {
    return instanceOf(declaration, this.#withInputs(module), key);
  }

  #input(call: BlockInstance, variable: Declaration): Value | undefined {
    const name = nameOfVariable(variable);
    if (argumentOf(call.declaration.sections, name)) return valueIn(this.withInputs(call), [name]);
    return valueIn(instanceOf(variable, this.withoutInputs(call).module), ["default"]);
  }

  #alone(module: Module, valueOf: (variable: Declaration) => Value): ModuleInstance {
    const variables = new Map(module.all("variable").map((variable) => [nameOfVariable(variable), valueOf(variable)]));
    const own = module.files.map(({ path }) => posix.basename(path));
    const files: CodeFiles = {
      list: (folder) => (folder === module.folder ? own : []),
      read: (path) => this.code.files.read(path),
      parse: (path) => this.code.files.parse(path),
    };
    const inputs = { variables, isEditedSince: () => false, isDetached: true };
    return new Config(module.folder, files, inputs, undefined, this.code).root;
  }
}

/** A type reorders a set, drops attributes and normalises primitives, and a null may give way to the default. */
function isTakenAsIs(value: Value, { sections }: Declaration): boolean {
  const type = argumentOf(sections, "type");
  const written = type ? textOf(type.file, type.attribute.value) : value.kind;
  return written === value.kind && ["string", "number", "bool"].includes(written);
}
