// The signs that one root module serves several environments, through workspaces, var files or flags.
import { posix } from "node:path";
import { identifier, type NameText } from "../../base/names";
import { listOf, type Text, text } from "../../base/text";
import { isSetByUnit } from "../../eval/terragrunt/variables";
import { assignmentIn, nameOfVariable } from "../../eval/variable-files";
import type { Sharing } from "../../fixes/surroundings";
import { automaticVariableFiles, isVariablesFile } from "../../modules/files";
import { mentionsIn } from "../../modules/mentions";
import type { Plan } from "../../plan/model";
import type { SourceFile } from "../../syntax/syntax";
import { compare } from "../../value/compare";
import { backendOf, expectsWorkspaces, mayHoldBackendSettings, namesState } from "./backend";
import { isSecret } from "./runs";
import type { Site } from "./site";

export function signOfEnvironments(site: Site): Sharing | undefined {
  const seen = otherState(site) ?? otherPlan(site) ?? otherVariableFile(site) ?? otherWorkspace(site);
  const why = seen ?? signOfHiddenValues(site);
  return why && { why, isSeen: seen !== undefined };
}

/** Why some environment may have values that no file in sight holds. */
export function signOfHiddenValues(site: Site): Text | undefined {
  return lockedVariableFile(site) ?? outsideValue(site);
}

export function occupiedStates(site: Site): NameText[] {
  return site.states().flatMap(({ file, objects }) => (objects?.size === 0 ? [] : site.nameOf(file)));
}

function otherState(site: Site): Text | undefined {
  const states = occupiedStates(site);
  return states.length > 1 ? text`this code has a state in each of ${listOf(states)}` : undefined;
}

export function otherPlans({ root, plan }: Site): Plan[] {
  const differs = ({ variables }: Plan): boolean =>
    [...variables].some(([name, value]) => compare(value, plan?.plan.variables.get(name) ?? value) === "different");
  return root.plans.map((entry) => entry.plan).filter(differs);
}

function otherPlan(site: Site): Text | undefined {
  const [other] = otherPlans(site);
  return other && text`${site.nameOf(other.file)} was planned with other variables`;
}

/** The named var files that the plan may not have been made with. */
export function otherVariableFiles(site: Site): SourceFile[] {
  const files = site.variableFiles();
  return files.named.filter((file) => files.contradicts(file) || !files.isNeeded(file));
}

/** One of the plan's own, without which the automatic var files make an environment too. */
export function overridingFile(site: Site): SourceFile | undefined {
  const files = site.variableFiles();
  const overrides = (file: SourceFile): boolean =>
    files.variablesIn(file).some((variable) => files.automatic.some((other) => assignmentIn(other, variable)));
  return files.named.find((file) => files.isNeeded(file) && overrides(file));
}

export function runningWith(site: Site, { path }: SourceFile): Text {
  return text`${site.nameOf(path)} may be another environment's var file`;
}

export function runningWithout(site: Site, { path }: SourceFile): Text {
  return text`a run without ${site.nameOf(path)} has other values`;
}

function otherVariableFile(site: Site): Text | undefined {
  const [other] = otherVariableFiles(site);
  const own = overridingFile(site);
  return other ? runningWith(site, other) : own && runningWithout(site, own);
}

function lockedVariableFile(site: Site): Text | undefined {
  const isNamed = (file: string): boolean =>
    isVariablesFile(file) &&
    (posix.dirname(file) !== site.root.folder || automaticVariableFiles([posix.basename(file)]).length === 0);
  const locked = site.lockedFiles().find(isNamed);
  return locked ? text`${site.nameOf(locked)}, which git-crypt has locked, may be another environment's` : undefined;
}

function otherWorkspace(site: Site): Text | undefined {
  const { folder } = site.root;
  const code = site.code();
  const reader = code
    .modules()
    .flatMap(({ module, isOwned }) => (isOwned ? module.files : []))
    .find((file) => mentionsIn(file).has("workspace") && /\b(terraform|tofu)\s*\.\s*workspace\b/.test(file.text));
  if (reader) return text`${site.nameOf(reader.path)} reads ${"terraform.workspace"}`;

  const backend = backendOf(code.root.module);
  if (!backend || site.states().length > 0) return undefined;
  if (expectsWorkspaces(backend)) return text`the backend is set up for several workspaces`;
  const selected = site.read(posix.join(folder, ".terraform/environment"))?.trim() ?? "default";
  if (selected !== "default" && backend.type.text !== "cloud")
    return text`the workspace ${identifier(selected)} is selected`;
  const beside = site.files
    .list(folder)
    .filter(mayHoldBackendSettings)
    .map((name) => posix.join(folder, name));
  const settings = [...beside, ...site.looseFiles()]
    .filter((file) => file.endsWith(".tfbackend") || namesState(site.read(file) ?? ""))
    .map((file) => site.nameOf(file));
  return settings.length > 1 ? text`the backend has settings in each of ${listOf(settings)}` : undefined;
}

/** A flag or the shell can give each environment its own value. */
function outsideValue(site: Site): Text | undefined {
  const files = site.variableFiles();
  const planned = site.plan?.plan.variables;
  const variable = site
    .code()
    .root.module.all("variable")
    .find((one) => {
      if (isSecret(one) || isSetByUnit(one, site.code())) return false;
      if (planned?.has(nameOfVariable(one))) return !files.accountsFor(one);
      return !files.usualSource(one) && !files.named.some((file) => assignmentIn(file, one));
    });
  return variable && text`no file gives ${variable.name} its planned value, as when each environment sets its own`;
}
