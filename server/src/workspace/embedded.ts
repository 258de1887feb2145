import { parseHcl } from "../hcl/parse";
import type { SourceFile } from "../hcl/syntax";
import type { PlanDocument } from "../plan/model";
import { embeddedCode } from "../plan/text/embedded";

const parsed = new WeakMap<PlanDocument, SourceFile | undefined>();

/** The HCL in a bug report, at its places in the report's own file. */
export function embeddedFile(document: PlanDocument): SourceFile | undefined {
  if (!parsed.has(document)) {
    const code = document.text && embeddedCode(document.text);
    // The file's name says nothing about the syntax of the code in it.
    parsed.set(document, code ? { ...parseHcl("", code), path: document.file } : undefined);
  }
  return parsed.get(document);
}
