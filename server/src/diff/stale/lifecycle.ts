// Finds the `moved` blocks and `lifecycle` arguments under which Terraform could not have made this plan.
import { formatAddress } from "../../base/address";
import { type Text, text } from "../../base/text";
import { isLifecycleFlagSet } from "../../modules/lifecycle";
import { isForgotten, movedTo } from "../../modules/moved";
import type { ChangedResource } from "../changed-resource";
import { isIgnored } from "../ignored";
import type { Comparison, Differences } from "./comparison";

export function* lifecycleDifferences({ changes }: Comparison): Differences {
  for (const resource of changes.all) {
    const why = resource.change.deposed === undefined ? contradiction(resource) : undefined;
    yield why && { why, isOnlyFixed: true };
  }
}

function contradiction({ change, changes, block, shapes }: ChangedResource): Text | undefined {
  const { action, address, reason, replacePaths, createsFirst } = change;
  if (action !== "delete" && action !== "replace") return undefined;
  const name = formatAddress(address);
  // Terraform skips a move whose target is taken, so the block may be as old as the plan.
  const target = action === "delete" && reason !== "delete_because_no_move_target" && movedTo(changes.code, address);
  if (target && changes.at(target)?.change.action === "create")
    return text`the code moves ${name}, and the plan doesn't`;
  // `-destroy` gives no reason, and heeds no `removed` block.
  if (action === "delete" && reason !== undefined && !block && isForgotten(changes.code, address)) {
    return text`the code forgets ${name}, and the plan destroys it`;
  }
  if (!block || !changes.isEditedSince(block.declaration.file.path) || changes.plan.status === "errored")
    return undefined;
  const isNew =
    isLifecycleFlagSet(block.declaration, "prevent_destroy") ||
    (action === "replace" && !createsFirst && isLifecycleFlagSet(block.declaration, "create_before_destroy")) ||
    (replacePaths.length > 0 && replacePaths.every((path) => isIgnored(block, path, shapes)));
  return isNew ? text`the code's ${"lifecycle"} of ${name} is not the one that was planned` : undefined;
}
