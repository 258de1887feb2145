// Whether an argument that is written in another way than the plan recorded still gives what was planned.
import { parseAddress } from "../../base/address";
import { valueIn } from "../../eval/evaluate";
import { nameOfVariable } from "../../eval/variable-files";
import { keywordOf, nameOf } from "../../modules/instances";
import { argumentOf } from "../../modules/module";
import { agrees } from "../../value/agree";
import { isSame } from "../../value/compare";
import { holds, partOf, type Value } from "../../value/value";
import { indexOfPlan } from "../plan-index";
import type { Comparison } from "./comparison";
import type { Reworded } from "./configuration";
import { isDefaultOverridden, isSetting, recordedSetting } from "./settings";

export function isRefactored(argument: Reworded, comparison: Comparison): boolean {
  const { block, name, body } = argument;
  if (keywordOf(block) === "variable") return isOverridden(argument, comparison);
  if (isSetting(block, name)) return false;
  if (isRenamed(argument)) return true;
  const constant = recordedSetting(body, name);
  if (constant.kind !== "null") return isAlike(valueIn(block, [name]), constant);
  return body.has(name) && keywordOf(block) === "resource" && givesPlanned(argument, comparison);
}

/** A plan records no local, so one may have another name now. What it gives is compared as any value is. */
function isRenamed({ block, added, removed }: Reworded): boolean {
  const isDeclared = (reference: string): boolean => !!block.module.module.local(reference.slice("local.".length));
  return (
    added.length > 0 &&
    new Set(added).size === new Set(removed).size &&
    [...added, ...removed].every((reference) => reference.startsWith("local.")) &&
    added.every(isDeclared) &&
    !removed.some(isDeclared)
  );
}

/** A default that the run didn't use. */
function isOverridden({ block: { declaration, module } }: Reworded, { plan }: Comparison): boolean {
  const name = nameOfVariable(declaration);
  if (!argumentOf(declaration.sections, "default")) return false;
  // A null argument may give way to the default.
  if (module.call) return !["null", "hidden"].includes(valueIn(module.call, [name]).kind);
  return isDefaultOverridden(declaration, plan);
}

function givesPlanned({ block, name }: Reworded, { plan, code }: Comparison): boolean {
  const index = indexOfPlan(plan);
  const changes = (index.byBlockAddress().get(nameOf(block)) ?? []).filter(({ action }) => action !== "delete");
  const instances = [
    ...changes.map(({ address, planned }) => ({ address, values: () => planned })),
    ...index
      .unchangedIn(nameOf(block))
      .map((one) => ({ address: parseAddress(one), values: () => plan.valuesOfUnchanged?.(one) })),
  ];
  return (
    instances.length > 0 &&
    instances.every(({ address, values }) => {
      const planned = values();
      return !!address && !!planned && isAlike(valueIn(code.find(address), [name]), partOf(planned, name));
    })
  );
}

/** A new `sensitive()` shows in a plan, though the value is the same. */
function isAlike(written: Value, planned: Value): boolean {
  if (holds(written, ({ kind }) => kind === "secret")) return false;
  return isSame(written, planned) || (agrees(written, planned) && agrees(planned, written));
}
