// The instances that a resource block has once its plan is applied.
import { parseAddress } from "../base/address";
import { expand } from "../eval/instances";
import { type BlockInstance, isRepeated, nameOf } from "../modules/instances";
import type { Action } from "../plan/model";
import { indexOfPlan } from "./plan-index";
import type { PlannedChanges } from "./planned-changes";

/**
 * `block` has no keys. The code adds the instances that the plan doesn't list, as plan text lists no unchanged one.
 * Where neither tells the keys, the block stands for them all.
 */
export function plannedInstances(block: BlockInstance, changes: PlannedChanges | undefined): BlockInstance[] {
  const levels = levelsOf(block);
  if (!levels.some(({ declaration }) => isRepeated(declaration))) return [block];
  const written = (): BlockInstance[] => expand(block);
  if (!changes) return written();
  const { plan } = changes;
  const listed = listedInstances(block, changes);
  const isEdited = levels.some(({ declaration }) => changes.isEditedSince(declaration.file.path));
  if (plan.unchanged && plan.status === "complete" && !plan.hidesTargeting && !isEdited) return listed;
  const gone = changes.of(block).filter(({ change }) => isRemoval(change.action) && change.deposed === undefined);
  const named = new Set([...listed.map(nameOf), ...gone.map(({ address }) => address)]);
  const others = written().filter((other) => !named.has(nameOf(other)) && (listed.length === 0 || hasKeys(other)));
  return [...listed, ...others];
}

function listedInstances(block: BlockInstance, changes: PlannedChanges): BlockInstance[] {
  const changed = changes.of(block).filter(({ change }) => !isRemoval(change.action));
  const index = indexOfPlan(changes.plan);
  const kept = index.visitedIn(nameOf(block)).filter((address) => !changes.at(address));
  const addresses = [...changed.map(({ address }) => address), ...index.unchangedIn(nameOf(block)), ...kept];
  return [...new Set(addresses)].flatMap((text) => {
    const address = parseAddress(text);
    return (address && changes.code.find(address)) ?? [];
  });
}

function isRemoval(action: Action): boolean {
  return action === "delete" || action === "forget";
}

/** The block, and the module calls that lead to it. */
function levelsOf(block: BlockInstance): BlockInstance[] {
  const { call } = block.module;
  return [block, ...(call ? levelsOf(call) : [])];
}

function hasKeys(instance: BlockInstance): boolean {
  return levelsOf(instance).every(({ declaration, key }) => key !== undefined || !isRepeated(declaration));
}
