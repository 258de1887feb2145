import { closeSync, type Dirent, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import type { Entry, Host, Stat } from "../workspace/host";
import { upwards } from "../workspace/paths";
import { identityOf } from "./identity";
import { toEnginePath, toNativePath } from "./paths";

export { toEnginePath, toNativePath } from "./paths";

const CHUNK_SIZE = 1024 * 1024;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file.",
  ENOTDIR: "There is no such file.",
  EISDIR: "This is a folder, not a file.",
  EACCES: "You have no permission to read this file.",
  EPERM: "You have no permission to read this file.",
  ELOOP: "This link leads back to itself.",
};

export const disk: Host = {
  list: (folder) => unlessItFails(() => list(folder)) ?? [],
  linksToFolders: (folder) => unlessItFails(() => linksToFolders(folder)) ?? [],
  stat: (path) => unlessItFails(() => stat(path)),
  realPath,
  read: (path, limit) => unlessItFails(() => read(path, limit)),
  chunks,
};

function list(folder: string): Entry[] {
  if (isInLoop(folder)) return [];
  const isFile = (entry: Dirent): boolean =>
    entry.isFile() || unlessItFails(() => statSync(toNativePath(`${folder}/${entry.name}`)).isFile()) === true;
  return readdirSync(toNativePath(folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() || isFile(entry))
    .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
}

function linksToFolders(folder: string): string[] {
  return readdirSync(toNativePath(folder), { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink() && unlessItFails(() => stat(`${folder}/${entry.name}`))?.isFolder)
    .map(({ name }) => name);
}

/** A module's `source` can lead through a link to a folder that the path has passed already. */
function isInLoop(folder: string): boolean {
  const real = realPath(folder);
  return real !== folder && upwards(folder).some((above) => above !== folder && realPath(above) === real);
}

function realPath(path: string): string | undefined {
  return unlessItFails(() => toEnginePath(realpathSync.native(toNativePath(path))));
}

function stat(path: string): Stat | undefined {
  const stats = statSync(toNativePath(path), { throwIfNoEntry: false });
  if (!stats) return undefined;
  const inode = stats.isFile() && stats.nlink > 1 ? identityOf(toNativePath(path)) : undefined;
  return { isFolder: stats.isDirectory(), size: stats.size, modifiedAt: stats.mtimeMs, inode };
}

function read(path: string, limit = Infinity): Uint8Array | undefined {
  const stats = statSync(toNativePath(path), { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const bytes = Buffer.allocUnsafe(Math.min(stats.size, limit));
  const descriptor = openSync(toNativePath(path), "r");
  try {
    let filled = 0;
    for (let size = -1; size !== 0 && filled < bytes.length; filled += size) {
      size = readSync(descriptor, bytes.subarray(filled));
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

function* chunks(path: string): Generator<Uint8Array> {
  const descriptor = explained(() => openSync(toNativePath(path), "r"));
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_SIZE);
    const next = (): number => explained(() => readSync(descriptor, buffer));
    for (let size = next(); size > 0; size = next()) yield buffer.subarray(0, size);
  } finally {
    closeSync(descriptor);
  }
}

function unlessItFails<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

function explained<Result>(attempt: () => Result): Result {
  try {
    return attempt();
  } catch (cause) {
    const { code = "unknown cause" } = cause as NodeJS.ErrnoException;
    throw new Error(CAUSES[code] ?? `The file can't be read (${code}).`, { cause });
  }
}
