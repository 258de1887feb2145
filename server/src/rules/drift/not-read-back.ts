import { dottedNames, startsWith } from "../../base/path";
import { sentences, text } from "../../base/text";
import { type AttributeDiff, leafDiffs, partDiffs } from "../../diff/diff";
import { fitsPlan, isBookkeeping, isMapKey, realLeaves } from "../../diff/provider-filled";
import { guardsSecurity, isSeldomReturned, isTag } from "../../facts/attribute-roles";
import { knownBug, surelyAffects } from "../../facts/known-bugs";
import { ignoreChanges } from "../../fixes/ignore-changes";
import { isEmpty, isOpaque, isZero, testPair } from "../../value/compare";
import { asString, type Value } from "../../value/value";
import { knownAdvice } from "../advice";
import type { Context, Rule } from "../rule";
import { cameBack, cameFromRefresh, isLoggedAsRefreshed, isStoredHidden, nameOfDiff, verdictOn } from "./evidence";

/** A person clears a field or two. More, from blocks that are still there, is a provider's doing. */
const TOO_MANY_FOR_A_PERSON = 3;

export const notReadBack: Rule = {
  id: "drift/not-read-back",
  severity: "warning",
  isNoise: true,
  docs: {
    summary: "The provider loses a configured value on each refresh, so each plan sets it again.",
    why: "Some APIs take a value and never return it, and some providers fail to read one. The refresh then stores null or an empty value. In a single plan that looks like a value cleared by hand, so the rule needs a further sign: a known bug, a credential or another input that APIs seldom return, many values lost at once, or a diff that came back after an apply. Only the last makes it certain, or a known bug in the provider version that the lock file pins.",
    remedy:
      "Move to a provider version that reads the value. Until then, ignore changes to it. Mind that Terraform then sends the lost value with any other update to the resource, and that a new value in the code is no longer applied.",
    example: {
      failing: { "main.tf": 'resource "acme_project" "shop" {\n  template = "starter"\n}\n' },
      fixed: {
        "main.tf":
          'resource "acme_project" "shop" {\n  template = "starter"\n\n  lifecycle {\n    ignore_changes = [template]\n  }\n}\n',
      },
      plan: [
        {
          address: "acme_project.shop",
          stored: { template: "starter" },
          remote: { template: null },
          planned: { template: "starter" },
        },
      ],
    },
  },

  explain(diff, context) {
    const { resource } = diff;
    const isReal = (part: AttributeDiff): boolean => !isBookkeeping(part) && !fitsPlan(part.remote, part);
    // The finding stands at the innermost block that holds all that is lost.
    if (partDiffs(diff).filter((part) => leafDiffs(part).some(isReal)).length === 1) return undefined;
    const leaves = leafDiffs(diff).filter(isReal);
    const [first] = leaves;
    if (!first || !leaves.every((leaf) => isLost(leaf, context))) return undefined;

    const advice = knownAdvice(notReadBack.id, first);
    const isInherent = leaves.every(isSeldomReadBack);
    if (!cameBack(first, context) && !advice && !isInherent && !isLostWholesale(first, context)) return undefined;

    const verdicts = leaves.map((leaf) =>
      verdictOn(notReadBack.id, leaf, context, "cleared it", { isProviderFact: isLostToBug(leaf) }),
    );
    const weakest = verdicts.find(({ confidence }) => confidence === "likely") ?? verdicts[0];
    const isCertain = weakest?.confidence === "certain";
    const what = leaves.length > 1 ? text`${leaves.length} values in ${nameOfDiff(diff)}` : text`${nameOfDiff(diff)}`;
    const hasOtherChanges = realLeaves(resource).some(({ path }) => !startsWith(path, diff.path));
    const ignore = ignoreChanges(
      resource,
      leaves.map(({ path }) => path),
      { preference: hasOtherChanges || !isCertain ? "optional" : "preferred" },
    );
    return {
      evidence: weakest?.evidence ?? [],
      message: sentences(
        text`The refresh loses ${what}: the provider doesn't read back what it sent, and stores an empty value instead.`,
        isCertain
          ? text`The object itself is right, yet each plan sets the same again.`
          : isEmpty(first.stored)
            ? text`So each plan sets it again, and if you gave it a new value, the plan would look just the same.`
            : isStoredHidden(first)
              ? text`So each plan sets the same again, unless you set it just now, or someone cleared it outside Terraform.`
              : text`So each plan sets the same again, unless someone really cleared it outside Terraform.`,
        advice,
        text`Ignoring it ends the diff, but any other update to this resource then sends the empty value.`,
      ),
      fixes: [ignore],
    };
  },
};

/** The code asks for what was applied before, and the refresh gave nothing in its place. */
function isLost(leaf: AttributeDiff, context: Context): boolean {
  const { remote, planned, path } = leaf;
  if (isEmpty(planned) || planned.kind === "unknown") return false;
  const hasBug = knownAdvice(notReadBack.id, leaf) !== undefined;
  if (!isEmpty(remote) && !isPlaceholder(remote) && !(hasBug && isZero(remote))) return false;
  if (cameBack(leaf, context) || cameFromRefresh(leaf)) return true;
  if (isStoredHidden(leaf)) return isLoggedAsRefreshed(leaf, context) || (hasBug && !isTag(path));
  // A provider that reads right after writing loses the value at once. That looks like a value that is newly set,
  // but no apply can have left out a required one.
  const wasSet = leaf.resource.shapes.schemaAt(path)?.required === true && !leaf.resource.change.importing;
  return (hasBug || wasSet) && isEmpty(leaf.stored) && !isOpaque(planned);
}

/** The provider in use drops what lies inside the bug's path. That the whole of it is gone may be a person's doing. */
function isLostToBug({ resource: { type, changes }, path }: AttributeDiff): boolean {
  const locked = (provider: string): string | undefined => changes.code.lockedVersion(provider);
  const bug = knownBug(notReadBack.id, type, path, locked);
  return bug !== undefined && surelyAffects(bug, locked) && dottedNames(path) !== bug.path;
}

function isSeldomReadBack(leaf: AttributeDiff): boolean {
  const { path, planned } = leaf;
  const isOneText = testPair(planned, planned, ({ kind }) => kind === "string" || kind === "hidden");
  return isOneText && !isMapKey(leaf) && (planned.kind === "secret" || isSeldomReturned(path));
}

function isPlaceholder(remote: Value): boolean {
  return testPair(remote, remote, (open) =>
    /^(\*{3,}(\w+\*{3,})?|<?(redacted|hidden|masked)>?)$/i.test(asString(open) ?? ""),
  );
}

function isLostWholesale({ resource }: AttributeDiff, context: Context): boolean {
  const lost = realLeaves(resource).filter(
    (leaf) =>
      leaf.path.length > 2 &&
      !isTag(leaf.path) &&
      !isMapKey(leaf) &&
      !guardsSecurity(resource.type, leaf.path) &&
      isLost(leaf, context),
  );
  return lost.length >= TOO_MANY_FOR_A_PERSON;
}
