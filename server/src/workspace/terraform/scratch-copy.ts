// A copy of a root module in which edits can be planned while the user's files stay as they are.
import { posix } from "node:path";
import type { Config } from "../../config/config";
import type { CodeFiles } from "../../config/files";
import type { Texts } from "../fix-all";
import type { Machine } from "./machine";

/**
 * The copy keeps the layout of everything that the code can reach by a relative path. The folders that lead to a
 * module or to an edited file are real ones, and all else in them is linked, `.terraform` too. Returns the root's copy.
 */
export function makeCopy(
  machine: Machine,
  code: Config,
  texts: Texts,
  varFiles: readonly string[],
  to: string,
): string {
  const modules = ownedModules(code);
  const holders = [...texts.keys(), ...varFiles.map((file) => posix.join(code.folder, file))].map((file) =>
    posix.dirname(file),
  );
  const reached = modules.map((folder) => posix.resolve(folder, "../".repeat(climbOf(folder, code.files))));
  const top = [...reached, ...holders].reduce(commonFolder);
  const real = new Set([...modules, ...holders].flatMap((folder) => foldersFrom(top, folder)));
  const copyOf = (path: string): string => posix.join(to, posix.relative(top, path));
  for (const folder of real) {
    for (const path of machine.list(folder).map((name) => posix.join(folder, name))) {
      if (path.endsWith(".tfstate") && folder === code.folder) machine.copy(path, copyOf(path));
      else if (!real.has(path)) machine.link(path, copyOf(path));
    }
  }
  for (const [file, text] of texts) machine.write(copyOf(file), text);
  return copyOf(code.folder);
}

function ownedModules(code: Config): string[] {
  const owned = code.blocks().filter(({ scope }) => scope.module.isOwned);
  return [...new Set([code.folder, ...owned.map(({ scope }) => scope.module.module.folder)])];
}

/** How many folders up the module's own paths lead, as in `file("${path.module}/../../policy.json")`. */
function climbOf(folder: string, files: CodeFiles): number {
  const code = files.list(folder).filter((name) => /\.(tf|tofu|tfvars)(\.json)?$/.test(name));
  const climbs = code.flatMap((name) => files.read(posix.join(folder, name))?.match(/(?:\.\.[/"])+/g) ?? []);
  return climbs.reduce((most, climb) => Math.max(most, climb.length / "../".length), 0);
}

function commonFolder(one: string, other: string): string {
  return /^\.\.(\/|$)/.test(posix.relative(one, other)) ? commonFolder(posix.dirname(one), other) : one;
}

function foldersFrom(top: string, folder: string): string[] {
  return posix.relative(top, folder) === "" ? [folder] : [...foldersFrom(top, posix.dirname(folder)), folder];
}
