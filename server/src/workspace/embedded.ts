import { oncePer } from "../base/collections";
import { parseHcl } from "../hcl/parse";
import type { SourceFile } from "../hcl/syntax";
import type { PlanDocument } from "../plan/model";
import { embeddedCode } from "../plan/text/embedded";

/** The HCL in a bug report, at its places in the report's own file. */
export const embeddedFile = oncePer((document: PlanDocument): SourceFile | undefined => {
  const code = document.text && embeddedCode(document.text);
  // The file's name says nothing about the syntax of the code in it.
  return code ? { ...parseHcl("", code), path: document.file } : undefined;
});
