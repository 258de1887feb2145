// What one folder holds: code, and files that Terraform wrote.
import { posix } from "node:path";
import { isDefined } from "../base/collections";
import { isLocked } from "../base/git-crypt";
import { localSource } from "../modules/config";
import { type CodeFiles, isCodeFile, isVariablesFile, UNIT_FILE } from "../modules/files";
import { readModule } from "../modules/module";
import { type FileKind, HEAD_SIZE, sniff } from "../plan/sniff";
import type { Host } from "./host";
import { readUnit } from "./terragrunt";

/** Source code and media. Opening them all would cost far more than the rest of discovery. */
const NEVER_OUTPUT =
  /\.(hcl|tftpl|tpl|[cm]?[jt]sx?|map|py[ci]?|go|rs|rb|java|kt|class|jar|cs|[ch](pp)?|php|swift|sh|ps1|sql|rego|ya?ml|toml|lock|s?css|html?|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|mp[34]|gz|tgz|exe|dll|so|o)$/i;

/** The plans in these are examples. */
const MANUAL = /^(readme|changelog|contributing|upgrad(e|ing))\b.*\.(md|rst|adoc)$/i;

export interface FolderCode {
  readonly hasCode: boolean;
  readonly isTerragrunt: boolean;
  /** Where its code is: the folder itself, unless it is a Terragrunt unit with a source that is on disk. */
  readonly codeFolder: string;
  /** The folders that it calls as modules. */
  readonly calls: readonly string[];
}

export interface FoundFile {
  readonly file: string;
  readonly kind: FileKind | undefined;
  /** By git-crypt, so that its kind is unknown. */
  readonly isLocked?: boolean;
  readonly size: number;
  readonly modifiedAt: number;
}

/** Undefined for a folder in which Terraform has nothing to run. */
export function scanCode(folder: string, files: CodeFiles, host: Host): FolderCode | undefined {
  const names = files.list(folder);
  const hasCode = names.some(isCodeFile);
  const isTerragrunt = names.includes(UNIT_FILE);
  const unit = isTerragrunt ? readUnit(folder, files, host) : undefined;
  if (!hasCode && !unit) return undefined;
  const codeFolder = unit?.source ?? (hasCode ? undefined : unit?.download) ?? folder;
  const calls = [unit?.source, ...readModule(folder, files).all("module").map(localSource)].filter(isDefined);
  return { hasCode, isTerragrunt, codeFolder, calls: calls.filter((called) => called !== folder) };
}

/** Opens a file only if it has changed since it was last surveyed. */
export function scanFile(file: string, host: Host, last: FoundFile | undefined): FoundFile | undefined {
  const name = posix.basename(file);
  // Its text is read as code, so only that it is there counts.
  if (isVariablesFile(name)) return last ?? { file, kind: undefined, size: 0, modifiedAt: 0 };
  if (isCodeFile(name) || NEVER_OUTPUT.test(name) || MANUAL.test(name)) return undefined;
  const stat = host.stat(file);
  if (!stat) return undefined;
  if (last?.size === stat.size && last.modifiedAt === stat.modifiedAt) return last;
  const head = host.read(file, HEAD_SIZE);
  return {
    file,
    kind: head && sniff(head),
    isLocked: isLocked(head),
    size: stat.size,
    modifiedAt: stat.modifiedAt,
  };
}
