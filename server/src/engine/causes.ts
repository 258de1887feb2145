// Gives each changed attribute one cause. A diff is claimed whole only if the claim explains all of it, and is split
// otherwise, so that noise can't swallow a real change beside it.
import { identifier } from "../base/names";
import type { Path } from "../base/path";
import { onceOn } from "../base/query";
import type { Cause } from "../base/rule-id";
import { sentences, text, type Text } from "../base/text";
import type { ChangedResource } from "../diff/changed-resource";
import { type AttributeDiff, type Explanation, leafDiffs, partDiffs } from "../diff/diff";
import { type Blame, confidenceOf, type Evidence } from "../diff/evidence";
import { isFixedInCode } from "../diff/fixed-in-code";
import { fitsPlan, isBookkeeping, mirrorsAnother } from "../diff/provider-filled";
import { withKnownKeys } from "../diff/unknown-maps";
import { readsNewObject } from "../diff/upstream";
import { evaluate } from "../eval/evaluate";
import { isMeantToChange, mirroredAttribute } from "../facts/attribute-roles";
import { defaultsSetBy } from "../facts/provider-defaults";
import { namesIn } from "../modules/bodies";
import type { Config } from "../modules/config";
import { blocksOf } from "../modules/instances";
import { RULES } from "../rules";
import { blameOf, isEdited, OTHER_CODE } from "../rules/drift/evidence";
import type { Claim, Context, Rule } from "../rules/rule";
import { compare, differingPaths, isEmpty, isOpaque, isSame } from "../value/compare";
import { isIdentity, permutationOf } from "../value/fit";
import { valueAt } from "../value/value";
import { attempt, type RuleResult } from "./rule-runner";

export interface Explained {
  readonly explanations: readonly Explanation[];
  /** The findings of the rules that gave them. */
  readonly results: readonly RuleResult[];
}

export const UNEXPLAINED: Explained = { explanations: [], results: [] };

const EXPLAINERS = RULES.filter((rule) => "explain" in rule);
/** These can be so of an edited value too. Any other rule would take the edit for the API's doing. */
const BESIDE_EDIT = EXPLAINERS.filter(({ id }) => id === "drift/external-change" || id === "drift/competing-owner");

export function explainResource(resource: ChangedResource, context: Context): Explained {
  const { action } = resource.change;
  if (action !== "update" && action !== "replace") {
    return resource.changes.plan.refreshed ? { explanations: explainRefresh(resource), results: [] } : UNEXPLAINED;
  }
  const results: RuleResult[] = [];
  const all = partDiffs(resource.diffAt([])).flatMap((diff) => explain(diff, context, results));
  // Something makes the update, so what looked like bookkeeping is the author's after all.
  const hasNoReason = action === "update" && all.every(({ cause }) => cause === "computed");
  return {
    explanations: all.map((one) => (hasNoReason && isDropped(one.diff) ? unclaimed(one.diff, context) : one)),
    results,
  };
}

/** A refresh-only plan undoes nothing, so its differences are listed and give no finding. */
function explainRefresh(resource: ChangedResource): Explanation[] {
  const whole = resource.diffAt([]);
  if (whole.remote.kind === "null") return [];
  const reason = text`The API's value is not the one that the state holds.`;
  return leafDiffs({ ...whole, planned: whole.stored })
    .filter((leaf) => !fitsPlan(leaf.remote, leaf) && !isBookkeeping(leaf))
    .map(({ path }) =>
      explained(resource.diffAt(path), "drift/external-change", reason, [{ kind: "refresh-changed" }]),
    );
}

function explain(whole: AttributeDiff, context: Context, results: RuleResult[]): Explanation[] {
  if (isBookkeeping(whole)) return [computed(whole)];
  const { claim } = whole.resource;
  // An outside change is news even in an object that moves.
  if (claim && !fitsPlan(whole.stored, whole)) {
    const { rule: cause, confidence, isFixedInCode } = claim;
    const reason = text`It follows from the change of address.`;
    return [{ ...explained(whole, cause, reason, pastOf(whole, context)), confidence, isFixedInCode }];
  }

  const diff = withKnownKeys(whole);
  for (const rule of isEdited(diff, context) ? BESIDE_EDIT : EXPLAINERS) {
    const answer = attempt(rule, results, () => rule.explain?.(diff, context));
    if (answer) return [accept(diff, rule, answer, context, results)];
  }
  const parts = wasReordered(diff) ? [] : partDiffs(diff);
  if (parts.length > 0) return parts.flatMap((part) => explain(part, context, results));
  return [fitsPlan(diff.remote, diff) ? computed(diff) : unclaimed(diff, context)];
}

/** Then the items at one index are not the same item, and comparing them part by part would invent outside changes. */
function wasReordered({ stored, remote }: AttributeDiff): boolean {
  const order = permutationOf(stored, remote, () => false);
  return order !== undefined && !isIdentity(order);
}

function accept(diff: AttributeDiff, rule: Rule, claim: Claim, context: Context, results: RuleResult[]): Explanation {
  const message = sentences(claim.message, claim.evidence.includes(OTHER_CODE) && OTHER_CODE.what);
  // An edit that isn't shown to lead here may be years old, and the rule has a better account.
  const past = pastOf(diff, context).filter(
    (one) => one.kind !== "new-version" && (one.kind !== "edit" || one.gaveStored),
  );
  const explanation = explained(diff, rule.id, message, [...claim.evidence, ...past]);
  const isFixed = claim.isFixedInCode === true || isFixedInCode(diff);
  const { confidence } = explanation;
  if (!isFixed) results.push({ ...claim, message, confidence, subject: diff.resource.subject(diff.path), rule });
  return { ...explanation, isNoise: rule.isNoise === true, isFixedInCode: isFixed, follows: claim.follows };
}

