// Who else runs a root module's file, by the layout of the repository alone.
import { posix } from "node:path";
import { fileName } from "../../base/names";
import { listOf, prose, type Text, text } from "../../base/text";
import type { Sharing } from "../../fixes/surroundings";
import type { Host } from "../../workspace/host";
import { isUnder } from "../paths";
import type { Site } from "./site";

/** Undefined when only this root module can be running the file. */
export function sharingOf(file: string, site: Site, host: Host): Sharing | undefined {
  const users = otherUsersOf(file, site);
  if (users.length > 0) return { why: alsoUse(users, file, site), isSeen: true };
  const why = lyingOutside(file, site) ?? linkTo(file, site, host) ?? unseenUsersOf(file, site);
  return why && { why, isSeen: false };
}

/** The folders of those root modules, spelled as this one's is. */
export function otherUsersOf(file: string, site: Site): string[] {
  const { users } = site.repository.layoutAround(site.root.folder);
  return othersAmong(
    waysTo(file, site).flatMap((path) => users.get(path) ?? []),
    site,
  );
}

export function othersAmong(roots: readonly string[], { root: { folder }, repository }: Site): string[] {
  const own = repository.realPath(folder);
  return [...new Set(roots)]
    .filter((root) => root !== own)
    .map((root) => posix.join(folder, posix.relative(own, root)));
}

export function alsoUse(roots: readonly string[], file: string, site: Site): Text {
  const names = listOf(roots.map((root) => site.nameOf(root)).sort());
  return text`${names} also ${prose(roots.length > 1 ? "use" : "uses")} ${site.nameOf(file)}`;
}

/** It may serve another repository. */
export function lyingOutside(file: string, site: Site): Text | undefined {
  return isUnder(site.root.folder, file) ? undefined : text`${site.nameOf(file)} lies outside this root module`;
}

export function linkTo(file: string, site: Site, host: Host): Text | undefined {
  const { root, repository } = site;
  const { linked } = repository.layoutAround(root.folder);
  const name = site.nameOf(file);
  const isLinked =
    repository.realPath(file) !== posix.join(repository.realPath(root.folder), name) ||
    waysTo(file, site).some((path) => linked.has(path)) ||
    host.stat(file)?.inode !== undefined;
  return isLinked ? text`${name} has more than one path, through a link` : undefined;
}

export function unseenUsersOf(file: string, site: Site): Text | undefined {
  const { repository } = site;
  const { unknownCallers, isWhole } = repository.layoutAround(site.root.folder);
  const root = repository.realPath(site.root.folder);
  const [caller] = posix.dirname(repository.realPath(file)) === root ? [] : unknownCallers;
  if (caller !== undefined) return text`${fileName(root, caller)} calls a module by an expression`;
  return isWhole ? undefined : text`the repository is too large to search for other users of ${site.nameOf(file)}`;
}

function waysTo(file: string, { repository }: Site): string[] {
  const real = repository.realPath(file);
  return [real, posix.dirname(real)];
}
