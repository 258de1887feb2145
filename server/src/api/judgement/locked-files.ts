// A file that git-crypt has locked is skipped. That fails the check only where it keeps a plan from being judged whole.
import { posix } from "node:path";
import { lockedNote } from "../../base/git-crypt";
import { isCodeFile } from "../../modules/files";
import { clearByForm } from "../../report/output-mask";
import { clearProblem } from "../../report/places";
import type { Judged } from "./judge";
import { failing, type Remark } from "./remarks";

/** Nothing else tells what a locked file is. */
const NAMED_AS_OUTPUT = /plan|\.tfstate$/i;

export function remarksOnLockedFiles({ analyses, workspace }: Judged): Remark[] {
  const code = analyses
    .filter(({ root }) => root.plans.length > 0)
    .flatMap(({ report }) => report.problems)
    .filter(({ kind, file }) => kind === "locked" && isCodeFile(posix.basename(file)));
  const outputs = workspace.found.filter(
    ({ file, isLocked }) => isLocked && NAMED_AS_OUTPUT.test(posix.basename(file)),
  );
  return [
    ...code.map(({ file }) => failing(file, "a plan can't be compared with code that git-crypt has locked")),
    ...outputs.map(({ file }) => ({ ...clearProblem(lockedNote(file), clearByForm), fails: false })),
  ];
}
