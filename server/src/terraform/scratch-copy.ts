// A copy of a root module in which edits can be planned while the user's files stay as they are.
import { posix } from "node:path";
import { addTo } from "../base/collections";
import { decode } from "../base/decode";
import { reencode } from "../base/reencode";
import type { Config } from "../modules/config";
import { upwards } from "../workspace/paths";
import type { Machine } from "./machine";

const MANIFEST = ".terraform/modules/modules.json";

/**
 * It mirrors the disk from its top, so that a relative path, or a program that looks upwards for its settings, finds
 * what it would find from the original. The folders that lead to a module or to an editable file are real ones, and
 * all else in them is linked, `.terraform` too.
 */
export class ScratchCopy {
  /** The root module's copy. */
  readonly folder: string;
  /** By a file's identity: each place in the copy that stands for it. */
  readonly #places = new Map<string, string[]>();

  constructor(
    private readonly machine: Machine,
    code: Config,
    editable: readonly string[],
    private readonly top: string,
  ) {
    this.folder = this.pathOf(code.folder);
    const manifest = this.#manifest(code.folder);
    const files = manifest === undefined ? editable : [...editable, posix.join(code.folder, MANIFEST)];
    const modules = code.modules().flatMap(({ module, isOwned }) => (isOwned ? module.folder : []));
    const holders = files.flatMap((file) => [file, machine.realPath(file)].map((path) => posix.dirname(path)));
    const near = new Set([...modules, ...holders].map((folder) => machine.realPath(folder)));
    const ways = new Set([...modules, ...holders].flatMap(upwards));
    const real = new Set([...ways].flatMap((folder) => upwards(machine.realPath(folder))));

    for (const folder of real) {
      for (const path of machine.list(folder).map((name) => posix.join(folder, name))) {
        if (real.has(path)) continue;
        const place = this.#mirrored(path);
        // Of the folders further up, only the links on the way are followed: others may lead to a disk that is away.
        const target = near.has(folder) ? machine.realPath(path) : path;
        if (real.has(target)) machine.link(this.#mirrored(target), place);
        else if (path.endsWith(".tfstate") && posix.dirname(place) === this.folder) machine.copy(path, place);
        else machine.link(path, place);
        if (near.has(folder)) addTo(this.#places, machine.identityOf(path), place);
      }
    }
    for (const way of ways) {
      const link = posix.join(machine.realPath(posix.dirname(way)), posix.basename(way));
      if (!real.has(link)) machine.link(this.pathOf(way), this.#mirrored(link));
    }
    if (manifest !== undefined) this.write(posix.join(code.folder, MANIFEST), manifest);
  }

  pathOf(original: string): string {
    return this.#mirrored(this.machine.realPath(original));
  }

  /** Gives an editable file the bytes that `fix` would give it, at every path that leads to it. */
  write(file: string, text: string): void {
    const bytes = reencode(this.machine.read(file), text) ?? Buffer.from(text);
    for (const place of this.#placesOf(file)) this.machine.write(place, bytes);
  }

  /** Makes an editable file what it is on the disk. */
  reset(file: string): void {
    const bytes = this.machine.read(file);
    for (const place of this.#placesOf(file)) {
      if (bytes) this.machine.write(place, bytes);
      else this.machine.remove(place);
    }
  }

  #placesOf(file: string): string[] {
    return this.#places.get(this.machine.identityOf(file)) ?? [this.pathOf(file)];
  }

  #mirrored(realPath: string): string {
    // A drive's colon can't be part of a name.
    return posix.join(this.top, realPath.replace(/^(\/\w+):/, "$1"));
  }

  /** `init` records an absolute path for a module behind an absolute link, which would lead out of the copy. */
  #manifest(root: string): string | undefined {
    const bytes = this.machine.read(posix.join(root, MANIFEST));
    const text = bytes && decode(bytes);
    const inCopy = text?.replace(/(?<="Dir":\s*")(?=\/)/g, () => JSON.stringify(this.top).slice(1, -1));
    return inCopy === text ? undefined : inCopy;
  }
}
