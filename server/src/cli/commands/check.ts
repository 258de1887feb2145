import type { Report } from "../../analysis/report";
import { counted, plainText } from "../../base/text";
import { toEnginePath } from "../../host/disk";
import type { Root } from "../../workspace/roots";
import { INPUT_OPTIONS, oneOf, parseArguments } from "../arguments";
import { BadUsage, EXIT } from "../exit";
import type { Format } from "../formats/format";
import { openInputs, reportProblems } from "../inputs";
import { shownPath } from "../paths";
import { complain, print } from "../terminal";

export const OPTIONS = {
  ...INPUT_OPTIONS,
  format: { type: "string", default: "text" },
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
  const threshold = THRESHOLDS.indexOf(oneOf("--fail-on", values["fail-on"], THRESHOLDS));
  const { baseline, "write-baseline": newBaseline } = values;
  if (baseline !== undefined && newBaseline !== undefined)
    throw new BadUsage("Give `--baseline` or `--write-baseline`, not both.");

  const inputs = await openInputs(positionals[0] ?? ".", values);
  const all = inputs.analyses.map(({ report }) => report);
  if (newBaseline !== undefined) {
    if (reportProblems(inputs)) return EXIT.badInput;
    (await import("../baseline")).writeBaseline(toEnginePath(newBaseline), all);
    await print(`Wrote ${plainText(counted(countFindings(all), "finding"))} to ${newBaseline}.\n`);
    return EXIT.clean;
  }
  const reports =
    baseline === undefined ? all : (await import("../baseline")).withoutBaseline(toEnginePath(baseline), all);
  const inBaseline = countFindings(all) - countFindings(reports);
  await print(
    (await FORMATS[format]()).render({ folder: inputs.folder, reports, problems: inputs.problems, inBaseline }),
  );

  if (!values.plan) for (const { root } of inputs.analyses) mentionBinaryPlan(root);
  if (reportProblems(inputs)) return EXIT.badInput;
  const fails = ({ plan, findings }: Report): boolean =>
    plan?.status === "errored" || findings.some(({ severity }) => THRESHOLDS.indexOf(severity) <= threshold);
  return reports.some(fails) ? EXIT.failed : EXIT.clean;
}

function countFindings(reports: readonly Report[]): number {
  return reports.reduce((sum, { findings }) => sum + findings.length, 0);
}

function mentionBinaryPlan({ plans, binaryPlans: [newest] }: Root): void {
  if (!newest || plans.length > 0) return;
  complain(
    `${shownPath(newest.file)}: A binary plan is read only if \`--plan\` names it, because that runs Terraform.`,
  );
}
