// Finds the `moved` blocks and `lifecycle` arguments under which Terraform could not have made this plan.
import { formatAddress } from "../../base/address";
import { type Text, text } from "../../base/text";
import { isLifecycleFlagSet } from "../../modules/lifecycle";
import { isForgotten, movedTo } from "../../modules/moved";
import type { Change } from "../../plan/model";
import { isIgnored } from "../ignored";
import type { Comparison } from "./comparison";
import { ALWAYS, type Difference } from "./difference";

export function lifecycleDifferences(change: Change, comparison: Comparison): Difference[] {
  const { action, address, deposed } = change;
  const why =
    (action === "delete" || action === "replace") && deposed === undefined && contradiction(change, comparison);
  return why ? [{ why, proof: "proved", addresses: [formatAddress(address)], isFix: ALWAYS }] : [];
}

function contradiction(change: Change, { changes, plan, edits }: Comparison): Text | undefined {
  const { action, address, reason, replacePaths, createsFirst } = change;
  const { block, shapes } = changes.resourceOf(change);
  const name = formatAddress(address);
  // Terraform skips a move whose target is taken, so the block may be as old as the plan.
  const target = action === "delete" && reason !== "delete_because_no_move_target" && movedTo(changes.code, address);
  if (target && changes.at(target)?.change.action === "create")
    return text`the code moves ${name}, and the plan doesn't`;
  // `-destroy` gives no reason, and heeds no `removed` block.
  if (action === "delete" && reason !== undefined && !block && isForgotten(changes.code, address)) {
    return text`the code forgets ${name}, and the plan destroys it`;
  }
  if (!block || plan.status === "errored") return undefined;
  const { declaration } = block;
  const isRuledOut =
    isLifecycleFlagSet(declaration, "prevent_destroy") ||
    (action === "replace" && !createsFirst && isLifecycleFlagSet(declaration, "create_before_destroy"));
  // A provider can force a replacement at a path that is ignored, and pasted code need not be the plan's.
  const isSuspect =
    isRuledOut || (replacePaths.length > 0 && replacePaths.every((path) => isIgnored(block, path, shapes)));
  const isNew = (isRuledOut && !!plan.configuration) || (isSuspect && edits.isNewer(declaration.file.path));
  return isNew ? text`the code's ${"lifecycle"} of ${name} is not the one that was planned` : undefined;
}
