// What an edit to a Terragrunt unit's files may change that the module's own code doesn't show.
import { posix } from "node:path";
import { isDefined } from "../../base/collections";
import { type Evaluated, isError, isKnown } from "../../eval/evaluated";
import { evaluatorOf } from "../../eval/module-evaluator";
import { rootVariablesOf } from "../../eval/root-variables";
import { type Configuration, configurationOf } from "../../eval/terragrunt/configuration";
import { inputFor } from "../../eval/terragrunt/inputs";
import type { Config } from "../../modules/config";
import { isCodeFile } from "../../modules/files";
import { instanceOf } from "../../modules/instances";
import type { Declaration } from "../../modules/module";
import { blocksOf, expressionsIn, textOf } from "../../syntax/query";
import type { Alteration } from "./comparison";
import { Differ } from "./differences";

export function alterationsOfUnit(code: Config, after: Config): Alteration[] {
  const [unit, edited] = [code, after].map(configurationOf);
  if (!unit || !edited) return [];
  const differ = new Differ({ isAltered: () => false });
  const [settings = [], editedSettings = []] = [unit, edited].map(settingsOf);
  const isSame = settings.every((setting, index) => differ.isSame(setting, editedSettings[index] ?? setting));
  if (!isSame || failuresIn(edited) > failuresIn(unit))
    return code
      .blocks()
      .slice(0, 1)
      .map((block) => ({ kind: "unit", block }));

  const added = addedCodeOf(unit, settings);
  return code.root.module.all("variable").flatMap((variable): Alteration[] => {
    const block = instanceOf(variable, code.root);
    const [before, now] = [code, after].map(({ root }) => evaluatorOf(root).named(variable.name));
    if (before && now && isReadIn(added, variable) && !differ.isSame(before, now)) return [{ kind: "unit", block }];
    // What comes from the plan, or stays unknown, is the same on both sides, whatever the edit does to it.
    const differences = differ.between(inputFor(variable, unit), inputFor(variable, edited));
    const isFollowed = rootVariablesOf(code).sourceOf(variable) !== undefined;
    const isSeen = differences.every((one) => isFollowed && isKnown(one.before) && isKnown(one.after));
    return isSeen ? [] : [{ kind: "variable", block }];
  });
}

/** All but the inputs: the source, the state's place, the dependencies and the generated files. */
function settingsOf(unit: Configuration): Evaluated[] {
  return unit.layers().flatMap(({ file: { body }, scope }) => {
    const attributes = body.attributes.filter(({ name }) => name.text !== "inputs");
    const blocks = body.blocks.filter(({ type }) => type.text !== "locals");
    return expressionsIn({ ...body, attributes, blocks }).map((expression) => scope.evaluate(expression));
  });
}

/** Terragrunt stops at a local that fails, even if nothing reads it. */
function failuresIn(unit: Configuration): number {
  return unit.layers().flatMap(({ file, scope }) =>
    file.body.blocks
      .filter(({ type }) => type.text === "locals")
      .flatMap(({ body }) => expressionsIn(body))
      .filter((expression) => isError(scope.evaluate(expression))),
  ).length;
}

/** The text of the code that Terragrunt puts beside the module's: what it generates, and the unit's own files. */
function addedCodeOf(unit: Configuration, settings: readonly Evaluated[]): string {
  const { folder, config } = unit;
  const own = folder === config.folder ? [] : config.files.list(folder).filter(isCodeFile);
  return [
    ...settings.map(({ data }) => (data.kind === "string" ? data.value : undefined)),
    ...unit.layers().flatMap(({ file }) => blocksOf(file.body, "generate").map((block) => textOf(file, block))),
    ...own.map((name) => config.files.read(posix.join(folder, name))),
  ]
    .filter(isDefined)
    .join("\n");
}

function isReadIn(code: string, { name }: Declaration): boolean {
  return code.split(name).some((rest, index) => index > 0 && !/^[\w-]/.test(rest));
}
