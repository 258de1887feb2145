import { URI } from "vscode-uri";
import { toEnginePath, toNativePath } from "../host/paths";
import { SCHEME } from "./protocol";

/** Where the engine keeps text that was pasted, and so is in no file. */
export const PASTED = `/${SCHEME}:`;

export function isPasted(path: string): boolean {
  return path.startsWith(`${PASTED}/`);
}

/** Undefined for a document that is not on disk, such as one side of a git diff. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  if (parsed.scheme === SCHEME) return PASTED + parsed.path;
  return parsed.scheme === "file" ? toEnginePath(parsed.fsPath) : undefined;
}

export function uriOf(path: string): string {
  const uri = isPasted(path)
    ? URI.from({ scheme: SCHEME, path: path.slice(PASTED.length) })
    : URI.file(toNativePath(path));
  return uri.toString();
}
