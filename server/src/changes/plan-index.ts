// Look-ups that depend on a plan alone, and so outlast every edit to the code.
import { blockAddress, formatAddress, localName, parseAddress } from "../base/address";
import { getOrCreate, groupBy, isDefined, once } from "../base/collections";
import type { Plan } from "../plan/model";

export class PlanIndex {
  readonly byAddress = once(() => groupBy(this.plan.changes, ({ address }) => formatAddress(address)));
  readonly byBlockAddress = once(() => groupBy(this.plan.changes, ({ address }) => blockAddress(address)));
  /** By the block's name in its module, whichever module that is. */
  readonly byLocalName = once(() => groupBy(this.plan.changes, ({ address }) => localName(address)));
  readonly unchangedByBlockAddress = once(() =>
    groupBy((this.plan.unchanged ?? []).map(parseAddress).filter(isDefined), blockAddress),
  );

  constructor(private readonly plan: Plan) {}
}

const indexes = new WeakMap<Plan, PlanIndex>();

export function indexOfPlan(plan: Plan): PlanIndex {
  return getOrCreate(indexes, plan, () => new PlanIndex(plan));
}
