// A Terragrunt unit as it lies on disk: the code that it runs, and the files that give its inputs.
import { posix } from "node:path";
import { isLocked } from "../base/git-crypt";
import { configurationOf } from "../eval/terragrunt/configuration";
import { extraArgumentsOf } from "../eval/terragrunt/extra-arguments";
import { assetsOf, sourceOf, unitFilesOf } from "../eval/terragrunt/files";
import { Config } from "../modules/config";
import { type CodeFiles, isCodeFile, type Unit, UNIT_FILE } from "../modules/files";
import { Module } from "../modules/module";
import { attributeOf, blocksOf } from "../syntax/query";
import { repositoryOf } from "./git";
import type { Host } from "./host";
import { isUnder } from "./paths";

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

/** Both are absent when the `source` is missing or unknown. */
export interface UnitCode {
  /** The folder that a local `source` names. */
  readonly source?: string;
  /** Terragrunt's copy of a remote one, if there is just one. */
  readonly download?: string;
}

/** Undefined for a parent's shared configuration, which neither includes a file nor names a source. */
export function readUnit(folder: string, files: CodeFiles, host: Host): UnitCode | undefined {
  const unit = configurationOf(withoutCode(folder, files, host));
  if (!unit) return isLocked(files.read(posix.join(folder, UNIT_FILE))) ? {} : undefined;
  const hasSource = blocksOf(unit.file.body, "terraform").some(({ body }) => attributeOf(body, "source"));
  if (!hasSource && unit.includes().length === 0) return undefined;
  const source = sourceOf(unit);
  if (source === undefined) return {};
  const isLocal = /^(\.\.?(\/|$)|\/)/.test(source);
  return isLocal ? { source: posix.resolve(folder, source) } : { download: downloadOf(source, folder, host) };
}

/** The cache has two levels of hashes, and then the source's folder after `//`. */
function downloadOf(source: string, folder: string, host: Host): string | undefined {
  const [, inner = ""] = /[^:/]\/\/([^?]*)/.exec(source) ?? [];
  const foldersIn = (parent: string): string[] =>
    host.list(parent).flatMap(({ name, isFolder }) => (isFolder ? posix.join(parent, name) : []));
  const copies = foldersIn(posix.join(folder, ".terragrunt-cache"))
    .flatMap(foldersIn)
    .map((copy) => posix.resolve(copy, `./${inner}`))
    .filter((copy) => isUnder(folder, copy) && host.list(copy).some(({ name }) => isCodeFile(name)));
  return copies.length === 1 ? copies[0] : undefined;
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
