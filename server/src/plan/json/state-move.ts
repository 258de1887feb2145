// Whether a state has changed since a plan was made from it.
import { formatAddress } from "../../base/address";
import type { NameText } from "../../base/names";
import { agrees } from "../../value/agree";
import { asString, partOf, partsOf, type Value } from "../../value/value";
import type { Change, Plan } from "../model";
import { isMismatch, storedAt, type StoredState } from "./stored-objects";

export interface StateMove {
  /** Where it no longer holds what the plan starts from. */
  readonly addresses: readonly NameText[];
  /** It holds what the whole plan would leave. */
  readonly isApplied: boolean;
}

/** Enough to meet an id, without parsing all that a large plan leaves unchanged. */
const MOST_UNCHANGED = 20;

/** Undefined too if nothing ties the state to the plan: another environment's differs from it just as well. */
export function stateMoveOf(plan: Plan, objects: StoredState["objects"]): StateMove | undefined {
  const changes = plan.changes.filter(({ address, deposed }) => address.mode === "managed" && deposed === undefined);
  const addresses = changes.filter((one) => isMismatch(one, objects)).map(({ address }) => formatAddress(address));
  if (addresses.length === 0) return undefined;
  const hasSameId = (address: string, values: Value | undefined): boolean =>
    !!values &&
    !!asString(partOf(values, "id")) &&
    agrees(partOf(values, "id"), storedAt(objects.get(address), ["id"]));
  const sharesObject =
    changes.some(({ address, remote }) => hasSameId(formatAddress(address), remote)) ||
    (plan.unchanged ?? []).slice(0, MOST_UNCHANGED).some((one) => hasSameId(one, plan.valuesOfUnchanged?.(one)));
  const isApplied = changes.every((change) => isLeftBy(change, objects.get(formatAddress(change.address))));
  // Any empty state lacks what a plan destroys.
  const isTied =
    sharesObject || (isApplied && changes.some(({ action }) => action === "create" || action === "replace"));
  return isTied ? { addresses, isApplied } : undefined;
}

function isLeftBy({ action, planned }: Change, attributes: unknown): boolean {
  if (action === "delete" || action === "forget") return attributes === undefined;
  const known = partsOf(planned).filter(([, value]) => asString(value) !== undefined);
  return attributes !== undefined && known.every(([name, value]) => agrees(value, storedAt(attributes, [name])));
}
