import type { Cleared } from "../base/safe-text";
import { clearPath, OutputMask } from "../report/output-mask";
import type { Report, Reported } from "../report/report";
import { inOrder, reportFindings, reportProblems } from "./build-report";
import { checkAll, configFor, runnerFor } from "./checks";
import { detailsOf, type Reporting, Register } from "./details";
import type { AnalysisInput } from "./input";
import { reportPlan } from "./plan-report";

/** Front ends get the report and its details. The rest stays in the engine, for drafts and for masking other text. */
export interface Outcome extends Reported {
  readonly reporting: Reporting;
}

/** The whole engine. Equal inputs give identical reports. */
export function analyse(input: AnalysisInput): Outcome {
  const code = configFor(input);
  const runner = runnerFor(input, code);
  const { changes } = runner.context;
  checkAll(runner);

  const variableFiles = input.variableFiles?.flatMap((file) => input.files.parse(file) ?? []);
  const outputMask = new OutputMask({ ...runner.context, variableFiles, states: input.states });
  if (changes) outputMask.prepare();
  const reporting: Reporting = { input, runner, outputMask, findings: new Register(), attributes: new Register() };
  const report: Cleared<Report> = {
    // The path of Terragrunt's copy differs from machine to machine.
    root: clearPath(code.root.isOwned ? input.root : (code.files.unit?.folder ?? input.root)),
    findings: inOrder(reportFindings(reporting)),
    plan: changes && reportPlan(changes, reporting),
    problems: reportProblems(reporting),
  };
  return { report, details: detailsOf(reporting), reporting };
}
