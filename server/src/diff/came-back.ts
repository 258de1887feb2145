// Whether a log shows that a diff survived an apply.
import { getOrCreate } from "../base/collections";
import { oncePer } from "../base/query";
import { changesSinceApply } from "../plan/earlier-runs";
import type { Change, PlanDocument } from "../plan/model";
import { withoutPlaceholderIds } from "../plan/text/placeholders";
import { isSame, stepsOfEither } from "../value/compare";
import { partOf, type Value, valueAt } from "../value/value";
import { type AttributeDiff, partDiff } from "./diff";
import { isBookkeeping } from "./provider-filled";

const earlierIn = oncePer<PlanDocument, Map<Change, readonly Change[]>>(() => new Map());

/** The applied plan had this very diff, and so has each plan since. */
export function survivedApply(diff: AttributeDiff, documents: readonly PlanDocument[]): boolean {
  const { change, changes } = diff.resource;
  const document = documents.find(({ plans }) => plans.length > 1 && plans.includes(changes.plan));
  if (!document) return false;
  const earlier = getOrCreate(earlierIn(document), change, () => changesSinceApply(change, changes.plan, document));
  return (
    earlier.length > 0 &&
    earlier.every(({ remote, planned }) => isRepeat(diff, valueAt(remote, diff.path), valueAt(planned, diff.path)))
  );
}

function isRepeat(diff: AttributeDiff, remote: Value, planned: Value): boolean {
  if (isDrawnAlike(diff.remote, remote) && isDrawnAlike(diff.planned, planned)) return true;
  // What the provider fills in, such as a time of change, is new in each plan.
  if (planned.kind === "unknown") return diff.planned.kind === "unknown" && isBookkeeping(diff);
  const sides = [diff.remote, diff.planned, remote, planned];
  if (!["list", "object"].some((kind) => sides.every((side) => side.kind === kind))) return false;
  const steps = new Set([...stepsOfEither(diff.remote, diff.planned), ...stepsOfEither(remote, planned)]);
  return [...steps].every((step) => isRepeat(partDiff(diff, step), partOf(remote, step), partOf(planned, step)));
}

/** Each plan has its own placeholders for what stays as it is. A changed value that isn't shown is like no other. */
function isDrawnAlike(one: Value, other: Value): boolean {
  if (one.kind === "hidden" && other.kind === "hidden") return one.id !== undefined && other.id !== undefined;
  if (one.kind === "string" && other.kind === "string")
    return withoutPlaceholderIds(one.value) === withoutPlaceholderIds(other.value);
  if (one.kind !== other.kind || (one.kind !== "list" && one.kind !== "object")) return isSame(one, other);
  return stepsOfEither(one, other).every((step) => isDrawnAlike(partOf(one, step), partOf(other, step)));
}
