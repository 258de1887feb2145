import type { Cleared } from "../base/safe-text";
import { checkAll, configFor, runnerFor } from "./checks";
import { detailsOf, type Publication, Register } from "./details";
import { clearPath, Gate } from "./gate";
import type { AnalysisInput } from "./input";
import { reportPlan } from "./plan-report";
import { inOrder, publishFindings, publishProblems } from "./publish";
import type { Report, Reported } from "./report";

/** Front ends get the report and its details. The rest stays in the engine, for drafts and for masking other text. */
export interface Outcome extends Reported {
  readonly publication: Publication;
}

/** The whole engine. Equal inputs give identical reports. */
export function analyse(input: AnalysisInput): Outcome {
  const code = configFor(input);
  const runner = runnerFor(input, code);
  const { changes } = runner.context;
  checkAll(runner);

  const variableFiles = input.variableFiles?.flatMap((file) => input.files.parse(file) ?? []);
  const gate = new Gate({ ...runner.context, variableFiles, states: input.states });
  if (changes) gate.prepare();
  const publication: Publication = { input, runner, gate, findings: new Register(), attributes: new Register() };
  const report: Cleared<Report> = {
    // The path of Terragrunt's copy differs from machine to machine.
    root: clearPath(code.root.isOwned ? input.root : (code.files.unit?.folder ?? input.root)),
    findings: inOrder(publishFindings(publication)),
    plan: changes && reportPlan(changes, publication),
    problems: publishProblems(publication),
  };
  return { report, details: detailsOf(publication), publication };
}
