// A value can depend on an edited file without showing it: a path that a provider opens, or a call that stays unknown.
import { posix } from "node:path";
import type { Evaluated } from "../../eval/evaluated";
import { pathsReadBy } from "../../eval/read-files";

/** As a pattern: the functions that read a file's content. */
export const FILE_FUNCTION = String.raw`(?:templatefile|file(?:base64)?(?:md5|sha\d+)?)`;
const IS_FILE_FUNCTION = new RegExp(`^(?:core::)?${FILE_FUNCTION}$`);

export function mayDependOn(paths: readonly string[], { data, origin }: Evaluated): boolean {
  // The folder may be spelled in many ways, and from any working directory.
  if (data.kind === "string") return paths.some((path) => namesFile(data.value, path));
  if (data.kind !== "unknown" || origin.kind !== "derived" || origin.site?.expression.kind !== "call") return false;
  // A path that is known is an operand, and is looked at as one.
  if (!IS_FILE_FUNCTION.test(origin.site.expression.name) || origin.from[0]?.data.kind === "string") return false;
  const read = pathsReadBy(origin.site);
  return read.length === 0 || read.some((path) => paths.includes(path));
}

function namesFile(written: string, path: string): boolean {
  if (!written.endsWith(posix.basename(path))) return false;
  const tail = posix.normalize(written.replaceAll("\\", "/")).replace(/^(\.\.\/)*\/?/, "/");
  return path.endsWith(tail);
}
