// What stands between a destroy and the object's data.
import { sentences, text, type Text, type Words } from "../../../base/text";
import type { ChangedResource } from "../../../diff/changed-resource";
import { protectionsOf } from "../../../facts/stateful-types";
import type { Protection } from "../../../facts/stateful/row";
import { isLifecycleFlagSet } from "../../../modules/lifecycle";
import { partOf } from "../../../value/value";
import { readingOf, readSetting } from "./prior-state";

/** The argument for which the provider only drops the object from the state. */
export function keeperOf(resource: ChangedResource): Words | undefined {
  return protectionsOf(resource.type).find(
    (protection) => protection.effect === "keeps" && readSetting(resource, protection) === "on",
  )?.attribute;
}

export function safeguards(resource: ChangedResource): Text {
  const { block, change } = resource;
  if (block && change.deposed === undefined && isLifecycleFlagSet(block.declaration, "prevent_destroy")) {
    return text`${"prevent_destroy"} is set, so the next plan stops with an error instead.`;
  }
  const protections = protectionsOf(resource.type);
  const refusal = protections.find((it) => it.effect === "refuses" && readSetting(resource, it) === "on");
  const told = protections.filter((it) => it === refusal || !(refusal && it.effect.startsWith("refuses")));
  return sentences(...told.map((protection) => describe(resource, protection)));
}

function describe(resource: ChangedResource, protection: Protection): Text | undefined {
  const { effect, attribute } = protection;
  const reading = readSetting(resource, protection);
  const isActive = reading === "on";
  if (effect === "keeps") {
    const isPlanned = readingOf(partOf(resource.change.planned, attribute), protection) === "on";
    return isPlanned ? text`The new ${attribute} keeps nothing until it is applied on its own.` : undefined;
  }
  if (!isActive && reading !== "off") return undefined;
  switch (effect) {
    case "refuses":
      if (isActive)
        return text`${attribute} forbids it, so the apply will fail at this step, with other changes already made.`;
      return protection.value === "true" ? text`${attribute} is off, so it doesn't stop the apply.` : undefined;
    case "refuses-unless-empty":
      return isActive
        ? text`Without ${attribute}, the apply will fail at this step unless it is empty.`
        : text`${attribute} is on, so the apply empties it without asking.`;
    case "snapshots":
      return isActive
        ? text`A final snapshot is taken (${attribute}), but Terraform doesn't restore it.`
        : text`No final snapshot is taken (${attribute}).`;
    case "recoverable":
      return isActive
        ? text`It can be recovered by hand for a while (${attribute}).`
        : text`It may be purged at once (${attribute}).`;
  }
}
