// Answers the rules from a table that is made once for a plan, so that an edit costs no hash and no search.
import { getOrCreate } from "../../base/collections";
import type { Path } from "../../base/path";
import type { Sightings } from "../../diff/evidence";
import type { Change } from "../../plan/model";
import type { EarlierPlans } from "../history";
import type { PlanRecord } from "./history-file";

export interface SeenLeaf {
  readonly path: Path;
  /** Those that show it, the one at hand included. Absent where it can't be remembered. */
  readonly plans?: readonly PlanRecord[];
  readonly survivedApply?: boolean;
}

interface Node {
  readonly parts: Map<string | number, Node>;
  /** What holds for all the leaves at or below it. */
  common?: Omit<SeenLeaf, "path">;
}

export function earlierPlansFrom(leaves: ReadonlyMap<Change, readonly SeenLeaf[]>): EarlierPlans {
  const trees = new Map([...leaves].map(([change, some]) => [change, treeOf(some)]));
  return {
    sightingsOf({ resource, path }): Sightings | undefined {
      let node = trees.get(resource.change);
      // A path may go on into a leaf, such as a string that holds JSON.
      for (const step of path) if (node && node.parts.size > 0) node = node.parts.get(step);
      const { plans, survivedApply = false } = node?.common ?? {};
      return plans && { count: plans.length, since: Math.min(...plans.map(({ time }) => time)), survivedApply };
    },
  };
}

function treeOf(leaves: readonly SeenLeaf[]): Node {
  const newNode = (): Node => ({ parts: new Map() });
  const top = newNode();
  for (const leaf of leaves) {
    let node = narrowed(top, leaf);
    for (const step of leaf.path) node = narrowed(getOrCreate(node.parts, step, newNode), leaf);
  }
  return top;
}

function narrowed(node: Node, leaf: SeenLeaf): Node {
  const { plans, survivedApply } = node.common ?? leaf;
  const shown = leaf.plans && new Set(leaf.plans);
  node.common = {
    plans: shown && plans?.filter((plan) => shown.has(plan)),
    survivedApply: survivedApply && leaf.survivedApply,
  };
  return node;
}
