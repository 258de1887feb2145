import { startsWith } from "../../base/path";
import { type Text, sentences, text } from "../../base/text";
import { codeOrderOf } from "../../changes/code-order";
import type { AttributeDiff } from "../../changes/diff";
import { encodedPartOf } from "../../changes/encoded";
import { orderInPlan, realLeaves } from "../../changes/provider-filled";
import { evaluate } from "../../config/evaluate";
import { acceptRemote } from "../../fixes/accept-remote";
import { ignoreChanges } from "../../fixes/ignore-changes";
import { reorder } from "../../fixes/reorder";
import { isIdentifying, orderIsFree, orderMatters } from "../../knowledge/attribute-roles";
import { jsonForm } from "../../knowledge/normalisers/documents";
import { isSame } from "../../value/compare";
import { isIdentity } from "../../value/fit";
import { asString, holds, partOf, partsOf, type Value } from "../../value/value";
import { knownAdvice } from "../advice";
import type { Claim, Context, Rule } from "../rule";
import { cameFromRefresh, isStoredHidden, nameOfDiff } from "./evidence";

export const reordered: Rule = {
  id: "drift/reordered",
  severity: "warning",
  isNoise: true,
  docs: {
    summary: "The API returns the same elements in another order.",
    why: "Terraform compares a list by position. When the API keeps a set, or sorts what it is given, each refresh brings back the API's order and each plan puts back the code's. Where order has a meaning, as in a command line or a chain of rules, this rule stays silent.",
    remedy: "Write the elements in the API's order. If that order isn't stable, ignore changes to the list.",
    example: {
      failing: { "main.tf": 'resource "acme_check" "login" {\n  regions = ["us", "eu"]\n}\n' },
      fixed: { "main.tf": 'resource "acme_check" "login" {\n  regions = ["eu", "us"]\n}\n' },
      plan: [
        {
          address: "acme_check.login",
          stored: { regions: ["us", "eu"] },
          remote: { regions: ["eu", "us"] },
          planned: { regions: ["us", "eu"] },
        },
      ],
    },
  },

  explain(diff, context) {
    return diff.planned.kind === "string" ? explainDocument(diff, context) : explainList(diff, context);
  },
};

function explainList(diff: AttributeDiff, context: Context): Claim | undefined {
  const { resource, path, remote, planned } = diff;
  const order = orderInPlan(remote, diff);
  if (!order || isIdentity(order) || hidesPartsOfElements(diff)) return undefined;
  const advice = knownAdvice(reordered.id, diff);
  if (orderMatters(path) && !advice) return undefined;

  const isFree = orderIsFree(path) || advice !== undefined;
  const isRefresh = cameFromRefresh(diff);
  // One sign alone also fits a person who reordered the list on purpose.
  const signs = [isFree, isRefresh || (isFree && isStoredHidden(diff)), isSorted(remote), isSortedByIdentity(remote)];
  if (!context.afterApply && !advice && signs.filter(Boolean).length < 2) return undefined;

  const isCertain = context.afterApply || (isFree && isRefresh);
  const hasUnknowns = holds(resource.change.planned, ({ kind }) => kind === "unknown");
  return {
    confidence: isCertain ? "certain" : "likely",
    message: sentences(
      text`The API returns the same ${partsOf(planned).length} elements of ${nameOfDiff(diff)} in another order.`,
      text`Terraform compares lists by position, so this diff comes back after each apply${otherReading(isCertain, isRefresh)}.`,
      hasUnknowns && isOnlyChange(diff) && text`The "(known after apply)" values only follow from it.`,
      text`Write the elements in the API's order.`,
      advice,
    ),
    fixes: [reorder(diff, order, "safe"), ignoreChanges(resource, [path], { safety: "decision" })],
    isFixedInCode: codeOrderOf(diff, order) === "as remote",
  };
}

function explainDocument(diff: AttributeDiff, context: Context): Claim | undefined {
  const texts = [diff.remote, diff.planned].map((side) => asString(side) ?? "");
  const areSame = (anyOrder: boolean): boolean => {
    const [remote, planned] = texts.map((side) => jsonForm(side, { policyShapes: true, anyOrder }));
    return remote !== undefined && remote === planned;
  };
  if (!areSame(true) || areSame(false)) return undefined;
  const isRefresh = cameFromRefresh(diff);
  const isCertain = context.afterApply || isRefresh;
  const list = encodedPartOf(diff);
  const order = list && orderInPlan(list.remote, list);
  return {
    confidence: isCertain ? "certain" : "likely",
    message: sentences(
      text`The JSON in ${nameOfDiff(diff)} has the same elements as the API's, in another order, and their order has no meaning.`,
      text`Terraform compares the text, so this diff comes back after each apply${otherReading(isCertain, isRefresh)}.`,
      text`Write the elements in the API's order, or ignore the attribute.`,
      knownAdvice(reordered.id, diff),
    ),
    fixes: [
      list && order ? reorder(list, order, "safe") : acceptRemote(diff, "safe"),
      ignoreChanges(diff.resource, [diff.path], { safety: "decision" }),
    ],
    isFixedInCode: list && order && codeOrderOf(list, order) === "as remote",
  };
}

function otherReading(isCertain: boolean, isRefresh: boolean): Text {
  if (isCertain) return [];
  return isRefresh
    ? text`, unless someone reordered them outside Terraform`
    : text`, unless you reordered them yourself`;
}

function ascends(keys: readonly Value[]): boolean {
  return keys.every((key, index) => {
    const before = keys[index - 1];
    if (before?.kind === "number" && key.kind === "number") return Number(before.digits) < Number(key.digits);
    return !before || (before.kind === "string" && key.kind === "string" && before.value < key.value);
  });
}

/** The attributes by which a list of objects is in ascending order. */
function sortKeysOf(list: Value): string[] {
  const names = partsOf(partOf(list, 0)).map(([name]) => String(name));
  return names.filter((name) => ascends(partsOf(list).map(([, item]) => partOf(item, name))));
}

function isSorted(list: Value): boolean {
  return ascends(partsOf(list).map(([, item]) => item)) || sortKeysOf(list).length > 0;
}

/** Elements that each have a name don't need a position. Two are in ascending order half of the time by chance. */
function isSortedByIdentity(list: Value): boolean {
  return partsOf(list).length > 2 && sortKeysOf(list).some(isIdentifying);
}

/** Text hides what stays the same at each index. If the code sets such a part differently, the elements don't just swap. */
function hidesPartsOfElements({ resource, path, planned }: AttributeDiff): boolean {
  if (resource.changes.plan.form !== "text" || !resource.block) return false;
  const written = partsOf(evaluate(resource.block, path)).map(([, item]) => item);
  return written.some((item, index) =>
    partsOf(item).some(
      ([name, part]) =>
        partOf(partOf(planned, index), name).kind === "null" &&
        !written.every((other) => isSame(partOf(other, name), part)),
    ),
  );
}

function isOnlyChange(diff: AttributeDiff): boolean {
  return realLeaves(diff.resource).every((leaf) => startsWith(leaf.path, diff.path));
}
