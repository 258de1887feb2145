import { delimiter, isAbsolute, join } from "node:path";
import { disk, toEnginePath } from "./disk";

export const IS_WINDOWS = process.platform === "win32";

/** The program of this name on PATH, or at this absolute path. */
export function findProgram(program: string): string | undefined {
  const name = IS_WINDOWS && !/\.exe$/i.test(program) ? `${program}.exe` : program;
  // A relative entry in PATH would let a repository supply the program.
  const folders = /[\\/]/.test(name) ? [] : (process.env.PATH ?? "").split(delimiter);
  const paths = [name, ...folders.map((folder) => join(folder, name))];
  return paths.find((path) => isAbsolute(path) && disk.stat(toEnginePath(path))?.isFolder === false);
}
