// The root variables that the files now give another value than the plan was made with. A flag may have overridden
// any file, and a plan doesn't record flags, so another value counts only with a sign that its line was edited.
import { posix } from "node:path";
import { isDefined } from "../../base/collections";
import { fileName } from "../../base/names";
import { once, oncePer } from "../../base/query";
import { text } from "../../base/text";
import type { Evaluated } from "../../eval/evaluated";
import { toValue } from "../../eval/plain";
import { configurationOf } from "../../eval/terragrunt/configuration";
import { assetsOf, unitFilesOf } from "../../eval/terragrunt/files";
import { UnitVariables } from "../../eval/terragrunt/variables";
import { assignmentIn, constantOf, isPlannedValue, nameOfVariable, VariableFiles } from "../../eval/variable-files";
import { Config } from "../../modules/config";
import { isVariablesFile } from "../../modules/files";
import { type Argument, argumentOf, type Declaration, SAME_ARGUMENT } from "../../modules/module";
import type { Plan } from "../../plan/model";
import { attributeOf, blocksOf } from "../../syntax/query";
import { isSame } from "../../value/compare";
import { holds, type Value } from "../../value/value";
import type { Adoptions } from "./adoptions";
import type { Difference } from "./difference";
import type { Edits } from "./edits";
import { recordedSetting } from "./settings";

export class EditedVariables {
  /** The line that gives a variable its new value. Undefined where the plan's value stands. */
  readonly sourceOf = oncePer((variable: Declaration) => this.#search(variable), SAME_ARGUMENT);

  readonly #files = once(() => {
    const loose = this.looseFiles.map((path) => this.code.files.parse(path)).filter(isDefined);
    return new VariableFiles(this.code.root, [...this.code.variableFiles(), ...loose], this.run.variables);
  });

  /** A Terragrunt unit's variables as its files give them, whatever the plan has. */
  readonly #unit = once(() => {
    const { code, run } = this;
    const inputs = { variables: run.variables, isEditedSince: () => true };
    const unit = configurationOf(new Config(code.folder, code.files, inputs, (path) => code.moduleIn(path), code));
    return unit && new UnitVariables(unit);
  });

  constructor(
    private readonly code: Config,
    /** Plan text has neither. */
    private readonly run: Pick<Plan, "variables" | "configuration">,
    private readonly edits: Edits,
    private readonly looseFiles: readonly string[] = [],
  ) {}

  differenceOf(variable: Declaration, adoptions: Adoptions): Difference | undefined {
    const source = this.run.variables.has(nameOfVariable(variable)) ? this.sourceOf(variable) : undefined;
    // The plan's `configuration` tells of a default.
    if (!source || source.file === variable.file) return undefined;
    const { path } = source.file;
    return {
      why: text`${fileName(posix.dirname(path), path)} gives another ${variable.name} than the plan's`,
      proof: "proved",
      addresses: [],
      isFix: () => (isVariablesFile(path) ? adoptions.hasArgument(source) : adoptions.hasVariable(variable)),
    };
  }

  #search(variable: Declaration): Argument | undefined {
    const planned = this.run.variables.get(nameOfVariable(variable));
    if (this.code.files.unit) return planned && this.#ofUnit(variable, planned);
    return planned ? this.#ofRecorded(variable, planned) : this.#ofUnrecorded(variable);
  }

  #ofRecorded(variable: Declaration, planned: Value): Argument | undefined {
    const files = this.#files();
    const lines = files.named.flatMap((file) => assignmentIn(file, variable) ?? []);
    const used = lines.filter(({ file }) => files.isNeeded(file));
    if (used.some(({ file }) => !files.contradicts(file))) return undefined;
    const usual = files.usualSource(variable);
    if (usual && this.#isNewDefault(usual, variable, planned)) return usual;
    const automatic = usual && isVariablesFile(usual.file.path) ? [usual] : [];
    // A file may show no sign of its use but the line that was edited. Then no other file shows any.
    const unsure = files.named.some((file) => files.isNeeded(file)) ? [] : lines;
    const candidates = used.length > 0 || files.accountsFor(variable) ? used : [...automatic, ...unsure];
    return candidates.find((line) => this.#isEdited(line, variable, planned));
  }

  /** The plan ran with the default that it records. */
  #isNewDefault(line: Argument, variable: Declaration, planned: Value): boolean {
    if (isVariablesFile(line.file.path) || !differs(constantOf(line, this.code.root), planned, variable)) return false;
    const recorded = this.run.configuration?.get("")?.get(variable.name)?.();
    return !!recorded && isSame(recordedSetting(recorded, "default"), planned);
  }

  #isEdited(line: Argument, variable: Declaration, planned: Value): boolean {
    const { root } = this.code;
    if (!differs(constantOf(line, root), planned, variable)) return false;
    const saved = this.edits.savedFile(line.file.path);
    const was = saved && (assignmentIn(saved, variable) ?? argumentOf(variable.sections, "default"));
    if (was && isPlannedValue(constantOf(was, root), planned, variable)) return true;
    return this.edits.isSavedSince(line.file.path);
  }

  /** Plan text has only the values that were made of a variable. Those are compared once its line may have changed. */
  #ofUnrecorded(variable: Declaration): Argument | undefined {
    const files = this.#files();
    const line = files.usualSource(variable);
    if (!line || this.run.variables.size > 0 || files.named.some((file) => assignmentIn(file, variable)))
      return undefined;
    const isDefault = !isVariablesFile(line.file.path);
    // `TF_VAR_` overrides a default so often that its file's time would be no sign at all.
    if (!isDefault && this.edits.isSavedSince(line.file.path)) return line;
    const file = this.edits.savedFile(line.file.path);
    if (!file) return undefined;
    const block = blocksOf(file.body, "variable").find(({ labels }) => labels[0]?.text === nameOfVariable(variable));
    const attribute = isDefault ? block && attributeOf(block.body, "default") : assignmentIn(file, variable)?.attribute;
    const valueOf = (argument: Argument): Value => toValue(constantOf(argument, this.code.root));
    return attribute && isSame(valueOf({ file, attribute }), valueOf(line)) ? undefined : line;
  }

  #ofUnit(variable: Declaration, planned: Value): Argument | undefined {
    const { code, edits } = this;
    const isEdited =
      unitFilesOf(code).some(
        (file) => edits.isEdited(file.path) || assetsOf(file, code).some((path) => edits.isEdited(path)),
      ) || code.variableFiles().some(({ path }) => edits.isEdited(path));
    const unit = isEdited ? this.#unit() : undefined;
    const source = unit?.sourceOf(variable);
    if (!unit || !source || source.file === variable.file) return undefined;
    if (isVariablesFile(source.file.path)) return this.#isEdited(source, variable, planned) ? source : undefined;
    return differs(unit.inputFor(variable), planned, variable) ? source : undefined;
  }
}

function differs(written: Evaluated, planned: Value, variable: Declaration): boolean {
  const isOpen = holds(toValue(written), ({ kind }) => kind === "hidden" || kind === "null");
  return !isOpen && planned.kind !== "hidden" && !isPlannedValue(written, planned, variable);
}
