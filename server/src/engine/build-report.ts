// Turns what the rules found into a report: picks the findings that stand, and sends every string through the output mask.
import { mapCancellably } from "../base/cancellation";
import { groupBy, isDefined } from "../base/collections";
import { overlaps } from "../base/path";
import type { Place } from "../base/position";
import { sentences, text } from "../base/text";
import { clearPlace, clearProblem } from "../report/places";
import type { ReportedFinding, ReportedProblem } from "../report/report";
import type { Reporting } from "./details";
import type { AnalysisInput } from "./input";
import { problemsOf } from "./problems";
import type { RuleFinding } from "./rule-runner";
import { isSuppressed } from "./suppress";

const FOREIGN = text`The block is in a downloaded module, which the next ${"init"} would overwrite, so change the call's arguments or the module's own source.`;

/** The findings that stand, masked. */
export function reportFindings(reporting: Reporting): ReportedFinding[] {
  const { input, runner } = reporting;
  const published = mapCancellably(withoutSuperseded(runner.findings), (found) => {
    const { rule, subject } = found;
    const stands = !isAboutSample(found, input) && !isSuppressed(rule.id, subject.place, input.files);
    return stands ? reportFinding(found, reporting) : undefined;
  });
  return published.filter(isDefined);
}

export function reportProblems({ input, runner, outputMask }: Reporting): ReportedProblem[] {
  const problems = [...problemsOf(input, runner.context.code), ...runner.problems];
  return problems.map((problem) =>
    clearProblem(problem, (message) =>
      problem.kind === "terraform" ? outputMask.complaint(message) : outputMask.string(message),
    ),
  );
}

export function inOrder(findings: readonly ReportedFinding[]): ReportedFinding[] {
  return findings.toSorted((one, other) => comparePlaces(one.place, other.place));
}

function isAboutSample({ rule, subject, isSelfEvident }: RuleFinding, input: AnalysisInput): boolean {
  return rule.id.startsWith("secret/") && !isSelfEvident && input.isFoundWriteUp?.(subject.place.file) === true;
}

function withoutSuperseded(findings: readonly RuleFinding[]): RuleFinding[] {
  const specific = groupBy(
    findings.filter(({ rule }) => rule.supersedes),
    ({ subject }) => subject.address,
  );
  return findings.filter(
    ({ rule, subject }) =>
      !specific
        .get(subject.address)
        ?.some(
          (other) =>
            other.rule.supersedes?.includes(rule.id) &&
            overlaps(other.subject.path?.steps ?? [], subject.path?.steps ?? []),
        ),
  );
}

function reportFinding(finding: RuleFinding, { input, outputMask, findings }: Reporting): ReportedFinding | undefined {
  const { rule, subject, confidence, message, related = [], follows } = finding;
  const severity = input.settings.severities[rule.id] ?? rule.severity;
  if (severity === "off") return undefined;
  return {
    id: findings.add(finding),
    rule: rule.id,
    severity,
    confidence,
    isNoise: rule.isNoise === true && confidence === "certain",
    address: subject.address === undefined ? undefined : outputMask.string(subject.address),
    path: subject.path && outputMask.string(subject.path.text),
    place: clearPlace(subject.place),
    message: outputMask.text(sentences(message, subject.isForeign === true && FOREIGN)),
    related: related.map((other) => ({ place: clearPlace(other.place), message: outputMask.text(other.message) })),
    follows: follows === undefined ? undefined : outputMask.string(follows),
    isCarried: false,
  };
}

function comparePlaces(one: Place, other: Place): number {
  if (one.file !== other.file) return one.file < other.file ? -1 : 1;
  return one.range.start.line - other.range.start.line || one.range.start.character - other.range.start.character;
}
