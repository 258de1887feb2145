// A Terragrunt unit as it lies on disk: the code that it runs, and the files that give its inputs.
import { posix } from "node:path";
import { isLocked } from "../base/git-crypt";
import { configurationOf } from "../eval/terragrunt/configuration";
import { extraArgumentsOf } from "../eval/terragrunt/extra-arguments";
import { assetsOf, localSourceOf, unitFilesOf } from "../eval/terragrunt/files";
import { attributeOf, blocksOf } from "../hcl/query";
import { Config } from "../modules/config";
import { type CodeFiles, type Unit, UNIT_FILE } from "../modules/files";
import { Module } from "../modules/module";
import { repositoryOf } from "./git";
import type { Host } from "./host";

export function unitIn(folder: string, files: CodeFiles, host: Host): Unit {
  return {
    folder,
    repository: repositoryOf(folder, host),
    exists: (path) => files.read(path) !== undefined || host.stat(path) !== undefined,
    mayRead: () => true,
  };
}

/** The same files, as Terragrunt runs them. */
export function underUnit(files: CodeFiles, unit: Unit): CodeFiles {
  return {
    unit,
    list: (path) => files.list(path),
    read: (path) => files.read(path),
    parse: (path) => files.parse(path),
  };
}

/**
 * `source` is absent when it is remote, missing or unknown. Undefined for a parent's shared configuration, which
 * neither includes a file nor names a source.
 */
export function readUnit(folder: string, files: CodeFiles, host: Host): { readonly source?: string } | undefined {
  const unit = configurationOf(withoutCode(folder, files, host));
  if (!unit) return isLocked(files.read(posix.join(folder, UNIT_FILE))) ? {} : undefined;
  const hasSource = blocksOf(unit.file.body, "terraform").some(({ body }) => attributeOf(body, "source"));
  return hasSource || unit.includes().length > 0 ? { source: localSourceOf(unit) } : undefined;
}

/** Each file in which an edit may change what the unit plans, apart from its code. */
export function filesOfUnit(folder: string, files: CodeFiles, host: Host): string[] {
  const asked = new Set<string>();
  const config = withoutCode(folder, files, host, asked);
  const unit = configurationOf(config);
  if (!unit) return [];
  // Only working them out shows the paths that a loop makes.
  unit.inputs();
  extraArgumentsOf(unit);
  return [...new Set([...unitFilesOf(config).flatMap((file) => assetsOf(file, config)), ...asked])];
}

/** It notes the files that are asked for, and opens none but the configuration. */
function withoutCode(folder: string, files: CodeFiles, host: Host, asked = new Set<string>()): Config {
  const noting: CodeFiles = {
    ...underUnit(files, unitIn(folder, files, host)),
    parse(path) {
      asked.add(path);
      return files.parse(path);
    },
    readAsset(path) {
      asked.add(path);
      return undefined;
    },
  };
  return new Config(folder, noting, undefined, (path) => new Module(path, []));
}
