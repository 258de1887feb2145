import { evaluate } from "../eval/evaluate";
import type { AttributeDiff } from "./diff";
import { isMapKey } from "./provider-filled";

/** Whether the API's map or object lacks this key. One that holds null there is another value. */
export function lacksKey(diff: AttributeDiff): boolean {
  const { resource, path, remote } = diff;
  const [parent, key] = [path.slice(0, -1), path.at(-1)];
  if (remote.kind !== "null" || typeof key !== "string" || parent.length === 0 || !resource.block) return false;
  const object = resource.diffAt(parent).remote;
  const holdsNull = object.kind === "object" && object.entries.has(key);
  // Text prints both in the same way.
  if (holdsNull && resource.changes.plan.form !== "text") return false;
  const { kind } = evaluate(resource.block, parent).origin;
  // An argument of a block is null once it is unset.
  return isMapKey(diff) || (object.kind === "object" && kind !== "body" && kind !== "blocks");
}
