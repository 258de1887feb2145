// Whether a `.tfstate` file is the one that a plan starts from. A plan names no serial or lineage, so values must tell.
import { formatAddress } from "../../base/address";
import type { NameText } from "../../base/names";
import type { Path } from "../../base/path";
import { agrees } from "../../value/agree";
import { compare, differingPaths, isOpaque } from "../../value/compare";
import { fromPlain, type Value, valueAt } from "../../value/value";
import type { Change, Plan } from "../model";
import { field, isRecord, stringField } from "./plain";
import { storedInstances } from "./state";

export interface StoredState {
  readonly lineage?: string;
  readonly serial: number;
  /** Each managed object's attributes, by its address. */
  readonly objects: ReadonlyMap<string, unknown>;
}

/** Undefined for a state that can't be read, as an encrypted one. */
export function storedStateIn(text: string): StoredState | undefined {
  const state = text.trim() === "" ? { resources: [] } : parsed(text);
  const resources = field(state, "resources");
  if (!Array.isArray(resources)) return undefined;
  const current = resources
    .filter((resource) => field(resource, "mode") !== "data")
    .flatMap(storedInstances)
    .filter(({ instance }) => field(instance, "deposed") === undefined);
  return {
    lineage: stringField(state, "lineage"),
    serial: Number(field(state, "serial") ?? 0),
    objects: new Map(current.map(({ address, instance }) => [address, field(instance, "attributes")])),
  };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** An address at which the state doesn't hold what the plan starts from. */
export function firstMismatch({ changes }: Plan, objects: StoredState["objects"]): NameText | undefined {
  const mismatch = changes.find((change) => isMismatch(change, objects));
  return mismatch && formatAddress(mismatch.address);
}

export function isMismatch(change: Change, objects: StoredState["objects"]): boolean {
  const { address, action, movedFrom, deposed, importing, drift } = change;
  if (address.mode !== "managed" || deposed !== undefined || importing || drift === "deleted") return false;
  const attributes = objects.get(formatAddress(movedFrom ?? address));
  // Plan text may not say that an object which it creates was deleted outside.
  if (action === "create") return attributes !== undefined && !isOpaque(change.stored);
  return attributes === undefined || !startsFrom(change, attributes);
}

export function storedAt(attributes: unknown, path: Path): Value {
  return fromPlain(path.reduce((plain, step) => untyped(field(plain, step)), attributes));
}

/** Whether an apply of the plan would have to show in the state. Plan text hides the values that the state held. */
export function wouldShowApply({ form, changes }: Plan): boolean {
  return form === "json" || changes.some(({ action }) => action === "delete");
}

function startsFrom({ action, stored, remote, planned }: Change, attributes: unknown): boolean {
  const differs = (path: Path): boolean => {
    const held = storedAt(attributes, path);
    const before = [valueAt(remote, path), valueAt(stored, path)];
    if (before.some((value) => agrees(held, value, "any order"))) return false;
    if (path[0] === "id")
      return before.some((value) => value.kind === "string" && compare(held, value) === "different");
    // A new provider version may upgrade the state, so only the planned value is a sign of an apply.
    return !before.some(isOpaque) && agrees(held, valueAt(planned, path), "any order");
  };
  return ![["id"], ...(action === "delete" ? [] : differingPaths(remote, planned))].some(differs);
}

/** The state keeps a value of a dynamic type together with that type. */
function untyped(plain: unknown): unknown {
  return isRecord(plain) && Object.keys(plain).sort().join() === "type,value" ? plain.value : plain;
}
