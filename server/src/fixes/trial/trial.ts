// Tries an edit: makes it in memory, evaluates again, and lists all that a plan would show otherwise.
import { posix } from "node:path";
import { getOrCreate } from "../../base/collections";
import type { Edit } from "../../base/edit";
import { type Evaluated, isKnown } from "../../eval/evaluated";
import { expand } from "../../eval/instances";
import { evaluatorOf } from "../../eval/module-evaluator";
import type { Config } from "../../modules/config";
import { EditedModule } from "../../modules/edited-module";
import { isCodeFile, isVariablesFile } from "../../modules/files";
import { type BlockInstance, instanceOf, type ModuleInstance } from "../../modules/instances";
import type { Parts } from "../../modules/mentions";
import { argumentOf, type Declaration, type Module } from "../../modules/module";
import { type Alteration, Comparison, type Outcome } from "./comparison";
import { Counterparts, type Rekeying } from "./counterparts";
import { isDataFile, mayDependOn, mayReadCode } from "./data-files";
import { Differ, isWholeModule } from "./differences";
import { edited } from "./edited";
import { withInherited } from "./inherited";
import { throughLinks } from "./links";
import { openersIn } from "./openers";
import { readingIn, reassignedIn, rewrittenIn } from "./suspects";
import { alterationsOfUnit } from "./unit";

export interface Trial extends Outcome {
  /** The code with the edit. */
  readonly after: Config;
}

/** By default, resources keep their planned values and their keys. */
export interface Setup {
  readonly after?: Config;
  /** The blocks for which `after` has other attributes or keys. */
  readonly altered?: readonly BlockInstance[];
  readonly rekeying?: Rekeying;
  /** A value that only gains or loses a sensitivity mark counts as the same. */
  readonly ignoresMarks?: boolean;
}

export function tryEdits(code: Config, edits: readonly Edit[], setup: Setup = {}): Trial {
  const { after = edited(code, edits), altered = [], rekeying, ignoresMarks } = setup;
  if (!code.hasAllModules) return { after, alterations: [], unsearched: code.folder };
  const paths = [...new Set(throughLinks(code, edits).map(({ file }) => file))];
  const dataFiles = paths.filter(isDataFile);
  const readable = paths.filter((path) => isDataFile(path) || mayReadCode(code));
  const readsEdit = (value: Evaluated): boolean => readable.length > 0 && mayDependOn(readable, value, code);
  const isAltered = (value: Evaluated): boolean => (!rekeying && isWholeModule(value)) || readsEdit(value);
  const follower = new Differ({ isAltered, formerName: rekeying?.formerName });
  const differ = ignoresMarks ? new Differ({ isAltered: readsEdit, ignoresMarks }) : follower;
  const comparison = new Comparison(new Counterparts(after, rekeying?.keyOf), differ, follower);

  const reassigned = paths.filter(isVariablesFile).flatMap((path) => reassignedIn(path, code, after));
  const unknown = reassigned.flatMap((variable) => ifUnknown(variable, code.root));
  // Terragrunt's inputs may come from any file.
  for (const variable of dataFiles.length > 0 ? code.root.module.all("variable") : reassigned)
    comparison.suspectVariable(code.root, variable);
  for (const { module, declaration } of altered) comparison.suspectReaders(module, declaration.name);

  const suspects = new Map<Module, Parts[]>();
  // A module that no edit is in, and that can read none, holds no suspect.
  const folders = new Set(paths.map((path) => posix.dirname(path)));
  for (const call of code.modules().filter(({ module }) => readable.length > 0 || folders.has(module.folder))) {
    const version = after.moduleIn(call.module.folder);
    const [broken] = version instanceof EditedModule ? version.broken : [];
    if (broken !== undefined) return { after, alterations: [], unsearched: broken };
    const inAnyCall = getOrCreate(suspects, call.module, (one) => [
      ...rewrittenIn(one, version),
      ...readingIn(one, dataFiles),
    ]);
    const all = [...inAnyCall, ...openersIn(call, readable)];
    for (const use of all.some(({ size }) => size > 0) ? usesOf(call) : []) {
      for (const parts of all) comparison.suspect(use, parts);
      unknown.push(...all.flatMap((parts) => redeclared(parts, use)).flatMap((variable) => ifUnknown(variable, use)));
    }
  }
  const { alterations, unsearched } = comparison.finish();
  const ofUnit = paths.some((path) => !isCodeFile(posix.basename(path))) ? alterationsOfUnit(code, after) : [];
  return { after, alterations: [...withInherited(alterations, after, differ), ...unknown, ...ofUnit], unsearched };
}

/** With keys, where the code decides them. */
function usesOf(module: ModuleInstance): ModuleInstance[] {
  return module.call ? expand(module.call).flatMap((call) => module.config.calledBy(call) ?? []) : [module];
}

/** The variables with a new type, or with a new default that may stand in for what they are given. */
function redeclared(parts: Parts, { call }: ModuleInstance): Declaration[] {
  return [...parts].flatMap(([declaration, names]) => {
    if (declaration.block.type.text !== "variable") return [];
    const mayFallBack = !call || argumentOf(declaration.sections, "nullable") !== undefined;
    return names.has("type") || (names.has("default") && mayFallBack) ? declaration : [];
  });
}

/** An unknown value looks the same before and after, whatever the edit does to it. */
function ifUnknown(variable: Declaration, module: ModuleInstance): Alteration[] {
  const isSeen = isKnown(evaluatorOf(module).named(variable.name));
  return isSeen ? [] : [{ kind: "variable", block: instanceOf(variable, module) }];
}
