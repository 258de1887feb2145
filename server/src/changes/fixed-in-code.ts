import { evaluate } from "../config/evaluate";
import { agrees } from "../value/agree";
import { type AttributeDiff, leafDiffs } from "./diff";
import { isIgnored } from "./ignored";
import { isBookkeeping } from "./provider-filled";

/** The plan stays old while the code moves on. This asks the code, so hand edits and undo need no bookkeeping. */
export function isFixedInCode(diff: AttributeDiff): boolean {
  if (!diff.resource.block) return false;
  const leaves = leafDiffs(diff).filter((leaf) => !isBookkeeping(leaf));
  return leaves.length > 0 && leaves.every(isLeafFixed);
}

function isLeafFixed({ resource: { block, shapes }, path, remote, planned }: AttributeDiff): boolean {
  if (!block) return false;
  if (isIgnored(block, path, shapes)) return true;
  const written = evaluate(block, path);
  const order = written.kind === "list" && shapes.at(path) !== "list" ? "any order" : "in order";
  return agrees(written, remote, order) && !agrees(written, planned, order);
}
