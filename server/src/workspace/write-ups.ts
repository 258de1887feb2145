// Tells what a person wrote about Terraform, such as a guide or a bug report, from what Terraform wrote.
import { oncePer } from "../base/query";
import type { PlanDocument } from "../plan/model";
import { embeddedFile } from "./embedded";

const PROSE_FILE = /\.(?:mdx?|markdown|rst|adoc)$/i;
const LOG_FILE = /\.log(?:\.\d+)?$/i;
/** A plan indents the fences in its values. */
const FENCE = /^```/m;
const LOG_ENTRY = /\[(?:TRACE|DEBUG|INFO)\]/;

/** A log may print code or Markdown too, and its secrets are real. */
export const isWriteUp = oncePer((document: PlanDocument): boolean => {
  const { file, text } = document;
  if (text === undefined || LOG_FILE.test(file)) return false;
  if (PROSE_FILE.test(file)) return true;
  return !LOG_ENTRY.test(text) && (FENCE.test(text) || embeddedFile(document) !== undefined);
});
