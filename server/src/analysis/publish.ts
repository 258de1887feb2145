// Turns what the rules found into a report: picks the findings that stand, and sends every string through the gate.
import { groupBy, once } from "../base/collections";
import { overlaps } from "../base/path";
import type { Place } from "../base/position";
import { sentences, text } from "../base/text";
import { reportFixes } from "./fixes";
import { Gate } from "./gate";
import type { AnalysisInput } from "./input";
import { reportPlan } from "./plan-report";
import { problemsOf } from "./problems";
import type { Report, ReportedFinding } from "./report";
import type { RuleFinding, RuleRunner } from "./rule-runner";
import { isSuppressed } from "./suppress";

const FOREIGN = text`The block is in a downloaded module, which the next ${"init"} would overwrite, so change the call's arguments or the module's own source.`;

export function publish(input: AnalysisInput, runner: RuleRunner): Report {
  const { code, changes } = runner.context;
  const gate = new Gate(
    input,
    runner.findings.flatMap(({ secrets }) => secrets ?? []),
  );
  const findings = withoutSuperseded(runner.findings)
    .filter(({ rule, subject, isSilent }) => !isSilent && !isSuppressed(rule.id, subject.place, input.files))
    .flatMap((finding) => reportFinding(finding, input, runner, gate) ?? [])
    .sort((a, b) => comparePlaces(a.place, b.place));
  const problems = [...problemsOf(input, code), ...runner.problems];
  return {
    root: input.root,
    plan: changes && reportPlan(changes, input, gate),
    findings,
    problems: problems.map((problem) => ({ ...problem, message: gate.string(problem.message) })),
    excerpt: (file, first, last) => gate.excerpt(file, first, last),
    mask: (other) => gate.string(other),
    lockedVersion: (provider) => code.lockedVersion(provider),
  };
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

function reportFinding(
  finding: RuleFinding,
  input: AnalysisInput,
  runner: RuleRunner,
  gate: Gate,
): ReportedFinding | undefined {
  const { rule, subject, confidence, message, related = [], fixes = [], follows } = finding;
  const severity = input.settings.severities[rule.id] ?? rule.severity;
  if (severity === "off") return undefined;
  return {
    rule: rule.id,
    severity,
    confidence,
    isNoise: rule.isNoise === true && confidence === "certain",
    address: subject.address && gate.string(subject.address),
    path: subject.path && gate.string(subject.path.text),
    place: subject.place,
    message: gate.text(sentences(message, subject.isForeign === true && FOREIGN)),
    related: related.map((other) => ({ place: other.place, message: gate.text(other.message) })),
    follows: follows && gate.string(follows),
    fixes: once(() => runner.attempt(rule, () => reportFixes(fixes, runner.context.code, gate)) ?? []),
  };
}

function comparePlaces(one: Place, other: Place): number {
  if (one.file !== other.file) return one.file < other.file ? -1 : 1;
  return one.range.start.line - other.range.start.line || one.range.start.character - other.range.start.character;
}
