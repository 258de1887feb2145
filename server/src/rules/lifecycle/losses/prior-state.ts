// A provider destroys an object by the arguments that the state holds, whatever the code says now.
import type { ChangedResource } from "../../../diff/changed-resource";
import { evaluate, valueIn } from "../../../eval/evaluate";
import { sourcesOf } from "../../../eval/sources";
import { GIVEN, type Setting } from "../../../facts/stateful/row";
import type { BlockInstance } from "../../../modules/instances";
import { ignoredChanges } from "../../../modules/lifecycle";
import { isEmpty } from "../../../value/compare";
import { asString, NULL, partOf, type Value } from "../../../value/value";

/**
 * `unset` is an argument with no value, or one that this release of the provider lacks. `hidden` is one that neither
 * the plan nor the code shows.
 */
export type Reading = "on" | "off" | "unset" | "hidden";

export function readSetting(resource: ChangedResource, setting: Setting): Reading {
  const { change, changes } = resource;
  const { attribute } = setting;
  const remote = partOf(change.remote, attribute);
  if (remote.kind !== "null") return readingOf(remote, setting);
  if (changes.plan.form === "json") {
    const isArgument = change.remote.kind === "object" && change.remote.entries.has(attribute);
    return isArgument ? readingOf(remote, setting) : "unset";
  }
  // Plan text shows each argument of an object that it destroys, but only those that change in one that it replaces.
  if (change.action === "replace" && partOf(change.planned, attribute).kind === "null") {
    return readUnchanged(resource, setting);
  }
  return change.elided ? "hidden" : readingOf(remote, setting);
}

export function readingOf(value: Value, { value: wanted }: Setting): Reading {
  const matches = (held: string): boolean => (typeof wanted === "string" ? held === wanted : wanted.test(held));
  if (isEmpty(value)) return matches("") ? "on" : "unset";
  const held = asString(value);
  if (held !== undefined) return matches(held) ? "on" : "off";
  return wanted === GIVEN ? "on" : "hidden";
}

function readUnchanged(resource: ChangedResource, setting: Setting): Reading {
  const { block } = resource;
  if (!block || !isAsPlanned(resource, block, setting.attribute)) return "hidden";
  if (resource.isWritten([setting.attribute]) === false) return setting.isDefault ? "on" : readingOf(NULL, setting);
  return readingOf(valueIn(block, [setting.attribute]), setting);
}

/** Whether the code gives what it gave to this plan, whose text doesn't record the root module's variables. */
function isAsPlanned({ changes }: ChangedResource, block: BlockInstance, attribute: string): boolean {
  const { declaration } = block;
  if (ignoredChanges(declaration).some(({ path }) => path.length === 0 || path[0] === attribute)) return false;
  const hops = sourcesOf(evaluate(block, [attribute]), { everyBranch: true }).flatMap(({ trail }) => trail);
  const inputs = changes.code.root.module.all("variable");
  return (
    ![...declaration.sections, ...hops].some(({ file }) => changes.isEditedSince(file.path)) &&
    !hops.some((hop) => hop.declaration && inputs.includes(hop.declaration))
  );
}
