import { prose, sentences, text, type Text } from "../../base/text";
import type { ChangedResource } from "../../changes/changed-resource";
import { leafDiffs } from "../../changes/diff";
import { evaluate } from "../../config/evaluate";
import { isLifecycleFlagSet } from "../../config/lifecycle";
import { isForgotten, movedTo } from "../../config/moved";
import { preventDestroy } from "../../fixes/prevent-destroy";
import { type Protection, type StatefulType, statefulType } from "../../knowledge/stateful-types";
import { asString, partOf } from "../../value/value";
import { knownAdvice } from "../advice";
import type { Finding, Rule } from "../rule";
import { forcingsOf, keepingFixes, originOf, otherReasons } from "./forcing";
import { isRestored, whyDestroyed } from "./removal";
import { pairingOf } from "./renames/pairing";

const volume = (zone: string): string =>
  `resource "aws_ebs_volume" "data" {\n  availability_zone = "${zone}"\n  size              = 200\n}\n`;

export const dataLoss: Rule = {
  id: "lifecycle/data-loss",
  severity: "error",
  supersedes: ["lifecycle/replace"],
  docs: {
    summary: "An object that holds data will be destroyed or replaced.",
    why: "Terraform can create a database, a bucket or a disk again, but not what was in it. driftlens knows the types that hold data on AWS, Azure, Google Cloud and Kubernetes, and says whether deletion protection or a final snapshot stands in the way.",
    remedy:
      "Undo the change that forces the replacement, or copy the data out first. To stop managing the object and keep it, use a `removed` block with `destroy = false`. `prevent_destroy` makes such a plan fail, but only for as long as the resource's block is there.",
    example: {
      failing: { "main.tf": volume("eu-west-1b") },
      fixed: { "main.tf": volume("eu-west-1a") },
      plan: [
        {
          address: "aws_ebs_volume.data",
          remote: { availability_zone: "eu-west-1a", size: 200 },
          planned: { availability_zone: "eu-west-1b", size: 200 },
          replacePaths: [["availability_zone"]],
        },
      ],
    },
  },

  checkChange(resource) {
    const { action } = resource.change;
    const stateful = action === "delete" || action === "replace" ? statefulType(resource.type) : undefined;
    if (!stateful || isKept(resource, stateful)) return [];
    return action === "delete" ? [destroyed(resource, stateful)] : replaced(resource, stateful);
  },
};

function isKept(resource: ChangedResource, { protections }: StatefulType): boolean {
  const { change, changes, claimedBy } = resource;
  if (protections.some((protection) => protection.effect === "keeps" && isOn(resource, protection))) return true;
  if (claimedBy && movedTo(changes.code, change.address) !== undefined) return true;
  return isRestored(resource) || (!resource.block && isForgotten(changes.code, change.address));
}

function destroyed(resource: ChangedResource, stateful: StatefulType): Finding {
  // A renamed object has no block of its own any more, and its fix is at the new one.
  const successor = pairingOf(resource.changes).successors.get(resource);
  return {
    subject: { ...resource.subject(), place: (successor ?? resource).place() },
    confidence: "certain",
    follows: successor?.address,
    message: sentences(
      text`${resource.address} will be destroyed, and ${prose(stateful.holds)} will be lost.`,
      whyDestroyed(resource),
      safeguards(resource, stateful),
      keepingAdvice(resource),
    ),
    fixes: [preventDestroy(resource)],
  };
}

function keepingAdvice({ claimedBy, block }: ChangedResource): Text | undefined {
  if (claimedBy) return text`If only its address changed, a ${"moved"} block keeps it.`;
  return block ? undefined : text`To keep it unmanaged, add a ${"removed"} block with ${"destroy = false"}.`;
}

function replaced(resource: ChangedResource, stateful: StatefulType): Finding[] {
  const forcings = forcingsOf(resource);
  const own = forcings.filter(({ follows }) => follows === undefined);
  return (own.length > 0 && !resource.claimedBy ? own : forcings.slice(0, 1)).map((forcing) => ({
    subject: forcing.subject,
    confidence: "certain",
    follows: forcing.follows,
    message: sentences(
      text`${resource.address} will be replaced, and ${prose(stateful.holds)} will be lost. ${forcing.reason}.`,
      originOf(forcing),
      otherReasons(forcing, forcings),
      forcing.diff && knownAdvice(dataLoss.id, leafDiffs(forcing.diff)[0] ?? forcing.diff),
      safeguards(resource, stateful),
    ),
    fixes: [preventDestroy(resource), ...(resource.claimedBy ? [] : keepingFixes(forcing, forcings))],
  }));
}

/** A destroy goes by what the state holds, whatever the code says now. Undefined when the plan doesn't show it. */
function isOn({ change, block, changes }: ChangedResource, { attribute, value }: Protection): boolean | undefined {
  const remote = partOf(change.remote, attribute);
  const planned = partOf(change.planned, attribute);
  const isLeftOut = changes.plan.form === "text" && remote.kind === "null" && planned.kind === "null";
  const held = asString(isLeftOut && block && change.action === "replace" ? evaluate(block, [attribute]) : remote);
  if (held === undefined) return undefined;
  return value === undefined ? held !== "" : held === value;
}

function safeguards(resource: ChangedResource, { protections }: StatefulType): Text {
  const { block, change } = resource;
  if (block && change.deposed === undefined && isLifecycleFlagSet(block.declaration, "prevent_destroy")) {
    return text`${"prevent_destroy"} is set, so the next plan stops with an error instead.`;
  }
  return sentences(
    ...protections.map((protection) => {
      const state = isOn(resource, protection);
      return state !== undefined && describe(protection, state);
    }),
  );
}

function describe({ effect, attribute }: Protection, isActive: boolean): Text {
  switch (effect) {
    case "keeps":
      return [];
    case "refuses":
      return isActive
        ? text`${attribute} is on, so the apply will fail at this step, with other changes already made.`
        : text`${attribute} is off, so nothing stops the apply.`;
    case "refuses-unless-empty":
      return isActive
        ? text`Without ${attribute}, the apply will fail at this step unless it is empty.`
        : text`${attribute} is on, so the apply empties it without asking.`;
    case "snapshots":
      return isActive
        ? text`A final snapshot is taken (${attribute}), but Terraform doesn't restore it.`
        : text`No final snapshot is taken (${attribute}).`;
  }
}
