import { oncePer } from "../base/query";
import type { PlanDocument } from "../plan/model";
import { embeddedCode } from "../plan/text/embedded";
import { parseHcl } from "../syntax/parse";
import type { SourceFile } from "../syntax/syntax";

/** The HCL in a bug report, at its places in the report's own file. */
export const embeddedFile = oncePer((document: PlanDocument): SourceFile | undefined => {
  const code = document.text && embeddedCode(document.text);
  // The file's name says nothing about the syntax of the code in it.
  return code ? { ...parseHcl("", code), path: document.file } : undefined;
});
