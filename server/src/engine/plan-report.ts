import { formatAddress, modulePrefix } from "../base/address";
import { mapCancellably } from "../base/cancellation";
import type { ChangedResource } from "../diff/changed-resource";
import type { Explanation } from "../diff/diff";
import type { PlannedChanges } from "../diff/planned-changes";
import { SAME_MOMENT_MS } from "../diff/stale/comparison";
import { stalenessOf } from "../diff/staleness";
import { leavesOutBlocks } from "../diff/unplanned";
import { rootOf } from "../diff/upstream";
import { editableFilesOf } from "../eval/terragrunt/files";
import { clearPath } from "../report/output-mask";
import { clearPlace } from "../report/places";
import type { AttributeReport, ChangeReport, PlanReport } from "../report/report";
import type { Reporting } from "./details";

export function reportPlan(changes: PlannedChanges, reporting: Reporting): PlanReport {
  const { input, outputMask } = reporting;
  const { file, form, status, counts, toolVersion } = changes.plan;
  // For the eye, any edit counts, also one that no plan could show. `check` asks for more before it skips a plan.
  const isEdited = editableFilesOf(changes.code).some(({ path }) => input.editedAfterPlan(path) > SAME_MOMENT_MS);
  const isStale = isEdited || stalenessOf(changes) !== undefined;
  return {
    file: clearPath(file),
    form,
    status: status === "complete" && leavesOutBlocks(changes) ? "partial" : status,
    counts,
    toolVersion: toolVersion === undefined ? undefined : outputMask.string(toolVersion),
    isStale,
    changes: mapCancellably(changes.all, (resource) => reportChange(resource, reporting)),
    refreshed: mapCancellably(changes.refreshed, (resource) => reportChange(resource, reporting)),
  };
}

export function reportChange(resource: ChangedResource, reporting: Reporting): ChangeReport {
  const { outputMask } = reporting;
  const { address, action, createsFirst, movedFrom, importing, deposed } = resource.change;
  const attributes = resource.explanations.map((explanation) => reportAttribute(explanation, reporting));
  const own = attributes.filter(({ cause }) => cause !== "computed");
  const mayBeReal = attributes.filter(({ cause, confidence }) => cause !== "computed" || confidence !== "certain");
  const root = rootOf(resource);
  // Noise that replaces an object is still a replacement, and a move or an import is news of its own.
  const isPlainUpdate = action === "update" && !movedFrom && !importing && !resource.change.elided;
  return {
    address: outputMask.string(resource.address),
    module: outputMask.string(modulePrefix(address.module).slice(0, -1)),
    action,
    createsFirst,
    movedFrom: movedFrom && outputMask.string(formatAddress(movedFrom)),
    importing,
    deposed: deposed === undefined ? undefined : outputMask.string(deposed),
    cause: resource.claimedBy,
    follows: root === resource ? undefined : outputMask.string(root.address),
    isNoise: isPlainUpdate && own.length > 0 && mayBeReal.every(({ isNoise }) => isNoise),
    isFixedInCode:
      own.length > 0 ? own.every(({ isFixedInCode }) => isFixedInCode) : resource.claim?.isFixedInCode === true,
    place: clearPlace(resource.place()),
    attributes,
  };
}

function reportAttribute(explanation: Explanation, { outputMask, attributes }: Reporting): AttributeReport {
  const { diff, cause, confidence, isNoise, isFixedInCode } = explanation;
  const { resource, path } = diff;
  return {
    id: attributes.add(explanation),
    path: outputMask.string(resource.shapes.format(path)),
    cause,
    confidence,
    isNoise: isNoise && confidence === "certain",
    forcesReplacement: cause !== "computed" && resource.forcesReplacement(path),
    isFixedInCode,
  };
}
