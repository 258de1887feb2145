import { lastName } from "../../base/path";
import { prose, sentences, type Text, text, type Words } from "../../base/text";
import { shown, shownItems } from "../../detect/places/cleared";
import { codeOrderOf } from "../../diff/code-order";
import { type AttributeDiff, partDiffs } from "../../diff/diff";
import { fitsPlan, isDriftedDefault, isDriftedToDefault, orderInPlan } from "../../diff/provider-filled";
import { dependentsOf } from "../../eval/dependents";
import { guardsSecurity, isDescriptive, isTag } from "../../facts/attribute-roles";
import { isOpenToAll } from "../../facts/open-access";
import { isAutoscaler, isMachineTag, usualOwner } from "../../facts/other-systems";
import { acceptRemote } from "../../fixes/accept-remote";
import type { Fix } from "../../fixes/fix";
import { ignoreChanges } from "../../fixes/ignore-changes";
import { reorder } from "../../fixes/reorder";
import { hasRemoteBlocks } from "../../fixes/trial/resized";
import { isEmpty, isSame, isZero } from "../../value/compare";
import { pairItems } from "../../value/fit";
import { asString, listValue, partsOf, type Value } from "../../value/value";
import { knownAdvice } from "../advice";
import type { Context, Rule } from "../rule";
import { cameFromRefresh, isLoggedAsRefreshed, isStoredHidden, nameOfDiff, unedited } from "./evidence";

export const externalChange: Rule = {
  id: "drift/external-change",
  severity: "warning",
  docs: {
    summary: "The object was changed outside Terraform, and this plan undoes that.",
    why: "The refresh found a value that the last apply didn't leave, and the code still asks for the old one. If another system owns the value, such as an autoscaler or a tagging robot, it will change it again after each apply.",
    remedy:
      "Ignore changes to a value that another system owns. For a change by hand, copy it into the code to keep it, or apply to undo it. No fix is preferred where the change may weaken security.",
    example: {
      failing: { "main.tf": 'resource "acme_log" "audit" {\n  keep_days = 30\n}\n' },
      fixed: { "main.tf": 'resource "acme_log" "audit" {\n  keep_days = 365\n}\n' },
      plan: [
        {
          address: "acme_log.audit",
          stored: { keep_days: 30 },
          remote: { keep_days: 365 },
          planned: { keep_days: 30 },
        },
      ],
    },
  },

  explain(diff, context) {
    const { resource, path, remote } = diff;
    if (fitsPlan(remote, diff) || (partDiffs(diff).length > 0 && !isOnlyReordered(diff))) return undefined;
    if (wasProviderDefault(diff)) return undefined;
    const owner = usualOwner(resource.type, path, context.settings.ownedAttributes);
    const isWhole = cameFromRefresh(diff);
    const isProved = isWhole || undoesSomeMembers(diff) || overwritesNumber(diff);
    if (!isProved && !isSuggested(diff, owner, context)) return undefined;

    const isRisky = mayWeakenSecurity(diff);
    const effective = inEffect(diff);
    const isAddedTag = isTag(path) && isEmpty(effective.planned) && path.length > 1;
    return {
      evidence: [
        isProved ? { kind: "refresh-changed" } : { kind: "hint", what: text`Another system often sets such a value.` },
      ],
      message: sentences(
        whatHappened(effective, isProved),
        isRisky ? adviceOnRisk(remote) : adviceOnOwner(owner, isAddedTag),
        isProved && !isWhole && text`You changed it too, so ignoring it would hide your edit.`,
        !isProved &&
          (unedited(diff, context)
            ? text`That is, unless the last apply ran other code than git has.`
            : text`That is, unless you changed the code: this plan doesn't show what the state held.`),
        knownAdvice(externalChange.id, diff),
      ),
      isFixedInCode: isPutInOrder(diff) || hasRemoteBlocks(diff),
      fixes:
        isWhole || !isProved ? fixesFor(diff, { isRisky, isOwned: owner !== undefined || isAddedTag, isProved }) : [],
    };
  },
};

/** Once a default tag is edited in the provider, the refresh lists its old value among the resource's own tags. */
function wasProviderDefault({ resource, path: [name, ...inner], stored, remote }: AttributeDiff): boolean {
  if (name !== "tags" || inner.length !== 1 || stored.kind !== "null" || remote.kind !== "string") return false;
  return isSame(resource.diffAt(["tags_all", ...inner]).stored, remote);
}

/** A tag that the resource lacks, in the plan or after the refresh, may have the provider's default. */
function inEffect(diff: AttributeDiff): AttributeDiff {
  const [name, ...inner] = diff.path;
  const merged = name === "tags" ? diff.resource.diffAt(["tags_all", ...inner]) : undefined;
  if (merged && isDriftedToDefault(diff, merged)) return { ...diff, remote: merged.remote };
  return merged && isDriftedDefault(diff, merged) ? { ...diff, planned: merged.planned } : diff;
}

function isOnlyReordered(diff: AttributeDiff): boolean {
  return orderInPlan(diff.remote, diff)?.some((from, to) => from !== to) === true;
}

function isPutInOrder(diff: AttributeDiff): boolean {
  const order = orderInPlan(diff.remote, diff);
  return order !== undefined && codeOrderOf(diff, order) === "as remote";
}

