// The engine's paths are absolute and have forward slashes. On Windows they are `/c:/infra` and `/unc:/server/share`.
import { posix, win32 } from "node:path";

const UNC = "/unc:";

export function toEnginePath(native: string, platform = process.platform): string {
  if (platform !== "win32") return posix.resolve(native);
  const path = win32.resolve(native).replaceAll("\\", "/").replace(/\/$/, "");
  // Editors and shells disagree on the case of a drive letter.
  return path.startsWith("//") ? UNC + path.slice(1) : `/${path.charAt(0).toLowerCase()}${path.slice(1)}`;
}

export function toNativePath(path: string, platform = process.platform): string {
  if (platform !== "win32") return path;
  if (path.startsWith(`${UNC}/`)) return `/${path.slice(UNC.length)}`.replaceAll("/", "\\");
  return path.slice(1).replace(/:$/, ":/").replaceAll("/", "\\");
}
