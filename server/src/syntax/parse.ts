import { LineIndex } from "../base/position";
import { parseJson } from "./json/file";
import { parseNative } from "./native/file";
import type { SourceFile } from "./syntax";

const CR_ALONE = "The lines end in CR alone, which Terraform doesn't accept. Save the file with LF or CRLF.";

/** Never throws: what can't be read is listed in `errors`, and the rest is in the tree. */
export function parseHcl(path: string, text: string): SourceFile {
  const syntax = /\.json$/i.test(path) ? "json" : "native";
  const parsed = syntax === "json" ? parseJson(path, text) : parseNative(text);
  const endsLinesInCr = parsed.errors.length > 0 && text.includes("\r") && !text.includes("\n");
  const errors = endsLinesInCr ? [{ start: 0, end: 0, message: CR_ALONE }, ...parsed.errors] : parsed.errors;
  return { path, text, lines: new LineIndex(text), syntax, ...parsed, errors };
}