function explained(diff: AttributeDiff, cause: Cause, reason: Text, evidence: readonly Evidence[]): Explanation {
  const confidence = confidenceOf(cause, evidence);
  return { diff, cause, confidence, reason, evidence, isNoise: false, isFixedInCode: false };
}

/** What git and earlier plans add to any verdict. */
function pastOf(diff: AttributeDiff, context: Context): Evidence[] {
  const blame = blameOf(diff, context);
  const seen = context.earlierPlans?.sightingsOf(diff);
  const evidence: Evidence[] = blame ? [blame] : [];
  if (seen) evidence.push({ kind: "seen", count: seen.count, since: seen.since });
  return evidence;
}

function computed(diff: AttributeDiff): Explanation {
  const doubt = doubtOnComputed(diff);
  const reason = doubt ?? text`The provider fills it in, as a result of another change to this resource.`;
  return explained(diff, "computed", reason, doubt ? [] : [{ kind: "provider-sets" }]);
}

/** How an edit could give the same diff. */
function doubtOnComputed(diff: AttributeDiff): Text | undefined {
  const { resource, path, remote, planned } = diff;
  if (isDropped(diff))
    return text`The code doesn't set it, so it is the provider's default, unless you removed the argument.`;
  if (planned.kind === "unknown" && mayHideDefaults(diff))
    return text`It follows ${identifier(mirroredAttribute(String(path[0])) ?? "")}, unless you changed the provider's defaults too.`;
  if (mirrorsAnother(diff) || resource.shapes.schemaAt(path)?.computedOnly) return undefined;
  if (isTakenOutOfObject(diff))
    return text`It was empty and is now absent, which matters if you removed it on purpose.`;
  if (planned.kind !== "unknown") {
    const setsEmpty = (inner: Path): boolean =>
      isEmpty(valueAt(planned, inner)) && resource.isWritten([...path, ...inner]) === true;
    return differingPaths(remote, planned).some(setsEmpty)
      ? text`The provider takes null and empty alike, unless you emptied it on purpose.`
      : undefined;
  }
  return resource.isWritten(path) === undefined
    ? text`The provider fills it in, unless the code sets it to something that is unknown until apply.`
    : undefined;
}

/** `tags_all` also holds the provider's default tags. While it is unknown, a change to those doesn't show. */
function mayHideDefaults({ resource, path: [name, ...inner], remote }: AttributeDiff): boolean {
  const original = mirroredAttribute(String(name));
  if (original === undefined) return false;
  const { code } = resource.changes;
  return !isSame(remote, resource.diffAt([original, ...inner]).remote) || (inner.length === 0 && setsDefaults(code));
}

const setsDefaults = onceOn((code: Config): boolean =>
  code
    .modules()
    .some((use) => blocksOf(use, use.module.all("provider")).some((block) => namesIn(block).some(defaultsSetBy))),
);

/** A provider fills in the empty attributes of a block, but an object in the code may be sent just as it is written. */
function isTakenOutOfObject({ resource: { block, shapes }, path, remote, planned }: AttributeDiff): boolean {
  if (!block || path.length < 2 || remote.kind === "null" || planned.kind !== "null" || shapes.schemaAt(path))
    return false;
  return !["body", "blocks", "absent"].includes(evaluate(block, path.slice(0, -1)).origin.kind);
}

function isDropped(diff: AttributeDiff): boolean {
  const { remote, planned } = diff;
  const drops = (path: Path): boolean => valueAt(planned, path).kind === "null" && !isEmpty(valueAt(remote, path));
  return differingPaths(remote, planned).some(drops) && !mirrorsAnother(diff);
}

function unclaimed(diff: AttributeDiff, context: Context): Explanation {
  const [cause, reason] = byBlame(blameOf(diff, context), diff) ?? byElimination(diff);
  return { ...explained(diff, cause, reason, pastOf(diff, context)), isFixedInCode: isFixedInCode(diff) };
}

function byBlame(blame: Blame | undefined, { stored }: AttributeDiff): [Cause, Text] | undefined {
  switch (blame?.kind) {
    case "edit":
      return blame.gaveStored
        ? ["intended", text`An edit turns the stored value into the planned one.`]
        : [
            "intended",
            text`An edit gives the planned value, unless that was applied already and the API kept another.`,
          ];
    case "new-version":
      return ["intended", text`No edit changes the value, but a new version may, unless that was applied already.`];
    case "behind-base":
      return [
        "unexplained",
        text`This plan would undo a change that is newer than this branch. Merge the base into it.`,
      ];
    case "no-edit":
      return isOpaque(stored) ? undefined : ["unexplained", text`No edit turns the stored value into the planned one.`];
    default:
      return undefined;
  }
}

function byElimination(diff: AttributeDiff): [Cause, Text] {
  const { stored, remote, planned, resource } = diff;
  if (planned.kind === "unknown" && isMeantToChange(diff.path)) {
    return ["intended", text`This argument exists in order to change.`];
  }
  if (planned.kind === "unknown" && readsNewObject(diff)) {
    return ["intended", text`The code now takes it from an object that this plan creates.`];
  }
  if (planned.kind === "unknown") {
    return ["unexplained", text`The code makes it unknown until apply, and no other change shows why.`];
  }
  if (isOpaque(stored)) {
    const reason = text`Plan text doesn't show what the state held, so your edit and an outside change look alike. Plan JSON tells them apart: ${"terraform show -json"}.`;
    return ["unexplained", reason];
  }
  if (resource.change.drift && compare(stored, remote) === "different") {
    return ["intended", text`The code asks for a new value. The refresh changed the old one too.`];
  }
  return ["intended", text`The API holds what the state held, and the code now asks for another value.`];
}
