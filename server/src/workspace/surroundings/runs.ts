// The ways in which a root module's var files may be given to it.
import { posix } from "node:path";
import { isSecretName } from "../../detect/names";
import { rootVariablesOf } from "../../eval/root-variables";
import { assignmentIn, nameOfVariable } from "../../eval/variable-files";
import type { Config } from "../../modules/config";
import { isCodeFile, isVariablesFile } from "../../modules/files";
import type { Declaration } from "../../modules/module";
import { isMarkedSensitive } from "../../modules/sensitive";
import type { SourceFile } from "../../syntax/syntax";
import type { Site } from "./site";

export interface Run {
  /** The file that gives each variable. One that isn't listed is unknown. */
  readonly sources: ReadonlyMap<string, string>;
  /** The var files that it is sure not to load. */
  readonly unloaded: readonly string[];
}

/** Flags may give it any values. */
export const OPEN_RUN: Run = { sources: new Map(), unloaded: [] };

/** With `-var-file`. Other var files may lie under this one, so what only they set is unknown. */
export function runWith(site: Site, file: SourceFile): Run {
  const others = site.variableFiles().named.filter((other) => other !== file);
  const companions = others.filter((other) => !replaces(site, file, other));
  const sourceOf = (variable: Declaration): string | undefined => {
    if (assignmentIn(file, variable)) return file.path;
    return companions.some((other) => assignmentIn(other, variable)) ? undefined : usualSourceOf(site, variable);
  };
  const unloaded = others.filter((other) => !companions.includes(other)).map(({ path }) => path);
  return { sources: sourcesBy(site.code(), sourceOf), unloaded };
}

/** With no flags. Undefined if that would leave out a value which only a var file gives. */
export function plainRun(site: Site): Run | undefined {
  const files = site.variableFiles();
  const isViable = files.named.every((file) => files.variablesIn(file).every((one) => files.usualSource(one)));
  const unloaded = files.named.map(({ path }) => path);
  return isViable
    ? { sources: sourcesBy(site.code(), (variable) => usualSourceOf(site, variable)), unloaded }
    : undefined;
}

/** As Terragrunt runs it. The shell may set what the unit leaves to a default. */
export function runOfUnit(code: Config): Run {
  const sourceOf = (variable: Declaration): string | undefined => {
    const source = rootVariablesOf(code).sourceOf(variable);
    return source && !isCodeFile(posix.basename(source.file.path)) ? source.file.path : undefined;
  };
  return { sources: sourcesBy(code, sourceOf), unloaded: [] };
}

/** A flag or the shell is just where a secret belongs. */
export function isSecret(variable: Declaration): boolean {
  return isMarkedSensitive(variable) || isSecretName(variable.name);
}

/** Nobody gives both files to one run: this one sets most of what the other does, and all that a run needs of that. */
function replaces(site: Site, file: SourceFile, other: SourceFile): boolean {
  const files = site.variableFiles();
  const variables = files.variablesIn(other);
  const left = variables.filter((variable) => !assignmentIn(file, variable));
  return left.length * 2 < variables.length && left.every((variable) => files.usualSource(variable));
}

/** Only a plan shows that no flag overrides the defaults. */
function usualSourceOf(site: Site, variable: Declaration): string | undefined {
  const path = site.variableFiles().usualSource(variable)?.file.path;
  return path !== undefined && (isVariablesFile(path) || (site.plan && !isSecret(variable))) ? path : undefined;
}

function sourcesBy(code: Config, sourceOf: (variable: Declaration) => string | undefined): Map<string, string> {
  const sources = new Map<string, string>();
  for (const variable of code.root.module.all("variable")) {
    const path = sourceOf(variable);
    if (path !== undefined) sources.set(nameOfVariable(variable), path);
  }
  return sources;
}
