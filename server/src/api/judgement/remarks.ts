// What `check` says of a plan that it can't pass, or that it leaves out.
import { clearByForm } from "../../report/output-mask";
import { clearProblem } from "../../report/places";
import type { ReportedProblem } from "../../report/report";

export interface Remark extends ReportedProblem {
  /** It fails the run. Otherwise the plan was skipped. */
  readonly fails: boolean;
}

/** Such a leftover would block every commit, even the one that mends what it failed at. */
export const OUTDATED = "it shows too little to be compared with the code, whose files are newer";

export function failing(file: string, reason: string): Remark {
  return { ...clearProblem({ file, message: `The check fails, because ${reason}.` }, clearByForm), fails: true };
}

export function skipping(file: string, reason: string): Remark {
  const message = `This plan was skipped, because it is stale: ${reason}.`;
  return { ...clearProblem({ file, message }, clearByForm), fails: false };
}
