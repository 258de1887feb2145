// The files of one commit. A parent's tree shares with it each folder that is the same in both.
import { getOrCreate } from "../base/collections";
import type { FileChange, TreeEntry } from "./git";

interface Folder {
  readonly blobs: ReadonlyMap<string, string>;
  /** The same array for as long as no file comes or goes. */
  readonly names: readonly string[];
}

const EMPTY: Folder = { blobs: new Map(), names: [] };

export class Tree {
  private constructor(
    private readonly listed: ReadonlyMap<string, Folder>,
    private readonly changed: ReadonlyMap<string, Folder>,
  ) {}

  static of(entries: readonly TreeEntry[]): Tree {
    const all = new Tree(new Map(), new Map()).before(entries.map(({ path, blob }) => ({ path, before: blob })));
    return new Tree(all.changed, new Map());
  }

  blobOf(path: string): string | undefined {
    return this.#folder(folderOf(path)).blobs.get(nameOf(path));
  }

  filesIn(folder: string): readonly string[] {
    return this.#folder(folder).names;
  }

  foldersIn(folder: string): string[] {
    const prefix = folder === "" ? "" : `${folder}/`;
    const below = [...this.listed.keys(), ...this.changed.keys()].filter(
      (path) => path !== folder && path.startsWith(prefix) && this.filesIn(path).length > 0,
    );
    return [...new Set(below.map((path) => path.slice(prefix.length).replace(/\/.*/s, "")))];
  }

  /** With the changes undone, one after the other. */
  before(changes: Iterable<FileChange>): Tree {
    const drafts = new Map<string, Map<string, string>>();
    for (const { path, before } of changes) {
      const blobs = getOrCreate(drafts, folderOf(path), (folder) => new Map(this.#folder(folder).blobs));
      if (before === undefined) blobs.delete(nameOf(path));
      else blobs.set(nameOf(path), before);
    }
    const changed = new Map(this.changed);
    for (const [folder, blobs] of drafts) {
      const { names } = this.#folder(folder);
      const hasSameNames = names.length === blobs.size && names.every((name) => blobs.has(name));
      changed.set(folder, { blobs, names: hasSameNames ? names : [...blobs.keys()].sort() });
    }
    return new Tree(this.listed, changed);
  }

  #folder(path: string): Folder {
    return this.changed.get(path) ?? this.listed.get(path) ?? EMPTY;
  }
}

/** The top of the work tree is "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** Git's paths are normal, so this is far cheaper than `basename`. */
export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
