// Puts a plan into a history, and says what the history shows of its diffs.
import { mapCancellably } from "../../base/cancellation";
import type { EarlierPlans } from "../history";
import { bounded } from "./bounds";
import { type Hash, hashWith, type History, type PlanRecord, type ResourceRecord } from "./history-file";
import { isSameEnvironment, mayBeSamePlan } from "./likeness";
import { addressHash, pathHash, recordOf } from "./record";
import { earlierPlansFrom, type SeenLeaf } from "./sightings";
import { ResourcePast } from "./survival";
import type { PlanTrace, ResourceTrace } from "./trace";

export interface Remembered {
  readonly history: History;
  readonly earlierPlans: EarlierPlans;
}

/** The plan's place among the others of its environment. */
interface Standing {
  readonly record: PlanRecord;
  /** What was recorded when this plan was checked before. */
  readonly twin?: PlanRecord;
  readonly others: readonly PlanRecord[];
  /** Newest first. None for a plan that has only its file's time, which a copy changes. */
  readonly earlier: readonly PlanRecord[];
}

export function remember({ key, plans }: History, trace: PlanTrace): Remembered {
  const hash = hashWith(key);
  const fresh = recordOf(trace, hash);
  const pasts = trace.resources.map((resource) => ({ resource, past: new ResourcePast(resource, fresh, hash) }));
  // Terraform's times are whole seconds, and a plan, its apply and the next plan can fit into one.
  const isApplied = (plan: PlanRecord): boolean => pasts.some(({ past }) => past.wentThrough(plan).length > 0);
  const copies = plans.filter((plan) => mayBeSamePlan(plan, fresh) && !isApplied(plan));
  const twin = copies.find(({ isDated }) => isDated && fresh.isDated) ?? copies.at(-1);
  const time = twin && !fresh.isDated ? twin.time : fresh.time;
  const record = { ...fresh, time, workspace: fresh.workspace ?? twin?.workspace };

  const rest = plans.filter((plan) => plan !== twin);
  const position =
    twin?.time === time ? plans.indexOf(twin) : rest.findLastIndex((plan) => plan.time <= record.time) + 1;
  const others = new Set(rest.filter((plan) => isSameEnvironment(plan, record)));
  const earlier = record.isDated ? rest.slice(0, position).filter((plan) => others.has(plan)) : [];
  const standing = { record, twin, others: [...others], earlier: earlier.reverse() };

  const resources = { ...record.resources };
  const seen = mapCancellably(pasts, ({ resource, past }) => {
    const { leaves, proved } = review(resource, past, standing, hash);
    if (proved) resources[addressHash(resource, hash)] = proved;
    return [resource.change, leaves] as const;
  });
  const knowsLess = twin && ((twin.isDated && !fresh.isDated) || (twin.form === "json" && fresh.form === "text"));
  return {
    history: { key, plans: knowsLess ? plans : bounded(rest.toSpliced(position, 0, { ...record, resources })) },
    earlierPlans: earlierPlansFrom(new Map(seen)),
  };
}

/** `proved` is the resource's record, with each proof noted for later plans. */
function review(
  resource: ResourceTrace,
  past: ResourcePast,
  { record, twin, others, earlier }: Standing,
  hash: Hash,
): { leaves: SeenLeaf[]; proved?: ResourceRecord } {
  const address = addressHash(resource, hash);
  const own = record.resources[address];
  const diffs = { ...own?.diffs };
  const leaves = resource.leaves.map(({ path, values, isKnown }): SeenLeaf => {
    const place = pathHash(resource, path, hash);
    const diff = values && diffs[place];
    if (!diff) return { path };
    const proof = twin?.resources[address]?.diffs[place]?.survived;
    // One from this very second may be that of the plan after this one.
    const noted = proof === record.time ? undefined : proof;
    const survived = isKnown && record.isDated ? past.survivedSince(place, earlier, noted) : undefined;
    diffs[place] = { ...diff, survived };
    const plans = [record, ...others.filter((plan) => past.isShownBy(plan, place))];
    return { path, plans, survivedApply: survived !== undefined };
  });
  return { leaves, proved: own && { ...own, diffs } };
}
