// One root module may serve several environments, through workspaces, var files or flags.
import { posix } from "node:path";
import { fileName, identifier, type NameText } from "../../base/names";
import { listOf, type Text, text } from "../../base/text";
import { evaluateIn } from "../../eval/evaluate";
import { toValue } from "../../eval/plain";
import { assignmentIn, nameOfVariable } from "../../eval/variable-files";
import type { Sharing } from "../../fixes/surroundings";
import type { SourceFile } from "../../hcl/syntax";
import { automaticVariableFiles, isVariablesFile } from "../../modules/files";
import { mentionsIn } from "../../modules/mentions";
import type { Argument } from "../../modules/module";
import { isMarkedSensitive } from "../../modules/sensitive";
import type { Plan } from "../../plan/model";
import { isSecretName } from "../../secrets/names";
import { compare } from "../../value/compare";
import { asString } from "../../value/value";
import { backendOf, expectsWorkspaces, mayHoldBackendSettings, namesState } from "./backend";
import type { Site } from "./site";

export function otherEnvironment(site: Site, file: string, variable: string | undefined): Sharing | undefined {
  if (variable !== undefined && isOwnValue(site, file, variable)) return undefined;
  const seen = otherState(site) ?? otherPlan(site) ?? otherVariableFile(site) ?? otherWorkspace(site);
  const why = seen ?? lockedVariableFile(site) ?? outsideValue(site);
  return why && { why, isSeen: seen !== undefined };
}

export function doubtAbout(site: Site, name: string, path: string): Text | undefined {
  const { root } = site.code();
  const files = site.variableFiles();
  const variable = root.module.find(name);
  if (!variable) return undefined;
  const locked = site.lockedFiles().find(isVariablesFile);
  if (locked) return text`git-crypt has locked ${site.nameOf(locked)}, which may set ${variable.name} too`;
  const own = files.named.find((file) => file.path === path);
  if (own && (files.contradicts(own) || !files.isNeeded(own))) {
    return text`the plan's variables don't show that it was made with ${site.nameOf(path)} as it is now`;
  }
  const scalar = (argument?: Argument): string | undefined =>
    argument && asString(toValue(evaluateIn(root, argument.file, argument.attribute.value)));
  const usual = scalar(files.usualSource(variable));
  const rival = files.named.find((file) => {
    const given = file === own || files.isUnused(file) ? undefined : assignmentIn(file, variable);
    // Plan text has no variables, but it shows the one value that is edited.
    return given && (site.plan?.plan.form === "json" || usual === undefined || usual === scalar(given));
  });
  return rival && text`${site.nameOf(rival.path)} sets ${variable.name} too`;
}

/** A value in a var file is one environment's own if every other has a var file that sets it instead. */
function isOwnValue(site: Site, path: string, name: string): boolean {
  const files = site.variableFiles();
  const variable = site.code().root.module.find(name);
  const sets = (file: SourceFile): boolean => variable !== undefined && assignmentIn(file, variable) !== undefined;
  const isNamed = files.named.some((file) => file.path === path);
  if (!isNamed && !files.automatic.some((file) => file.path === path)) return false;
  const others = files.named.filter((file) => file.path !== path && !files.isNeeded(file));
  const count = others.length + Number(isNamed && files.automatic.some(sets));
  return others.every(sets) && count >= Math.max(1, occupiedStates(site).length - 1) && !outsideValue(site);
}

function occupiedStates(site: Site): NameText[] {
  return site.states().flatMap(({ file, objects }) => (objects?.size === 0 ? [] : site.nameOf(file)));
}

function otherState(site: Site): Text | undefined {
  const states = occupiedStates(site);
  return states.length > 1 ? text`this code has a state in each of ${listOf(states)}` : undefined;
}

function otherPlan({ root, plan }: Site): Text | undefined {
  const differs = ({ variables }: Plan): boolean =>
    [...variables].some(([name, value]) => compare(value, plan?.plan.variables.get(name) ?? value) === "different");
  const other = root.plans.find((entry) => differs(entry.plan))?.plan;
  return other && text`${fileName(root.folder, other.file)} was planned with other variables`;
}

function otherVariableFile(site: Site): Text | undefined {
  const files = site.variableFiles();
  const overrides = (file: SourceFile): boolean =>
    files.variablesIn(file).some((variable) => files.automatic.some((other) => assignmentIn(other, variable)));
  const other = files.named.find((file) => files.contradicts(file) || !files.isNeeded(file));
  if (other) return text`${site.nameOf(other.path)} may be another environment's var file`;
  const own = files.named.find(overrides);
  return own && text`a run without ${site.nameOf(own.path)} has other values`;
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

/** A flag or the shell can give each environment its own value. For a secret, that is just where it belongs. */
function outsideValue(site: Site): Text | undefined {
  const files = site.variableFiles();
  const planned = site.plan?.plan.variables;
  const variable = site
    .code()
    .root.module.all("variable")
    .find((one) => {
      if (isMarkedSensitive(one) || isSecretName(one.name)) return false;
      if (planned?.has(nameOfVariable(one))) return !files.accountsFor(one);
      return !files.usualSource(one) && !files.named.some((file) => assignmentIn(file, one));
    });
  return variable && text`no file gives ${variable.name} its planned value, as when each environment sets its own`;
}
