import type { PlanRecord } from "./history-file";

/** For each root module and workspace. */
const MOST_PLANS = 100;
const MOST_BYTES = 4 * 1024 * 1024;

const sizes = new WeakMap<PlanRecord, number>();

/** Only the oldest go, so that no gap opens between those that stay. */
export function bounded(plans: readonly PlanRecord[]): PlanRecord[] {
  const counts = new Map<string, number>();
  let bytes = 0;
  const kept = plans.toReversed().filter((plan) => {
    const group = `${plan.root} ${plan.workspace ?? ""}`;
    const count = (counts.get(group) ?? 0) + 1;
    counts.set(group, count);
    return count <= MOST_PLANS && (bytes += sizeOf(plan)) <= MOST_BYTES;
  });
  return kept.reverse();
}

function sizeOf(plan: PlanRecord): number {
  const size = sizes.get(plan) ?? JSON.stringify(plan).length + ",\n".length;
  sizes.set(plan, size);
  return size;
}
