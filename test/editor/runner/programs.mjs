import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function requireProgram(...names) {
  const path = findProgram(...names);
  if (!path) throw new Error(`The editor suite needs ${names.join(" or ")} on the PATH.`);
  return path;
}
