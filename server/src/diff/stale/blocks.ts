// Compares one block of the code with all that the plan has of it.
import { type Address, parseAddress } from "../../base/address";
import { isDefined } from "../../base/collections";
import { type BlockInstance, keywordOf, nameOf } from "../../modules/instances";
import type { Change } from "../../plan/model";
import { indexOfPlan } from "../plan-index";
import { instanceDifferences } from "./addresses";
import type { Comparison } from "./comparison";
import { configurationDifferences } from "./configuration";
import type { Difference } from "./difference";
import { outputDifferences, valueDifferences } from "./values";

/** One object of the plan. Without a change, it stays as it is. */
export interface PlannedInstance {
  readonly address: Address;
  readonly change?: Change;
}

export function blockDifferences(shared: BlockInstance, comparison: Comparison): Difference[] {
  if (!shared.module.isOwned) return [];
  const ownTree = withOwnTree(shared);
  const found = [...configurationDifferences(shared, ownTree, comparison), ...ofKind(shared, ownTree, comparison)];
  // Asked last, so that a half-typed line in one file renews no block that is as planned.
  return found.length > 0 && comparison.isKnown(shared.module) ? found : [];
}

function ofKind(block: BlockInstance, ownTree: () => BlockInstance, comparison: Comparison): Difference[] {
  const keyword = keywordOf(block);
  if (keyword === "resource") {
    const instances = plannedInstances(block, comparison);
    return [
      ...instanceDifferences(block, instances, comparison),
      ...valueDifferences(block, ownTree, instances, comparison),
    ];
  }
  if (block.module.path.length > 0) return [];
  if (keyword === "output") return outputDifferences(block, comparison);
  const { variables, adoptions } = comparison;
  return keyword === "variable" ? [variables.differenceOf(block.declaration, adoptions)].filter(isDefined) : [];
}

function plannedInstances(block: BlockInstance, { plan }: Comparison): PlannedInstance[] {
  const index = indexOfPlan(plan);
  const name = nameOf(block);
  const changes = (index.byBlockAddress().get(name) ?? []).filter(({ deposed }) => deposed === undefined);
  const unchanged = index.unchangedIn(name).map(parseAddress).filter(isDefined);
  return [
    ...changes.map((change) => ({ address: change.address, change })),
    ...unchanged.map((address) => ({ address })),
  ];
}

/** Most blocks of a large root module are never parsed. A tree that is soon dropped keeps that saving. */
function withOwnTree(instance: BlockInstance): () => BlockInstance {
  let copy: BlockInstance | undefined;
  return () =>
    (copy ??= {
      ...instance,
      sections: instance.sections.map(({ file, block }) => ({ file, block: block.parsedCopy?.() ?? block })),
    });
}
