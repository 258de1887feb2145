// `check` passes only what it has judged whole. This finds every reason not to, whatever the findings are.
import { plainText } from "../../base/text";
import { SAME_MOMENT_MS } from "../../diff/stale/comparison";
import type { Staleness } from "../../diff/staleness";
import type { Plan } from "../../plan/model";
import type { Analysis } from "../../workspace/analyse-root";
import type { PlanEntry } from "../../workspace/plan-order";
import type { Root } from "../../workspace/roots";
import type { Workspace } from "../../workspace/workspace";
import { resultOf } from "../private/results";
import type { Result } from "../results";
import { remarksOnLockedFiles } from "./locked-files";
import { failing, type Remark, skipping } from "./remarks";

export interface JudgeOptions {
  /** The user has named the plans, so none is skipped. */
  readonly isNamed: boolean;
  /** How a remark is to name a file. */
  readonly nameOf: (file: string) => string;
}

export interface Judgement {
  /** A plan in these is stale only if it was judged to be. */
  readonly results: readonly Result[];
  readonly remarks: readonly Remark[];
}

export interface Judged extends Pick<JudgeOptions, "nameOf"> {
  readonly workspace: Workspace;
  readonly analyses: readonly Analysis[];
}

const GAPS: Readonly<Record<NonNullable<Plan["gap"]>, string>> = {
  targeted: "this plan was targeted, so it may leave out changes",
  "cut-off": "this plan is cut off, or has parts left out",
  "unknown-action": "this plan has an action that driftlens doesn't know",
};

const MISSING = {
  "cut-off": "this log ends before its plan",
  "event-stream": "this event stream has no values to judge: save `terraform show -json` of its plan",
};

export async function judge(workspace: Workspace, { isNamed, nameOf }: JudgeOptions): Promise<Judgement> {
  const stale = new Map<PlanEntry, Staleness>();
  const skipped: { root: Root; plan: PlanEntry; staleness: Staleness }[] = [];
  const analyses = workspace.analyseAll((root, plan) => {
    const staleness = workspace.plansOf(root).stalenessOf(plan);
    if (!staleness || (staleness.isUnproved && !isNamed)) return true;
    stale.set(plan, staleness);
    if (isNamed || staleness.isOnlyFixed) return true;
    skipped.push({ root, plan, staleness });
    return false;
  });
  const inputs = { workspace, analyses, nameOf };
  const reasonOf = (root: Root, { why }: Staleness): string =>
    analyses.find((analysis) => analysis.root === root)?.reporting.outputMask.string(plainText(why)) ?? "";
  const binaries = workspace.found.filter(({ kind }) => kind === "binary-plan");
  const remarks = [
    ...skipped.map(({ root, plan, staleness }) => skipping(plan.plan.file, reasonOf(root, staleness))),
    ...analyses.flatMap((analysis) => {
      const { root, plan } = analysis;
      const staleness = plan && isNamed ? stale.get(plan) : undefined;
      const reason = lackIn(analysis) ?? (staleness && `this plan is stale: ${reasonOf(root, staleness)}`);
      return plan && reason !== undefined ? failing(plan.plan.file, reason) : [];
    }),
    ...remarksOnMissingPlans(inputs, isNamed),
    ...remarksOnLockedFiles(inputs),
    ...(binaries.length > 0
      ? (await import("./binary-plans")).remarksOnBinaryPlans(
          binaries,
          inputs,
          skipped.map(({ plan }) => plan.plan),
        )
      : []),
  ];
  const results = analyses.map((analysis) => {
    const { plan, report } = analysis;
    const isStale = plan !== undefined && stale.has(plan);
    return resultOf({ ...analysis, report: { ...report, plan: report.plan && { ...report.plan, isStale } } });
  });
  return { results, remarks: [...new Map(remarks.map((one) => [one.file + one.message, one])).values()] };
}

function lackIn({ plan, report }: Analysis): string | undefined {
  if (report.plan?.status === "errored") return "this plan stopped at an error";
  return report.plan?.status === "partial" ? GAPS[plan?.plan.gap ?? "targeted"] : undefined;
}

/** Such a file has nothing to compare. If it was only found, a plan that was saved after it is taken for its own. */
function remarksOnMissingPlans({ workspace, analyses }: Judged, isNamed: boolean): Remark[] {
  return [...workspace.roots().values()].flatMap((root) =>
    root.documents.flatMap(({ file, missingPlan }) => {
      if (!missingPlan) return [];
      if (isNamed) return failing(file, MISSING[missingPlan]);
      const time = workspace.found.find((found) => found.file === file)?.modifiedAt ?? 0;
      const isItsPlan = ({ root: other, plan }: Analysis): boolean =>
        (other === root || !root.isRunnable) &&
        !!plan &&
        plan.plan.file !== file &&
        plan.madeAt > time - SAME_MOMENT_MS;
      if (analyses.some(isItsPlan)) return [];
      const isOld = workspace.plansOf(root).isEditedSince(time);
      return isOld ? skipping(file, "the code was edited after it was made") : failing(file, MISSING[missingPlan]);
    }),
  );
}
