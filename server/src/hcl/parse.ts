import { LineIndex } from "../base/position";
import { parseJson } from "./json/file";
import { parseNative } from "./native/file";
import type { SourceFile } from "./syntax";

/** Never throws: what can't be read is listed in `errors`, and the rest is in the tree. */
export function parseHcl(path: string, text: string): SourceFile {
  const syntax = /\.json$/i.test(path) ? "json" : "native";
  const parsed = syntax === "json" ? parseJson(path, text) : parseNative(text);
  return { path, text, lines: new LineIndex(text), syntax, ...parsed };
}
