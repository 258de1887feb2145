// Whether a plan was made from the code as it is now. A plan that is wrongly called stale goes unjudged, so each
// difference needs proof from the content. File times only settle what the content leaves open.
import { throwIfCancelled } from "../base/cancellation";
import { itemByItem } from "../base/gather";
import { editableFilesOf } from "../eval/terragrunt/files";
import type { Plan } from "../plan/model";
import type { PlannedChanges } from "./planned-changes";
import { addressDifferences } from "./stale/addresses";
import { Comparison, type Circumstances, type Staleness } from "./stale/comparison";
import { configurationDifferences } from "./stale/configuration";
import { lifecycleDifferences } from "./stale/lifecycle";
import { valueDifferences } from "./stale/values";
import { variableDifferences } from "./stale/variables";

export type { Staleness };

const ofOlderCode = new WeakMap<Plan, { grounds: readonly unknown[]; staleness: Staleness | undefined }>();

/** Without the circumstances, only the content counts. */
export function stalenessOf(changes: PlannedChanges, circumstances: Circumstances = {}): Staleness | undefined {
  const { files } = changes.code.root.module;
  // The HCL in a bug report is as old as its plan.
  if (files.length === 0 || files.some(({ path }) => path === changes.plan.file)) return undefined;
  const comparison = new Comparison(changes, circumstances);
  // JSON without its `configuration` is not as Terraform wrote it, and need never have fitted the code.
  if (changes.plan.form === "json" && !changes.plan.configuration && !comparison.isCodeNewer()) return undefined;
  const sources = editableFilesOf(changes.code);
  if (sources.some(({ path }) => comparison.lag(path) > 0 || changes.isEditedSince(path)))
    return firstDifference(comparison);
  // Code that is older than its plan is asked about often: by `check`, by the report, for fixes, and after an undo.
  const grounds = [comparison.mayLackBlocks, ...sources.flatMap(({ path, text }) => [path, text])];
  const last = ofOlderCode.get(changes.plan);
  const answer =
    last && itemByItem().isSame(last.grounds, grounds) ? last : { grounds, staleness: firstDifference(comparison) };
  ofOlderCode.set(changes.plan, answer);
  return answer.staleness;
}

function firstDifference(comparison: Comparison): Staleness | undefined {
  let unproved: Staleness | undefined;
  let fixed: Staleness | undefined;
  for (const search of [
    configurationDifferences,
    addressDifferences,
    lifecycleDifferences,
    valueDifferences,
    variableDifferences,
  ]) {
    for (const difference of search(comparison)) {
      if (difference?.isOnlyFixed !== false) fixed ??= difference;
      else if (difference.isUnproved) unproved ??= difference;
      else return difference;
      throwIfCancelled();
    }
  }
  return unproved ?? fixed;
}
