import { counted, plainText } from "../../base/text";
import { toEnginePath } from "../../host/disk";
import type { Reported } from "../../report/report";
import { INPUT_OPTIONS, oneOf, parseArguments } from "../arguments";
import { BadInput, BadUsage, EXIT } from "../exit";
import { type Format, GROUPINGS } from "../formats/format";
import { openInputs, reportProblems } from "../inputs";
import { shownPath, shownProblem } from "../paths";
import { complain, print } from "../terminal";

export const OPTIONS = {
  ...INPUT_OPTIONS,
  format: { type: "string", default: "text" },
  "group-by": { type: "string" },
  "fail-on": { type: "string", default: "error" },
  baseline: { type: "string" },
  "write-baseline": { type: "string" },
} as const;

const FORMATS = {
  text: (): Promise<Format> => import("../formats/text"),
  json: (): Promise<Format> => import("../formats/json"),
  sarif: (): Promise<Format> => import("../formats/sarif"),
  markdown: (): Promise<Format> => import("../formats/markdown"),
};

/** Each level fails on its own findings, and on those of the levels before it. */
const THRESHOLDS = ["never", "error", "warning", "info"] as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, 1);
  const format = oneOf("--format", values.format, ["text", "json", "sarif", "markdown"]);
  const groupBy = values["group-by"] === undefined ? undefined : oneOf("--group-by", values["group-by"], GROUPINGS);
  if (groupBy !== undefined && format !== "text" && format !== "markdown")
    throw new BadUsage("`--group-by` is for the text and markdown formats.");
  const threshold = THRESHOLDS.indexOf(oneOf("--fail-on", values["fail-on"], THRESHOLDS));
  const { baseline, "write-baseline": newBaseline } = values;
  if (baseline !== undefined && newBaseline !== undefined)
    throw new BadUsage("Give `--baseline` or `--write-baseline`, not both.");

  const { folder, engine, history } = await openInputs(positionals[0] ?? ".", values);
  const { results: all, remarks } = await engine.judge({ isNamed: values.plan !== undefined, nameOf: shownPath });
  const unsaved = await history?.save(all);
  const failures = remarks.filter(({ fails }) => fails);
  const exitCode = (hasFindings: boolean): number => {
    for (const remark of remarks) complain(shownProblem(remark));
    if (unsaved !== undefined) throw new BadInput(unsaved);
    return hasFindings || failures.length > 0 ? EXIT.failed : EXIT.clean;
  };
  if (newBaseline !== undefined) {
    if (reportProblems(all)) return EXIT.badInput;
    (await import("../baseline")).writeBaseline(toEnginePath(newBaseline), all);
    await print(`Wrote ${plainText(counted(countFindings(all), "finding"))} to ${newBaseline}.\n`);
    return exitCode(false);
  }
  const reports =
    baseline === undefined ? all : (await import("../baseline")).withoutBaseline(toEnginePath(baseline), all);
  const problems = all.flatMap(({ report }) => report.problems);
  const results = {
    folder,
    groupBy,
    reports,
    problems: [...problems.filter(({ kind }) => kind !== "locked"), ...failures],
    skipped: [...remarks.filter(({ fails }) => !fails), ...problems.filter(({ kind }) => kind === "locked")],
    inBaseline: countFindings(all) - countFindings(reports),
  };
  await print((await FORMATS[format]()).render(results));

  const isBadInput = reportProblems(all);
  const findings = reports.flatMap(({ report }) => report.findings);
  const code = exitCode(findings.some(({ severity }) => THRESHOLDS.indexOf(severity) <= threshold));
  return isBadInput ? EXIT.badInput : code;
}

function countFindings(reports: readonly Reported[]): number {
  return reports.reduce((sum, { report }) => sum + report.findings.length, 0);
}
