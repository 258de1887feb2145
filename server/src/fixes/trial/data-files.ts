// A value can depend on an edited file without showing it: a path that a provider opens, or a call that stays unknown.
import { posix } from "node:path";
import { onceOn, oncePer } from "../../base/query";
import type { Evaluated } from "../../eval/evaluated";
import { possiblePathsOf, surePathOf } from "../../eval/file-paths";
import { fileCallsIn, pathsReadBy, READS_FILE } from "../../eval/read-files";
import type { Site } from "../../eval/scope";
import { sourcesOf } from "../../eval/sources";
import { unitFilesOf } from "../../eval/terragrunt/files";
import type { Config } from "../../modules/config";
import { isCodeFile, isVariablesFile } from "../../modules/files";
import { blocksOf, type ModuleInstance } from "../../modules/instances";
import { textOf } from "../../syntax/query";
import type { Call, SourceFile } from "../../syntax/syntax";
import { identityOf } from "./links";

/** The arguments by which providers take a file, or all files of a folder. */
export const OPENS_PATH = /\b(?:filename|source|source_(?:file|dir|directory|path)|chart)\b/;
const OPENS_FOLDER = /^(?:source_(?:dir|directory|path)|chart)$/;
const ENDS_AS_CODE = /[^/\\*]*\.(?:tf|tofu|tfvars)(?:\.json)?$/;
const TAKES_HASH = /(?:md5|sha\d+)$/;
const LISTS_FILES = /\bfileset\s*\(/;
/** A path to code can be put together in many ways, but its ending is written somewhere, or its folder is listed. */
const LEADS_TO_CODE = /\.(?:tf|tofu|tfvars)(?:\.json)?\\?"|\bfileset\s*\(|\bsource_(?:dir|directory|path)\b/;

export function isDataFile(path: string): boolean {
  return !isCodeFile(posix.basename(path)) && !isVariablesFile(path);
}

const leadsToCode = oncePer(({ text }: SourceFile): boolean => LEADS_TO_CODE.test(text));

export const fileCallsOf = onceOn((module: ModuleInstance) => blocksOf(module).flatMap(fileCallsIn));

/** The texts of the templates that a call may render, and that read files themselves. */
export function readingTemplatesOf(site: Site<Call>): string[] {
  const { files } = site.scope.module.config;
  const paths = site.expression.name === "templatefile" ? pathsReadBy(site) : [];
  return paths.map((path) => files.readAsset?.(path) ?? "").filter((template) => READS_FILE.test(template));
}

function templateLeadsToCode(module: ModuleInstance): boolean {
  const calls = module.module.files.some(({ text }) => text.includes("templatefile")) ? fileCallsOf(module) : [];
  return calls.flatMap(readingTemplatesOf).some((template) => LEADS_TO_CODE.test(template));
}

/** Whether anything may read code or a var file as it reads any other file. */
export const mayReadCode = onceOn(
  (code: Config): boolean =>
    code.modules().some(({ module }) => module.files.some(leadsToCode)) ||
    [...code.variableFiles(), ...unitFilesOf(code)].some(leadsToCode) ||
    code.modules().some(templateLeadsToCode),
);

export function mayDependOn(paths: readonly string[], value: Evaluated, code: Config): boolean {
  const { data, origin } = value;
  if (isOpened(paths, value, code)) return true;
  // The folder may be spelled in many ways, and from any working directory. But tags often name a file of code.
  if (data.kind === "string") return paths.some((path) => namesFile(data.value, path) && isDataFile(path));
  const site = data.kind === "unknown" && origin.kind === "derived" ? origin.site : undefined;
  return !!site && mayRead(paths, site, code);
}

/** Whether it is an argument that hands a provider one of these files, or a folder with one. */
export function isOpened(paths: readonly string[], value: Evaluated, code: Config): boolean {
  const hop = value.route?.kind === "hop" ? value.route.hop : undefined;
  const argument = hop?.kind === "argument" ? textOf(hop.file, hop.span).replaceAll('"', "") : "";
  const opened = OPENS_PATH.test(argument) ? surePathOf(value, code) : undefined;
  if (opened === undefined) return false;
  const folder = `${identityOf(opened, code.files)}/`;
  const isInside = (path: string): boolean =>
    identityOf(path, code.files).startsWith(folder) || path.startsWith(`${opened}/`);
  return isAmong(paths, opened, code) || (OPENS_FOLDER.test(argument) && paths.some(isInside));
}

/** Whether it is a call that may take the text or the hash of one of these files. */
export function mayRead(paths: readonly string[], { expression: call, scope }: Site, code: Config): boolean {
  if (call.kind !== "call" || !READS_FILE.test(`${call.name}(`) || !call.arguments[0]) return false;
  const name = scope.evaluate(call.arguments[0]);
  const read = possiblePathsOf(name, code);
  if (read.some((path) => isAmong(paths, path, code))) return true;
  if (name.data.kind === "string") return mayDependOn(paths, name, code);
  // An open path may name any data, but code only where a whole folder is hashed, or a part of the path ends as code does.
  const mayHashFolder = TAKES_HASH.test(call.name) && LISTS_FILES.test(scope.file.text);
  return read.length === 0 && (mayHashFolder || paths.some(isDataFile) || mayNameCode(paths, name));
}

/** As `"${var.dir}/main.tf"` does, or the pattern `"*.tf"`. */
function mayNameCode(paths: readonly string[], name: Evaluated): boolean {
  return sourcesOf(name).some((source) => {
    const part = source.kind === "literal" ? source.site.expression : undefined;
    const [ending] = (part?.kind === "string" && ENDS_AS_CODE.exec(part.value)) || [];
    return ending !== undefined && paths.some((path) => path.endsWith(ending));
  });
}

function isAmong(paths: readonly string[], wanted: string, { files }: Config): boolean {
  return paths.some((path) => identityOf(path, files) === identityOf(wanted, files));
}

function namesFile(written: string, path: string): boolean {
  if (!written.endsWith(posix.basename(path))) return false;
  const tail = posix.normalize(written.replaceAll("\\", "/")).replace(/^(\.\.\/)*\/?/, "/");
  return path.endsWith(tail);
}
