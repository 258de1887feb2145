import type { Report, ReportedFinding, ReportedProblem } from "../report/report";

/**
 * Makes a filter that drops from each report what an earlier one has said, as happens where roots share a module or
 * a log. Two plans that say different things about one line both keep their finding.
 */
export function withoutRepeats(): (report: Report) => Report {
  const said = new Set<string>();
  const isNew = <Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] => {
    const fresh = items.filter((item) => !said.has(keyOf(item)));
    for (const item of fresh) said.add(keyOf(item));
    return fresh;
  };
  return (report) => {
    const planned = new Set(report.plan?.changes.map(({ address }) => address));
    return {
      ...report,
      findings: isNew(report.findings, (finding) => findingKey(finding, planned)),
      problems: isNew(report.problems, problemKey),
    };
  };
}

function findingKey({ rule, place, path, address, message }: ReportedFinding, planned: ReadonlySet<string>): string {
  const isAboutPlan = address !== undefined && planned.has(address) && !rule.startsWith("secret/");
  return JSON.stringify([rule, place.file, place.range.start, path, isAboutPlan && [address, message]]);
}

function problemKey({ file, range, message }: ReportedProblem): string {
  return JSON.stringify([file, range?.start, message]);
}
