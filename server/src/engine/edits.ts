// Which edit each change is put down to. A cascade has that of its root.
import type { ChangedResource } from "../diff/changed-resource";
import type { Explanation } from "../diff/diff";
import { type BlamedEdit, editAmong, type Gap } from "../diff/evidence";
import { GAPS } from "../diff/evidence-words";
import { rootOf, upstreamOf } from "../diff/upstream";
import type { Blames } from "../history/history";
import type { TextMask } from "../report/output-mask";
import { clearPlace } from "../report/places";
import type { HistoryReport, ReportedEdit } from "../report/report";

/** These are about one value, and nothing that the user could do about the repository would help. */
const OF_ONE_VALUE = new Set<Gap>(["unversioned", "untraced"]);

export function editOfChange(resource: ChangedResource, blames: Blames): BlamedEdit | undefined {
  const { action, reason } = resource.change;
  if (action === "create" || action === "delete" || action === "forget")
    return editAmong(blames.at(resource.change, []));
  const root = action === "read" || reason === "replace_by_triggers" ? rootOf(resource) : resource;
  return root === resource ? undefined : editAtRoot(root, blames);
}

export function editOfAttribute({ diff, cause, evidence }: Explanation, blames: Blames): BlamedEdit | undefined {
  if (evidence.some(({ kind }) => kind === "came-back")) return undefined;
  const own = editAmong(evidence);
  const upstream = !own && cause === "drift/cascade" && blames.isRead ? upstreamOf(diff) : undefined;
  if (!upstream) return own;
  const read = upstream.resource.explanationsAt(upstream.path).flatMap((one) => one.evidence);
  return editAmong(read) ?? editAtRoot(rootOf(upstream.resource), blames);
}

/** What forces a replacement comes first. */
function editAtRoot(root: ChangedResource, blames: Blames): BlamedEdit | undefined {
  const { action, replacePaths } = root.change;
  if (action === "create") return editAmong(blames.at(root.change, []));
  const reasons = action === "replace" ? replacePaths.flatMap((path) => root.explanationsAt(path)) : root.explanations;
  return editAmong(reasons.flatMap(({ evidence }) => evidence));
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
    return own && !OF_ONE_VALUE.has(own) ? own : undefined;
  };
  const worst = changes
    .find(({ explanations }) => explanations.some(gapBehind))
    ?.explanations.map(gapBehind)
    .find(Boolean);
  return { isRead, hasBase, advice: worst && mask().text(GAPS[worst]) };
}
