import { RULES } from "../../api/rules";
import { addTo, groupBy } from "../../base/collections";
import type { Cause } from "../../base/rule-id";
import type { ChangeReport } from "../../report/report";
import { byGravity, indexOf, reasonsOf } from "../report-index";
import { count, nameOfCause } from "../wording";
import type { Branch, View } from "./branch";
import { type Folded, resourceBranch } from "./resources";

/** More resources than this start with their groups closed. */
const MOST_EXPANDED = 50;

export function fold(changes: readonly ChangeReport[]): Folded[] {
  const leaders = new Set(changes.filter(({ follows }) => follows === undefined).map(({ address }) => address));
  const byLeader = groupBy(changes, ({ follows }) =>
    follows !== undefined && leaders.has(follows) ? follows : undefined,
  );
  return (byLeader.get(undefined) ?? []).map((change) => ({
    change,
    followers: change.deposed === undefined ? (byLeader.get(change.address) ?? []) : [],
  }));
}

export function unfolded(changes: readonly ChangeReport[]): Folded[] {
  return changes.map((change) => ({ change, followers: [] }));
}

/** The root module's own resources, then a group for each module instance. */
export function byModule(folded: readonly Folded[], view: View): Branch[] {
  const modules = groupBy(folded, ({ change }): string => change.module);
  const own = (modules.get("") ?? []).map((one) => resourceBranch(one, view));
  modules.delete("");
  const groups = [...modules].map(([label, members]) => group({ kind: "module", label }, members, folded.length, view));
  return [...own, ...groups];
}

/** Real changes first. A resource stands under each of its causes, so that noise never hides a real change. */
export function byCause(folded: readonly Folded[], view: View): Branch[] {
  const causes = new Map<Cause, Folded[]>();
  for (const one of folded) for (const cause of causesOf(one.change, view)) addTo(causes, cause, one);
  const ruleOf = (cause: Cause): (typeof RULES)[number] | undefined => RULES.find(({ id }) => id === cause);
  const rank = (cause: Cause): number => Number(ruleOf(cause)?.isNoise === true);
  return [...causes]
    .sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1))
    .map(([cause, members]) => {
      const heading = {
        kind: "cause",
        label: nameOfCause(cause),
        tooltipMarkdown: ruleOf(cause)?.docs.summary,
      } as const;
      return group(heading, members, folded.length, view);
    });
}

function causesOf(change: ChangeReport, { result, hideNoise }: View): Set<Cause> {
  if (change.cause) return new Set([change.cause]);
  const reasons = reasonsOf(change);
  const real = reasons.filter(({ isNoise }) => !isNoise);
  if (reasons.length > 0) return new Set((hideNoise && real.length > 0 ? real : reasons).map(({ cause }) => cause));
  const drift = indexOf(result)
    .findingsOn(change)
    .find(({ rule }) => rule.startsWith("drift/"));
  return new Set([drift?.rule ?? (["update", "replace"].includes(change.action) ? "unexplained" : "intended")]);
}

export function group(
  heading: { readonly kind: "module" | "cause" | "edit"; readonly label: string; readonly tooltipMarkdown?: string },
  members: readonly Folded[],
  total: number,
  view: View,
): Branch {
  return {
    key: `${heading.kind} ${heading.label}`,
    describe() {
      const changes = members.flatMap(({ change, followers }) => [change, ...followers]);
      const [gravest] = changes.flatMap((change) => indexOf(view.result).findingsOn(change)).sort(byGravity);
      const description = count(changes.length, "change");
      return {
        ...heading,
        description,
        accessibleLabel: `${heading.label}, ${description}`,
        children: total <= MOST_EXPANDED ? "expanded" : "collapsed",
        severity: gravest?.severity,
        isNoise: changes.every(({ isNoise }) => isNoise),
      };
    },
    children: () => members.map((member) => resourceBranch(member, view, heading.kind === "module")),
  };
}
