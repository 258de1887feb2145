// The files as a commit has them. What git doesn't hold, such as a downloaded module, stays as it is today.
import { posix } from "node:path";
import { getOrCreate, isDefined } from "../base/collections";
import { oncePer } from "../base/query";
import type { CodeFiles, Disk, Unit } from "../modules/files";
import type { SourceFile } from "../syntax/syntax";
import { type Checkout, isHcl } from "./checkout";
import type { Footprint } from "./footprint";
import type { Tree } from "./tree";

/** By git's listing of a folder. A module is indexed anew only for another array. */
const listingsIn = oncePer<Checkout, WeakMap<readonly string[], Map<string, readonly string[]>>>(() => new WeakMap());

export class OldFiles implements CodeFiles {
  readonly unit: Unit | undefined;
  readonly disk: Disk = {
    kindOf: (file) => this.#kindOf(file),
    namesIn: (folder) => this.#namesIn(folder),
    linksIn: (folder) => this.#now.disk?.linksIn?.(this.today(folder)) ?? [],
    markOf: (file) => this.#now.disk?.markOf(this.today(file)),
  };

  constructor(
    private readonly checkout: Checkout,
    private readonly tree: Tree,
    private readonly footprint: Footprint,
    /** Where a file lies now, if its root module has moved since. */
    private readonly today: (file: string) => string,
  ) {
    const { unit } = this.#now;
    const exists = (file: string): boolean =>
      this.checkout.pathOf(file) === undefined ? unit?.exists(file) === true : this.#kindInTree(file) !== "nothing";
    this.unit = unit && { ...unit, exists };
  }

  get #now(): CodeFiles {
    return this.checkout.workTree.files;
  }

  workspace(): string | undefined {
    return this.#now.workspace?.();
  }

  list(folder: string): readonly string[] {
    const path = this.checkout.pathOf(folder);
    if (path === undefined) return this.#now.list(this.today(folder));
    this.footprint.noteFolder(path);
    const held = this.tree.filesIn(path);
    const byFolder = getOrCreate(listingsIn(this.checkout), held, () => new Map<string, readonly string[]>());
    return getOrCreate(byFolder, folder, () => {
      const blobs = held.filter(isHcl).map((name) => this.tree.blobOf(posix.join(path, name)));
      this.checkout.commits.read(blobs.filter(isDefined));
      // Git has a link under the path that it leads to.
      const isElsewhere = (name: string): boolean =>
        this.checkout.pathOf(posix.join(folder, name)) !== posix.join(path, name);
      return [...new Set([...held, ...this.#now.list(this.today(folder)).filter(isHcl).filter(isElsewhere)])].sort();
    });
  }

  read(file: string): string | undefined {
    return this.#text(file, (own) => this.#now.read(own));
  }

  readAsset(file: string): string | undefined {
    const text = this.#text(file, (own) => this.#now.readAsset?.(own));
    return text?.includes("\0") ? undefined : text;
  }

  parse(file: string): SourceFile | undefined {
    const path = this.checkout.pathOf(file);
    if (path === undefined) return this.#now.parse(this.today(file));
    this.footprint.noteParsed(path);
    const blob = this.tree.blobOf(path);
    return blob === undefined ? undefined : this.checkout.parse(file, path, blob);
  }

  #text(file: string, readToday: (file: string) => string | undefined): string | undefined {
    const path = this.checkout.pathOf(file);
    if (path === undefined) return readToday(this.today(file));
    this.footprint.noteFile(path);
    const blob = this.tree.blobOf(path);
    return blob === undefined ? undefined : this.checkout.textOf(file, path, blob);
  }

  #kindOf(file: string): ReturnType<Disk["kindOf"]> {
    const today = this.#now.disk?.kindOf(this.today(file));
    return today === undefined || this.checkout.pathOf(file) === undefined ? today : this.#kindInTree(file);
  }

  #kindInTree(file: string): ReturnType<Disk["kindOf"]> {
    const path = this.checkout.pathOf(file) ?? "";
    this.footprint.noteBelow(path);
    if (this.tree.blobOf(path) !== undefined) return "file";
    return this.tree.filesIn(path).length + this.tree.foldersIn(path).length > 0 ? "folder" : "nothing";
  }

  #namesIn(folder: string): readonly string[] {
    const path = this.checkout.pathOf(folder);
    const today = this.#now.disk?.namesIn(this.today(folder)) ?? [];
    if (path === undefined) return today;
    this.footprint.noteBelow(path);
    const unheld = today.filter((name) => this.checkout.pathOf(posix.join(folder, name)) === undefined);
    return [...new Set([...this.tree.filesIn(path), ...this.tree.foldersIn(path), ...unheld])];
  }
}
