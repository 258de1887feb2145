import { checkAll, finish, runnerFor, type Steps } from "./checks";
import { draftOf } from "./draft";
import { Gate } from "./gate";
import type { AnalysisInput } from "./input";
import { reportPlan } from "./plan-report";
import { inOrder, publishFindings, publishProblems } from "./publish";
import type { Report } from "./report";

/** Up to this many blocks and changes, a whole analysis is as quick as a keystroke needs. */
const MOST_WITHOUT_DRAFTS = 400;

/** The whole engine. Equal inputs give identical reports. */
export function analyse(input: AnalysisInput): Report {
  return finish(analyseInSteps(input));
}

/** For a caller that must stay responsive. The files must not change between the steps. */
export function* analyseInSteps(input: AnalysisInput): Steps<Report> {
  const runner = runnerFor(input);
  const { code, changes } = runner.context;
  yield* checkAll(runner);

  const found = runner.findings.flatMap(({ secrets }) => secrets ?? []);
  const gate = new Gate(input, found);
  const published = publishFindings(input, runner, gate);
  yield;
  const isLarge = code.blocks().length + (changes?.all.length ?? 0) > MOST_WITHOUT_DRAFTS;
  const report: Report = {
    root: input.root,
    plan: changes && reportPlan(changes, input, gate),
    findings: inOrder(published),
    problems: publishProblems(input, runner, gate),
    excerpt: (file, first, last) => gate.excerpt(file, first, last),
    mask: (other) => gate.string(other),
    lockedVersion: (provider) => code.lockedVersion(provider),
    draft: (next, file) => {
      const basis = { report, published, gate, files: code.sourceFiles() };
      return isLarge ? draftOf(basis, next, file, analyse) : undefined;
    },
  };
  return report;
}
