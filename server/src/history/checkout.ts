// A root module's files beside the repository that holds them.
import { getOrCreate } from "../base/collections";
import { isLocked } from "../base/git-crypt";
import { type CodeFiles, isCodeFile, isVariablesFile } from "../modules/files";
import { outlineOf } from "../syntax/native/outline";
import { parseHcl } from "../syntax/parse";
import type { SourceFile } from "../syntax/syntax";
import type { Commits } from "./commits";
import { nameOf } from "./tree";

export interface WorkTree {
  readonly files: CodeFiles;
  /** From the top of the repository, with links resolved. Undefined outside it, and inside a submodule. */
  pathOf(file: string): string | undefined;
  isIgnored(file: string): boolean;
}

/** The commits were read for too narrow a folder. */
export class OutOfScope extends Error {
  constructor(readonly path: string) {
    super("The path lies outside the folder whose history was read.");
  }
}

const LFS_POINTER = "version https://git-lfs.";
const DOWNLOADED = /\/\.(?:terraform|terragrunt-cache)(?:\/|$)/;

export function isHcl(path: string): boolean {
  const name = nameOf(path);
  return isCodeFile(name) || isVariablesFile(name) || name.endsWith(".hcl");
}

export class Checkout {
  readonly #paths = new Map<string, string | undefined>();
  readonly #trees = new Map<string, Map<string, SourceFile>>();
  readonly #lastOutlines = new Map<string, SourceFile>();

  constructor(
    readonly workTree: WorkTree,
    readonly commits: Commits,
  ) {}

  /** As git knows a file or a folder. Undefined where it holds none of its versions, so that only today's is known. */
  pathOf(file: string): string | undefined {
    return getOrCreate(this.#paths, file, () => {
      const { scope, head } = this.commits;
      const path = this.workTree.pathOf(file);
      if (path === undefined) return undefined;
      if (scope !== "" && path !== scope && !path.startsWith(`${scope}/`)) throw new OutOfScope(path);
      if (this.workTree.files.isEncrypted?.(file)) return undefined;
      if (this.commits.treeOf(head).blobOf(path) !== undefined) return path;
      return DOWNLOADED.test(file) || this.workTree.isIgnored(file) ? undefined : path;
    });
  }

  /** As a checkout on this machine would give it. Undefined if git holds only a stand-in. */
  textOf(file: string, path: string, blob: string): string | undefined {
    const text = this.commits.textOf(path, blob, isHcl);
    if (isLocked(text) || text.startsWith(LFS_POINTER)) return undefined;
    const hasOtherEndings = !text.includes("\r") && this.workTree.files.read(file)?.includes("\r\n") === true;
    return hasOtherEndings ? text.replaceAll("\n", "\r\n") : text;
  }

  parse(file: string, path: string, blob: string): SourceFile {
    const versions = getOrCreate(this.#trees, file, () => new Map<string, SourceFile>());
    return getOrCreate(versions, blob, () => {
      const text = this.textOf(file, path, blob) ?? this.commits.textOf(path, blob, isHcl);
      const { files } = this.workTree;
      if (files.read(file) === text) return files.parse(file) ?? parseHcl(file, text);
      const outline = file.endsWith(".tf") ? outlineOf(file, text, this.#lastOutlines.get(file)) : undefined;
      if (outline) this.#lastOutlines.set(file, outline);
      return outline ?? parseHcl(file, text);
    });
  }
}
