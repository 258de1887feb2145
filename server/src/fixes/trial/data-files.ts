// A value can depend on an edited file without showing it: a path that a provider opens, or a call that stays unknown.
import { posix } from "node:path";
import type { Evaluated } from "../../eval/evaluated";
import { possiblePathsOf } from "../../eval/file-paths";
import { READS_FILE } from "../../eval/read-files";

export function mayDependOn(paths: readonly string[], { data, origin }: Evaluated): boolean {
  // The folder may be spelled in many ways, and from any working directory.
  if (data.kind === "string") return paths.some((path) => namesFile(data.value, path));
  const site = data.kind === "unknown" && origin.kind === "derived" ? origin.site : undefined;
  const call = site?.expression;
  const [name] = call?.kind === "call" && READS_FILE.test(`${call.name}(`) ? call.arguments : [];
  if (!site || !name) return false;
  const value = site.scope.evaluate(name);
  if (value.data.kind === "string") return mayDependOn(paths, value);
  const read = possiblePathsOf(value, site.scope.module.config);
  return read.length === 0 || read.some((path) => paths.includes(path));
}

function namesFile(written: string, path: string): boolean {
  if (!written.endsWith(posix.basename(path))) return false;
  const tail = posix.normalize(written.replaceAll("\\", "/")).replace(/^(\.\.\/)*\/?/, "/");
  return path.endsWith(tail);
}