/** The items of one list that the other lacks. */
function missingFrom(other: Value, list: Value): Value[] {
  const paired = pairItems(list, other, () => true);
  return partsOf(list).flatMap(([index, item]) => (paired[Number(index)] === -1 ? [item] : []));
}

/** The author edited the collection too, but the plan also drops a member that was added outside, or restores one. */
function undoesSomeMembers({ resource, stored, remote, planned }: AttributeDiff): boolean {
  if (!resource.change.drift || [stored, remote, planned].some(({ kind }) => kind !== "list")) return false;
  const added = missingFrom(stored, remote);
  const removed = missingFrom(remote, stored);
  return (
    missingFrom(planned, listValue(added)).length > 0 ||
    missingFrom(planned, listValue(removed)).length < removed.length
  );
}

/** The author changed it too. Only a number is sure not to be the old value in the API's spelling. */
function overwritesNumber({ stored, remote, planned }: AttributeDiff): boolean {
  return [stored, remote, planned].every(({ kind }) => kind === "number") && !isZero(remote) && !isSame(stored, remote);
}

/** Signs of an outside change in a plan that can't prove one. */
function isSuggested(diff: AttributeDiff, owner: Words | undefined, context: Context): boolean {
  const { resource, path, planned } = diff;
  if (isMachineTag(path) && isEmpty(planned)) return true;
  // An earlier refresh may have put the change into the state.
  if (!isStoredHidden(diff)) return (owner !== undefined || isTag(path)) && unedited(diff, context) !== undefined;
  const isScaled = owner === "an autoscaler" && resource.block && dependentsOf(resource.block, isAutoscaler).length > 0;
  return isScaled === true || isLoggedAsRefreshed(diff, context);
}

function mayWeakenSecurity({ resource, path, remote, planned }: AttributeDiff): boolean {
  if (isTag(path)) return false;
  const keepsLess = /retention|keep/.test(path.join()) && Number(asString(remote)) < Number(asString(planned));
  // Which way is the safe one can't be told from a switch's name.
  const isSwitch = planned.kind === "bool";
  return (
    guardsSecurity(resource.type, path) || isOpenToAll(remote) || keepsLess || isSwitch || planned.kind === "secret"
  );
}

/** Any other text may be a mode, an address or a name that grants access, and only a person can tell. */
function isHarmless({ path, remote }: AttributeDiff): boolean {
  return isTag(path) || isDescriptive(path) || (remote.kind === "number" && !/port/.test(lastName(path)));
}

function whatHappened(diff: AttributeDiff, isProved: boolean): Text {
  const { remote, planned } = diff;
  const name = nameOfDiff(diff);
  const was = prose(isProved ? "was" : "was likely");
  if (remote.kind === "list" && planned.kind === "list") {
    const added = missingFrom(planned, remote);
    const removed = missingFrom(remote, planned);
    const filled = (items: Value[]): Text => shownItems(items, diff);
    if (added.length > 0 && removed.length === 0)
      return text`${name} ${was} changed outside Terraform. This plan removes ${filled(added)}.`;
    if (removed.length > 0 && added.length === 0)
      return text`${name} ${was} changed outside Terraform. This plan puts ${filled(removed)} back.`;
    if (isOnlyReordered(diff)) {
      return text`${name} ${was} reordered outside Terraform, by a person or by the API, and this plan puts the old order back.`;
    }
    return text`${name} ${was} changed outside Terraform, and this plan undoes that.`;
  }
  if (isEmpty(planned))
    return text`${name} ${was} set to ${shown(remote, diff)} outside Terraform, and this plan removes it.`;
  if (isEmpty(remote)) {
    return text`${name} ${was} cleared outside Terraform, or the provider failed to read it. This plan sets it to ${shown(planned, diff)} again.`;
  }
  return text`${name} ${was} changed to ${shown(remote, diff)} outside Terraform, and this plan sets it to ${shown(planned, diff)}.`;
}

function adviceOnRisk(remote: Value): Text {
  return isOpenToAll(remote)
    ? text`As it stands, it is open to everyone. Apply to close it, and find out who opened it.`
    : text`The change may weaken security: find out who made it before you keep it.`;
}

function adviceOnOwner(owner: Words | undefined, isAddedTag: boolean): Text {
  if (owner)
    return text`Such a value usually belongs to ${prose(owner)}, which will change it again after each apply. If so, ignore it.`;
  return isAddedTag
    ? text`If a robot adds it, it will be back after each apply: ignore that key.`
    : text`To keep the change, copy it into the code. To undo it, apply.`;
}

function fixesFor(diff: AttributeDiff, facts: { isRisky: boolean; isOwned: boolean; isProved: boolean }): Fix[] {
  if (facts.isRisky && isOpenToAll(diff.remote) && !isOpenToAll(diff.planned)) return [];
  const preference = facts.isProved && !facts.isRisky && (facts.isOwned || isHarmless(diff)) ? "preferred" : "optional";
  const ignore = (chosen: typeof preference): Fix => ignoreChanges(diff.resource, [diff.path], { preference: chosen });
  const order = orderInPlan(diff.remote, diff);
  if (order) return [reorder(diff, order, "optional"), ignore("optional")];
  return facts.isOwned
    ? [ignore(preference), acceptRemote(diff, "optional")]
    : [acceptRemote(diff, preference), ignore("optional")];
}
