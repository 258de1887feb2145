// What one folder of a repository says about who runs which code.
import { posix } from "node:path";
import { READS_FILE } from "../../eval/read-files";
import { localSource } from "../../modules/config";
import { isCodeFile, isVariablesFile, UNIT_FILE } from "../../modules/files";
import { argumentOf, type Declaration, readModule } from "../../modules/module";
import type { FileStore } from "../file-store";
import type { Host } from "../../workspace/host";
import { filesOfUnit, readUnit } from "../terragrunt";
import { backendOf, mayHoldBackendSettings } from "./backend";

const SKIPPED = new Set([".git", ".terraform", ".terragrunt-cache", "node_modules"]);
/** Code without these calls no module and has no backend, so it need not be parsed. */
const TELLING = /\b(?:source|backend|cloud)\b/;
const LEFT_BY_A_RUN = /\.tfstate(?:\.d)?$|^\.terraform$/;

/** The paths that it leads to are real ones, with no symbolic link. */
export interface FolderScan {
  readonly hasCode: boolean;
  /** It is planned by itself, even if others call it too. */
  readonly isDeployed: boolean;
  readonly calls: readonly string[];
  /** OpenTofu allows an expression as a module's source, which may then name any folder. */
  readonly hasUnknownCall: boolean;
  /** Its code may read other files, which may lie anywhere. */
  readonly readsFiles: boolean;
  /** The files and folders that it reaches through a symbolic link. */
  readonly links: readonly string[];
  /** Those that a Terragrunt unit includes or reads. */
  readonly unitFiles: readonly string[];
  /** Var files and backend settings, if it has no code. */
  readonly looseFiles: readonly string[];
  readonly subfolders: readonly string[];
}

export function scanFolder(
  folder: string,
  files: FileStore,
  host: Host,
  realPath: (path: string) => string,
): FolderScan {
  const paths = (isWanted: (name: string) => boolean): string[] =>
    files
      .list(folder)
      .filter(isWanted)
      .map((name) => posix.join(folder, name));
  const code = paths(isCodeFile);
  const isUnit = files.list(folder).includes(UNIT_FILE);
  const module = code.some((file) => TELLING.test(files.read(file) ?? "")) ? readModule(folder, files) : undefined;
  const sources = module?.all("module").map((call) => localSource(call) ?? writtenSource(call)) ?? [];
  const unit = isUnit ? readUnit(folder, files, host) : undefined;
  const calls = [...sources, unit?.source].flatMap((source) => (source?.startsWith("/") ? source : []));
  const hasCode = !!unit || code.length > 0;
  const entries = files.entries(folder);
  const usable = hasCode
    ? entries.flatMap(({ name }) => (SKIPPED.has(name) ? [] : posix.join(folder, name)))
    : paths(isVariablesFile);
  return {
    hasCode,
    isDeployed: entries.some(({ name }) => LEFT_BY_A_RUN.test(name)) || (!!module && !!backendOf(module)),
    calls: calls.map(realPath),
    hasUnknownCall: sources.includes(undefined),
    readsFiles: isUnit || code.some((file) => READS_FILE.test(files.read(file) ?? "")),
    links: [...usable, ...calls].filter((path) => realPath(path) !== path).map(realPath),
    unitFiles: isUnit && hasCode ? filesOfUnit(folder, files, host).map(realPath) : [],
    looseFiles: hasCode ? [] : paths((name) => isVariablesFile(name) || mayHoldBackendSettings(name)),
    subfolders: entries.flatMap(({ name, isFolder }) =>
      isFolder && !SKIPPED.has(name) ? posix.join(folder, name) : [],
    ),
  };
}

function writtenSource({ sections }: Declaration): string | undefined {
  const source = argumentOf(sections, "source")?.attribute.value;
  if (!source) return "";
  return source.kind === "string" ? source.value : undefined;
}
