// OpenTofu's JSON doesn't say that a plan was targeted. A block that must have an instance, and has none, shows it.
import { blockAddress, modulePrefix, withoutKeys } from "../base/address";
import { instancesOf } from "../eval/instances";
import { type BlockInstance, blocksOf, nameOf } from "../modules/instances";
import { lifecycleArgument } from "../modules/lifecycle";
import type { PlannedChanges } from "./planned-changes";

export function leavesOutBlocks({ plan, code }: PlannedChanges): boolean {
  const { hidesTargeting, configuration, changes, unchanged = [] } = plan;
  // A plan that only refreshes or only destroys has no entry for what the code would create.
  const followsCode = unchanged.length > 0 || changes.some(({ action, reason }) => action !== "delete" || reason);
  if (!hidesTargeting || !configuration || !followsCode) return false;
  const listed = new Set([...changes.map(({ address }) => blockAddress(address)), ...unchanged.map(withoutKeys)]);
  return code.modules().some((module) => {
    const recorded = configuration.get(modulePrefix(module.path));
    const resources = blocksOf(module, module.module.all("resource"));
    return resources.some(
      (block) => !listed.has(nameOf(block)) && recorded?.has(block.declaration.name) && isAlwaysMade(block),
    );
  });
}

/** Whether the block has an instance, in a module that has one. */
export function isAlwaysMade({ declaration, module }: BlockInstance): boolean {
  const isMade = !lifecycleArgument(declaration, "enabled") && !!instancesOf(declaration, module)?.length;
  return isMade && (!module.call || isAlwaysMade(module.call));
}
