// Terraform only warns of a value for an undeclared variable. A new variable of that name would get it.
import { posix } from "node:path";
import { isDefined } from "../base/collections";
import { onceOn } from "../base/query";
import { sourcesOf } from "../eval/sources";
import { configurationOf } from "../eval/terragrunt/configuration";
import { extraArgumentsOf } from "../eval/terragrunt/extra-arguments";
import { unitFilesOf } from "../eval/terragrunt/files";
import type { Config } from "../modules/config";
import { type CodeFiles, isVariablesFile } from "../modules/files";
import type { SourceFile } from "../syntax/syntax";
import type { Surroundings } from "./surroundings";

/** As in `env/prod/eu/main.tfvars`. */
const DEEPEST = 3;

/** Whether this environment, or another that runs the file, sets a root variable of a name, declared or not. */
export function isGivenAnywhere(code: Config, file: string, surroundings: Surroundings): (name: string) => boolean {
  const others = surroundings.otherRootModules(file).listed.map((one) => one.code);
  const ofPlan = surroundings.variableFilesOfPlan().map((path) => code.files.parse(path));
  const names = [new Set(ofPlan.filter(isDefined).flatMap(namesSetBy)), ...[code, ...others].map(givenNames)];
  return (name) => names.some((some) => some.has(name));
}

const givenNames = onceOn((code: Config): ReadonlySet<string> => {
  const { files, folder, inputs } = code;
  const below = variableFilesIn(files.unit?.folder ?? folder, files, DEEPEST);
  const inFiles = [...code.variableFiles(), ...below].flatMap(namesSetBy);
  return new Set([...inFiles, ...(inputs?.variables.keys() ?? []), ...givenByUnit(code)]);
});

function givenByUnit(code: Config): string[] {
  const unit = configurationOf(code);
  if (!unit) return [];
  const extra = extraArgumentsOf(unit);
  const inputs = unit.inputs();
  const known = [...(extra?.variables ?? []), ...(extra?.files ?? []).flatMap(namesSetBy)];
  if (extra && "entries" in inputs.data) return [...known, ...inputs.data.entries.keys()];
  // Where not all keys are known, any word of the unit's files may be one.
  const words = unitFilesOf(code).flatMap(({ text }) => text.replaceAll("TF_VAR_", " ").match(/\w+/g) ?? []);
  return [...known, ...words, ...sourcesOf(inputs).map(({ position }) => String(position[0]))];
}

function variableFilesIn(folder: string, files: CodeFiles, depth: number): SourceFile[] {
  const paths = (files.disk?.namesIn(folder) ?? [])
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .map((name) => posix.join(folder, name));
  return paths.flatMap((path) => {
    if (isVariablesFile(path)) return files.parse(path) ?? [];
    return depth > 0 && files.disk?.kindOf(path) === "folder" ? variableFilesIn(path, files, depth - 1) : [];
  });
}

function namesSetBy({ body }: SourceFile): string[] {
  return body.attributes.map(({ name }) => name.text);
}
