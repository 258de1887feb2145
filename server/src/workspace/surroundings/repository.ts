// Who else runs a root module's files. The user may have opened only that one folder, so this looks at the whole
// repository, and heeds no `exclude`.
import { posix } from "node:path";
import { addTo, getOrCreate } from "../../base/collections";
import { once, untracked } from "../../base/query";
import type { SampleKind } from "../../rules/rule";
import type { Host } from "../../workspace/host";
import { FileStore } from "../file-store";
import { repositoryOf } from "../git";
import { realPathOf } from "../links";
import { reachedFrom } from "../module-calls";
import { isUnder, upwards } from "../paths";
import { sampleKindOf } from "../sample-folders";
import { TrackedFiles } from "../tracked-files";
import { type FolderScan, scanFolder } from "./folder-scan";

const MOST_FOLDERS = 50_000;

/** Every path in it is a real one, with no symbolic link. */
export interface Layout {
  readonly roots: readonly string[];
  /** The root modules that run each folder's code, or that read or have a link to each file. */
  readonly users: ReadonlyMap<string, readonly string[]>;
  /** The root modules with code that reads files. */
  readonly fileReaders: readonly string[];
  /** The files and folders that some code reaches through a symbolic link. */
  readonly linked: ReadonlySet<string>;
  /** Var files and backend settings in folders without code, which any root module may be given. */
  readonly looseFiles: readonly string[];
  /** The folders with a module call that can't be followed. */
  readonly unknownCallers: readonly string[];
  /** False when there were too many folders to search. */
  readonly isWhole: boolean;
}

export class Repository {
  readonly tracked: TrackedFiles;
  readonly #folders = new Map<string, FolderScan>();
  readonly #layouts = new Map<string, Layout>();
  readonly #realPaths = new Map<string, string>();
  #opened: readonly string[] = [];

  constructor(
    private readonly host: Host,
    private readonly files: FileStore,
  ) {
    this.tracked = new TrackedFiles(host);
  }

  setFolders(opened: readonly string[]): void {
    this.#opened = opened;
    this.#layouts.clear();
  }

  /** Outside a git repository, it covers the opened folder and the folders right beside that. */
  layoutAround(root: string): Layout {
    const repository = this.#outermost(this.realPath(root));
    const top = repository ?? this.realPath(this.#opened.find((folder) => isUnder(folder, root)) ?? root);
    return getOrCreate(this.#layouts, top, () => this.#search(top, repository === undefined));
  }

  /** An opened folder may become a repository. A file outside both is never committed. */
  mayHold(file: string): boolean {
    return this.#opened.some((folder) => isUnder(folder, file)) || !!repositoryOf(posix.dirname(file), this.host);
  }

  sampleKindOf(file: string): SampleKind | undefined {
    const around = this.#opened.filter((folder) => isUnder(folder, file));
    return around.map((folder) => sampleKindOf(posix.relative(folder, file))).find((kind) => kind !== undefined);
  }

  /** Whether a file, with its links resolved, lies in an opened folder or in the repository of this root module. */
  surrounds(root: string, file: string): boolean {
    const real = this.realPath(file);
    return [...this.#opened, repositoryOf(root, this.host) ?? root].some((top) => isUnder(this.realPath(top), real));
  }

  /** Whether the change on disk alters any answer that was given. */
  didChange(path: string): boolean {
    this.#realPaths.clear();
    const real = this.realPath(path);
    // A new folder may be heard of only through a file in it.
    const holder = upwards(posix.dirname(real)).find((above) => this.#folders.has(above));
    const changed = [...new Set([real, this.realPath(posix.dirname(path)), holder ?? real])].filter((folder) => {
      const before = this.#folders.get(folder);
      return before && this.#folders.delete(folder) && JSON.stringify(before) !== JSON.stringify(this.#scan(folder));
    });
    if (changed.length > 0) this.#layouts.clear();
    return changed.length > 0;
  }

  /** Also for a file that doesn't exist yet. */
  realPath(path: string): string {
    return getOrCreate(this.#realPaths, path, () => realPathOf(path, this.host));
  }

  /** The same texts, each under the one of `paths` that leads to its file or its folder, if any does. */
  underPaths<Item>(byFile: ReadonlyMap<string, Item>, paths: ReadonlySet<string>): Map<string, Item> {
    const identity = (path: string): string => this.host.stat(path)?.inode ?? this.realPath(path);
    const known = once(() => new Map([...paths].map((path) => [identity(path), path])));
    const ownPath = (file: string): string =>
      known().get(identity(file)) ??
      posix.join(known().get(identity(posix.dirname(file))) ?? posix.dirname(file), posix.basename(file));
    return new Map([...byFile].map(([file, item]) => [paths.has(file) ? file : ownPath(file), item]));
  }

  #search(top: string, withNeighbours: boolean): Layout {
    const parent = posix.dirname(top);
    const due = new Set([top, ...(withNeighbours ? [parent, ...this.#scan(parent).subfolders] : [])]);
    const folders = new Map<string, FolderScan>();
    for (const path of due) {
      if (folders.size === MOST_FOLDERS) break;
      const folder = this.#scan(path);
      folders.set(path, folder);
      for (const next of [...folder.calls, ...(isUnder(top, path) ? folder.subfolders : [])]) due.add(next);
    }

    const all = [...folders.values()];
    const called = new Set(all.flatMap(({ calls }) => calls));
    const users = new Map<string, string[]>();
    const where = (test: (folder: FolderScan, path: string) => boolean): string[] =>
      [...folders].flatMap(([path, folder]) => (test(folder, path) ? path : []));
    const roots = where(({ hasCode, isDeployed }, path) => hasCode && (isDeployed || !called.has(path)));
    for (const root of roots) {
      const reached = [...reachedFrom(root, folders)].flatMap((path) => [path, ...(folders.get(path)?.links ?? [])]);
      for (const path of new Set([...reached, ...(folders.get(root)?.unitFiles ?? [])])) addTo(users, path, root);
    }
    return {
      roots,
      users,
      fileReaders: [...new Set(where(({ readsFiles }) => readsFiles).flatMap((path) => users.get(path) ?? []))],
      unknownCallers: where(({ hasUnknownCall }) => hasUnknownCall),
      linked: new Set(all.flatMap(({ links }) => links)),
      looseFiles: all.flatMap(({ looseFiles }) => looseFiles),
      isWhole: folders.size === due.size,
    };
  }

  #scan(folder: string): FolderScan {
    return getOrCreate(this.#folders, folder, () => {
      // Others run only what is saved. What lies outside the workspace is read once, and not kept.
      const isKept = this.files.folders.has(folder) && !untracked(() => this.files.hasUnsavedText);
      const files = isKept ? this.files : new FileStore(this.host, true);
      return untracked(() => scanFolder(folder, files, this.host, (path) => this.realPath(path)));
    });
  }

  /** A submodule's code may be called from the repository that holds it. */
  #outermost(folder: string): string | undefined {
    const repository = repositoryOf(folder, this.host);
    const outer = repository && repository !== "/" ? repositoryOf(posix.dirname(repository), this.host) : undefined;
    return outer && this.host.stat(posix.join(outer, ".gitmodules")) ? this.#outermost(outer) : repository;
  }
}
