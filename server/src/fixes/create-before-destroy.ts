import { text } from "../base/text";
import type { ChangedResource } from "../diff/changed-resource";
import { isAnonymous, isExclusive, isUniqueName } from "../facts/identity";
import { namesIn } from "../modules/bodies";
import { compare, isEmpty } from "../value/compare";
import { partsOf } from "../value/value";
import type { Fix } from "./fix";
import { setLifecycleFlag } from "./lifecycle-flag";
import { objectionToSteering } from "./trial/side-effects";

/** Never preferred, because Terraform spreads the flag to all that the resource depends on. */
export function createBeforeDestroy(resource: ChangedResource): Fix {
  return {
    kind: "create-before-destroy",
    build() {
      const helps = !resource.change.createsFirst && canCoexist(resource);
      const edits = helps ? setLifecycleFlag(resource.block, "create_before_destroy") : undefined;
      if (!edits) return undefined;
      const title = text`Create the new object before the old one goes`;
      return (
        objectionToSteering(resource.changes.code, edits) ?? { title, preference: "optional", edits, needs: "plan" }
      );
    },
  };
}

/** Whether the old object and its replacement can exist at once. It takes evidence that they can. */
export function canCoexist(resource: ChangedResource): boolean {
  const { type, change, block } = resource;
  const shown = partsOf(change.remote).flatMap(([name, value]) => (isEmpty(value) ? [] : String(name)));
  // Plan text leaves out the attributes that stay the same.
  const held = block && resource.changes.plan.form === "text" ? [...shown, ...namesIn(block)] : shown;
  const isNew = (attribute: string): boolean => getsNewValue(resource, attribute);
  if (!held.filter(isExclusive).every(isNew)) return false;
  const names = held.filter((attribute) => isUniqueName(type, attribute) || held.includes(`${attribute}_prefix`));
  return isAnonymous(type) || (names.length > 0 && names.every(isNew));
}

function getsNewValue(resource: ChangedResource, attribute: string): boolean {
  const { remote, planned } = resource.diffAt([attribute]);
  const causes = resource.explanationsAt([attribute]);
  if (planned.kind !== "unknown") return compare(remote, planned) === "different" && !causes.some((it) => it.isNoise);
  // An unknown that the code writes may well come out the same again.
  return resource.isWritten([attribute]) === false || causes.some(({ cause }) => cause === "drift/volatile");
}
