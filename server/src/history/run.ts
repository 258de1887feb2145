// The run that made a plan, repeated on older code: with the same var files and flags, and with what the state held.
import { posix } from "node:path";
import { type Address, formatAddress, parseAddress } from "../base/address";
import { isDefined } from "../base/collections";
import { onceFor } from "../base/query";
import type { PlannedChanges } from "../diff/planned-changes";
import { rootVariablesOf } from "../eval/root-variables";
import { assignmentIn, VariableFiles } from "../eval/variable-files";
import type { Config, Inputs } from "../modules/config";
import { automaticVariableFiles, type CodeFiles, isVariablesFile } from "../modules/files";
import { movedTo } from "../modules/moved";
import { attributeOf } from "../syntax/query";
import type { SourceFile } from "../syntax/syntax";
import { isOpaque } from "../value/compare";
import type { Value } from "../value/value";

export class Run {
  readonly #code: Config;
  /** The var file that gives a root variable today, if any. Null where a flag or the environment does. */
  readonly #fileToday = onceFor((name: string): string | null | undefined => {
    const { root, inputs } = this.#code;
    const variable = root.module.find(`var.${name}`);
    if (!variable) return undefined;
    const source = rootVariablesOf(this.#code).sourceOf(variable);
    const files = new VariableFiles(root, [], inputs?.variables);
    const givesPlanned = (file: SourceFile): boolean => files.givesPlanned(assignmentIn(file, variable), variable);
    const named = this.namedFiles().map((path) => this.#code.files.parse(path));
    const file = named.filter(isDefined).find(givesPlanned) ?? source?.file;
    if (!file) return inputs?.variables.has(name) ? null : undefined;
    return isVariablesFile(file.path) ? file.path : undefined;
  });

  constructor(
    private readonly changes: PlannedChanges,
    /** Those that the plan was given with `-var-file`. */
    private readonly namedFiles: () => readonly string[],
  ) {
    this.#code = changes.code;
  }

  /** For the root module as it was in a folder. */
  inputsFor(folder: string, files: CodeFiles, formerName: (file: string) => string): Inputs {
    const { inputs } = this.#code;
    return {
      ...inputs,
      variables: this.changes.plan.variables,
      isEditedSince: () => false,
      attributesOf: inputs?.attributesOf && ((address) => this.#storedAttributesOf(address)),
      fileOfVariable: (name) => this.#fileOf(name, folder, files, formerName),
    };
  }

  /** A path that is no var file's leaves it to the default, or to Terragrunt. */
  #fileOf(name: string, folder: string, files: CodeFiles, formerName: (file: string) => string): string | undefined {
    const today = this.#fileToday(name);
    if (today === null) return undefined;
    if (files.unit) return folder;
    const automatic = automaticVariableFiles(files.list(folder)).map((file) => posix.join(folder, file));
    const named = [today, ...this.namedFiles()]
      .filter(isDefined)
      .map((path) => formerName(posix.resolve(folder, posix.relative(this.#code.folder, path))))
      .filter((path) => !automatic.includes(path));
    const sets = (path: string): boolean => {
      const file = files.parse(path);
      return file !== undefined && attributeOf(file.body, name) !== undefined;
    };
    return [...named, ...automatic].find(sets) ?? folder;
  }

  #storedAttributesOf(written: Address): Value | undefined {
    const address = parseAddress(movedTo(this.#code, written) ?? "") ?? written;
    const change = this.changes.at(formatAddress(address))?.change;
    if (!change) return this.#code.inputs?.attributesOf?.(address);
    return change.stored.kind === "object" && !isOpaque(change.stored) ? change.stored : undefined;
  }
}
