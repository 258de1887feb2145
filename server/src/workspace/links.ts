import { posix } from "node:path";
import { getOrCreate } from "../base/collections";
import type { Host } from "./host";
import { upwards } from "./paths";

/** What was read through a symbolic link. A watcher tells of a change under one of its paths only. */
export class Links {
  /** By the real path. */
  readonly #aliases = new Map<string, Set<string>>();

  constructor(private readonly host: Host) {}

  note(path: string): void {
    const real = this.host.realPath(path);
    if (real === undefined || real === path) return;
    getOrCreate(this.#aliases, real, () => new Set<string>()).add(path);
    // A host that watches does so where it is asked.
    this.host.stat(real);
  }

  /** The path itself comes first. It need not exist any more. */
  waysTo(path: string): string[] {
    const real = this.#aliases.size > 0 ? realPathOf(path, this.host) : path;
    const aliases = upwards(real).flatMap((above) =>
      [...(this.#aliases.get(above) ?? [])].map((alias) => posix.join(alias, posix.relative(above, real))),
    );
    return [...new Set([path, real, ...aliases])];
  }
}

/** Also for a file that doesn't exist. */
export function realPathOf(path: string, host: Host): string {
  const parent = posix.dirname(path);
  return host.realPath(path) ?? (parent === path ? path : posix.join(realPathOf(parent, host), posix.basename(path)));
}
