import type { Problem } from "../base/problem";
import type { SourceFile } from "../syntax/syntax";

/** The user's files as they are now, unsaved text included. */
export interface CodeFiles {
  /** The names of the files in a folder. Empty when it doesn't exist. No two folders share one array. */
  list(folder: string): readonly string[];
  read(path: string): string | undefined;
  /** Gives the same object for as long as the text stays the same. */
  parse(path: string): SourceFile | undefined;
  /** A file of any kind that the code reads. Undefined outside the workspace, and for one that is large or no text. */
  readAsset?(path: string): string | undefined;
  readonly disk?: Disk;
  /** The selected workspace, where the files leave no doubt about it. */
  workspace?(): string | undefined;
  /** Whether git-crypt keeps it from those who can read the repository. */
  isEncrypted?(path: string): boolean;
  /** With the files that were asked for so far, and could not be read. */
  readonly problems?: readonly Problem[];
  /** Set where Terragrunt runs the root module. */
  readonly unit?: Unit;
}

/** A Terragrunt unit's place on disk. */
export interface Unit {
  readonly folder: string;
  /** The top of its git repository. */
  readonly repository?: string;
  /** True for a folder too. */
  exists(path: string): boolean;
  mayRead(path: string): boolean;
}

/** What the functions that read files ask beyond a text. Each answer is undefined where it isn't sure. */
export interface Disk {
  kindOf(path: string): "file" | "folder" | "nothing" | undefined;
  /** Those of its files and of its folders. */
  namesIn(folder: string): readonly string[];
  /** Those of its links to folders, which `namesIn` leaves out. */
  linksIn?(folder: string): readonly string[];
  /** The same for all paths that lead to one file or folder. */
  identityOf?(path: string): string;
  /** The byte order mark that a file's text lacks, if any. Undefined for a file that isn't UTF-8. */
  markOf(path: string): "" | "\uFEFF" | undefined;
}

export const LOCK_FILE = ".terraform.lock.hcl";
export const UNIT_FILE = "terragrunt.hcl";

const CODE_FILE = /^(?![.#]).*\.(tf|tofu)(\.json)?$/;

export function isCodeFile(name: string): boolean {
  return CODE_FILE.test(name);
}

export function isVariablesFile(name: string): boolean {
  return /\.tfvars(\.json)?$/.test(name);
}

export function isOverrideFile(path: string): boolean {
  return /(^|[/_])override\.(tf|tofu)(\.json)?$/.test(path);
}

/** A module's files in the order in which they merge. `x.tofu` stands in for `x.tf`, as in OpenTofu. */
export function codeFilesAmong(names: readonly string[]): string[] {
  const code = new Set(names.filter(isCodeFile));
  const isShadowed = (name: string): boolean => {
    const twin = name.replace(/\.tf(\.json)?$/, ".tofu$1");
    return twin !== name && code.has(twin);
  };
  const read = [...code].filter((name) => !isShadowed(name)).sort();
  return [...read.filter((name) => !isOverrideFile(name)), ...read.filter(isOverrideFile)];
}

/** The variable files that Terraform loads unasked, strongest first. */
export function automaticVariableFiles(names: readonly string[]): string[] {
  const auto = names.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)).sort();
  return [...["terraform.tfvars", "terraform.tfvars.json"].filter((name) => names.includes(name)), ...auto].reverse();
}
