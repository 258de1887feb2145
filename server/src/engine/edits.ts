// Which edit each change is put down to. A cascade has that of its root.
import type { ChangedResource } from "../diff/changed-resource";
import type { Explanation } from "../diff/diff";
import { type BlamedEdit, editAmong, type Gap } from "../diff/evidence";
import { GAPS } from "../diff/evidence-words";
import { rootOf, upstreamOf } from "../diff/upstream";
import { evaluatorOf } from "../eval/module-evaluator";
import { sourcesOf } from "../eval/sources";
import type { Blames } from "../history/history";
import type { TextMask } from "../report/output-mask";
import { clearPlace } from "../report/places";
import type { HistoryReport, ReportedEdit } from "../report/report";

/** A chain of unknown values is passed in one step, so only known ones count towards it. */
const LONGEST_CHAIN = 20;

export function editOfChange(resource: ChangedResource, blames: Blames): BlamedEdit | undefined {
  const { action, reason } = resource.change;
  if (!blames.isRead) return undefined;
  if (action === "create" || action === "delete" || action === "forget") {
    const [blame] = blames.at(resource.change, []);
    return blame ? editAmong([blame]) : editBehindKeys(resource, blames);
  }
  const root = action === "read" || reason === "replace_by_triggers" ? rootOf(resource) : resource;
  return root === resource ? undefined : editAtRoot(root, blames, 0);
}

export function editOfAttribute(
  { diff, cause, evidence }: Explanation,
  blames: Blames,
  depth = 0,
): BlamedEdit | undefined {
  if (evidence.some(({ kind }) => kind === "came-back")) return undefined;
  const own = editAmong(evidence);
  const follows = !own && cause === "drift/cascade" && blames.isRead && depth < LONGEST_CHAIN;
  const upstream = follows ? upstreamOf(diff) : undefined;
  if (!upstream) return own;
  const read = upstream.resource.explanationsAt(upstream.path).flatMap((one) => one.evidence);
  return editAmong(read) ?? editAtRoot(rootOf(upstream.resource), blames, depth + 1);
}

/** The keys come from another resource's value, which the plan changes. */
function editBehindKeys({ block, changes }: ChangedResource, blames: Blames): BlamedEdit | undefined {
  const collection = block && evaluatorOf(block.module).repetitionOf(block.declaration)?.value;
  const read = (collection ? sourcesOf(collection) : []).flatMap((source) =>
    source.kind === "block" ? changes.of(source.block).flatMap((other) => other.explanationsAt(source.path)) : [],
  );
  return firstEditOf(read, blames, 0);
}

/** What forces a replacement comes first. */
function editAtRoot(root: ChangedResource, blames: Blames, depth: number): BlamedEdit | undefined {
  const { action, replacePaths } = root.change;
  if (action === "create") return editAmong(blames.at(root.change, []));
  const reasons = action === "replace" ? replacePaths.flatMap((path) => root.explanationsAt(path)) : root.explanations;
  return firstEditOf(reasons, blames, depth);
}

function firstEditOf(explanations: readonly Explanation[], blames: Blames, depth: number): BlamedEdit | undefined {
  const direct = editAmong(explanations.flatMap(({ evidence }) => evidence));
  const cascade = explanations.find(({ cause }) => cause === "drift/cascade");
  return direct ?? (cascade && editOfAttribute(cascade, blames, depth));
}

export function clearEdit(edit: BlamedEdit | undefined, mask: TextMask): ReportedEdit | undefined {
  if (!edit) return undefined;
  const { place, commit, confidence } = edit;
  return { place: clearPlace(place), commit: commit && mask.objectId(commit.id), confidence };
}

export function reportHistory(
  { gap, isRead, hasBase }: Blames,
  changes: readonly { readonly explanations: readonly Explanation[] }[],
  mask: () => TextMask,
): HistoryReport {
  const gapBehind = ({ cause, confidence, evidence }: Explanation): Gap | undefined => {
    if (cause !== "intended" || confidence === "certain") return undefined;
    const own = gap ?? evidence.find((one) => one.kind === "gap")?.gap;
    // Nothing that the user could do would help with that one.
    return own === "untraced" ? undefined : own;
  };
  const worst = changes
    .find(({ explanations }) => explanations.some(gapBehind))
    ?.explanations.map(gapBehind)
    .find(Boolean);
  return { isRead, hasBase, advice: worst && mask().text(GAPS[worst]) };
}
