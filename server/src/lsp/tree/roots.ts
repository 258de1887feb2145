import { codeSpan } from "../../base/markdown";
import type { PlanReport } from "../../report/report";
import { byGravity, changesOf } from "../report-index";
import { count, summaryOf } from "../wording";
import { type Branch, messageBranch, type View } from "./branch";
import { byEdit } from "./edits";
import { byCause, byModule, fold, unfolded } from "./groups";

const WARNINGS: Partial<Record<PlanReport["status"], string>> = {
  partial: "This plan is incomplete: it was targeted, or is cut off.",
  errored: "This plan failed, so it may lack changes.",
};

const GROUPINGS = { module: byModule, cause: byCause, edit: byEdit };

/** Undefined for a root with no plan. */
export function rootBranch(view: View, isExpanded: boolean): Branch | undefined {
  const { result, session } = view;
  const { root, plan, report } = result;
  if (!plan || !report.plan) return undefined;
  const shown = report.plan;
  return {
    key: root.id,
    describe() {
      const label = session.labelOf(root.id);
      const source = session.labelOf(plan.file);
      const affected = shown.stale?.addresses.length ? ` for ${count(shown.stale.addresses.length, "resource")}` : "";
      const description = summaryOf(plan) + (shown.isStale ? ` · stale${affected}` : "");
      return {
        kind: "root",
        label,
        description,
        accessibleLabel: `${label}, ${description}`,
        tooltipMarkdown: `From ${codeSpan(source)}.`,
        children: isExpanded ? "expanded" : "collapsed",
        severity: report.findings.toSorted(byGravity)[0]?.severity,
      };
    },
    children() {
      const all = (view.groupBy === "edit" ? unfolded : fold)(changesOf(report));
      const folded = all.filter(
        ({ change, followers }) => !(view.hideNoise && change.isNoise && followers.length === 0),
      );
      const unreadable = report.problems.some(({ file, kind }) => file === shown.file && kind === undefined);
      const unparsed = report.problems.find(({ kind }) => kind === "syntax");
      const before = [
        unreadable && shown.status === "complete" && "The plan's file can't be read now. This is its last good result.",
        WARNINGS[shown.status],
        unparsed && `${session.labelOf(unparsed.file)} has a syntax error, so findings may be missing.`,
        all.length === 0 && summaryOf(plan),
      ];
      const hidden = all.length - folded.length;
      return [
        ...before.flatMap((words) => (words ? messageBranch(words) : [])),
        ...GROUPINGS[view.groupBy](folded, view),
        ...(hidden > 0 ? [messageBranch(`${count(hidden, "change")} hidden as noise`)] : []),
      ];
    },
  };
}
