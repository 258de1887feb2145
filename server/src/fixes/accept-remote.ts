import { fileName } from "../base/names";
import { type Text, text } from "../base/text";
import { isProtected, shown } from "../detect/places/cleared";
import { changedValueInSet } from "../diff/code-path";
import type { AttributeDiff } from "../diff/diff";
import { encodedPartOf } from "../diff/encoded";
import { changedPolicyField } from "../diff/policy-document";
import { evaluateMerged, inheritedDiff } from "../diff/provider-defaults";
import { isMapKey } from "../diff/provider-filled";
import { isInside } from "../eval/locate";
import { sourcesOf } from "../eval/sources";
import { addressOf, type BlockInstance, nameOf } from "../modules/instances";
import { isOpaque } from "../value/compare";
import { asString, holds, type Value } from "../value/value";
import type { BuiltFix, Fix, Preference, Withheld } from "./fix";
import { isAt, NO_LITERAL, type Target, targetInPolicy, targetOf, UNWRITABLE } from "./remote-target";
import { remoteValueFix } from "./remote-value";
import { withAssignments } from "./rewrites/assignments";
import { removalsOf, type Rewrite, rewritesOf } from "./rewrites/rewrites";
import type { Surroundings } from "./surroundings";
import { endsDiff, gives } from "./trial/ended";
import { isNarrower } from "./trial/spillover";
import { type Approval, type Intent, verdictOnEdits } from "./trial/verdict";

const SENSITIVE: Withheld = { withheld: text`The value is sensitive, so copy it by hand to where you keep it.` };
const DOWNLOADED: Withheld = {
  withheld: text`The value is written in a downloaded module, and no argument of its call sets it, so change it in that module's own source.`,
};

/** Each costs an evaluation. The right one is nearly always among the first three. */
const MOST_TRIALS = 12;

/** Writes the API's value where the planned one comes from, or where the code would take one before it. */
export function acceptRemote(diff: AttributeDiff, preference: Preference): Fix {
  return { kind: "accept-remote", build: (surroundings) => build(diff, preference, surroundings) };
}

function build(
  whole: AttributeDiff,
  preference: Preference,
  surroundings: Surroundings,
): BuiltFix | Withheld | undefined {
  const encoded = encodedPartOf(whole);
  const field = changedPolicyField(whole);
  const diff = encoded ?? field?.diff ?? inheritedDiff(whole) ?? changedValueInSet(whole) ?? whole;
  const { resource, path } = diff;
  const { block } = resource;
  if (!block) return undefined;
  // The mark may have been added since the plan.
  const isMarked = sourcesOf(evaluateMerged(block, (inheritedDiff(whole) ?? whole).path)).some(
    (source) => source.isMarked,
  );
  const isSecret = (side: Value): boolean => holds(side, ({ kind }) => kind === "secret") || isProtected(side, diff);
  if (isMarked || [diff.remote, diff.planned].some(isSecret)) return SENSITIVE;
  // In a document, a key that is null and one that is absent are two texts.
  if (resource.isRebuilt(path) || (encoded && diff.remote.kind === "null")) return UNWRITABLE;

  const target = field
    ? targetInPolicy(field, { block, path: whole.path })
    : targetOf(diff, block, encoded !== undefined);
  const found = "withheld" in target ? target : firstThatStands(target, diff, surroundings);
  if ("withheld" in found) return found;
  const { rewrite, verdict, wanted } = found;
  const caution = losesComments(diff.planned, diff.remote)
    ? text`It drops the comments in that text, so keep them elsewhere first.`
    : undefined;
  const fix = { title: titleOf(diff, block, rewrite, wanted), preference, edits: rewrite.edits, caution };
  return remoteValueFix(whole, fix, verdict, rewrite.trail);
}

interface Standing {
  readonly rewrite: Rewrite;
  readonly verdict: Approval;
  readonly wanted: Value;
}

/** One that is seen to change another environment gives way to a later one that changes less. */
function firstThatStands(target: Target, diff: AttributeDiff, surroundings: Surroundings): Standing | Withheld {
  const { changes } = diff.resource;
  const { block, path, wanted, order, makes } = target;
  // Text hides some of a list's items, and those have been filled in for this one instance.
  const isOwn = holds(diff.remote, isOpaque) || makes !== undefined;
  const intent: Intent = {
    name: isOwn ? nameOf(block) : "",
    isWanted: (alteration) => endsDiff(alteration, changes) || (isOwn && isAt(alteration, target)),
    alsoAlters: makes && [makes],
  };
  const address = addressOf(block);
  const tried = new Set<string>();
  let refusal: Withheld | undefined;
  let fallback = NO_LITERAL;
  let best: Standing | undefined;
  const candidates = candidatesFor(target, diff);
  for (const rewrite of withAssignments(candidates, changes.code, () => surroundings.variableFilesOfPlan())) {
    if (changes.code.isDownloaded(rewrite.file.path)) fallback = DOWNLOADED;
    else if (tried.size < tried.add(JSON.stringify(rewrite.edits)).size) {
      const verdict = verdictOnEdits(changes, rewrite.edits, intent, surroundings);
      const edited = "after" in verdict && address ? verdict.after.find(address) : undefined;
      if ("withheld" in verdict) refusal ??= verdict;
      else if (edited && gives(evaluateMerged(edited, path), wanted, order)) {
        const spillover = verdict.spillover();
        if (!best || isNarrower(spillover, best.verdict.spillover())) best = { rewrite, verdict, wanted };
        if (!best.verdict.spillover()?.isSeen) break;
      } else fallback = UNWRITABLE;
    }
    if (tried.size === MOST_TRIALS) break;
  }
  return best ?? refusal ?? fallback;
}

function candidatesFor(target: Target, diff: AttributeDiff): Iterable<Rewrite> {
  const { block, path, wanted } = target;
  return wanted.kind === "null" && isMapKey(diff)
    ? removalsOf(evaluateMerged(block, path.slice(0, -1)), String(path.at(-1)))
    : rewritesOf(target, block.module.config);
}

/** An API that parses YAML hands it back without its comments. */
function losesComments(planned: Value, remote: Value): boolean {
  const hasComment = (value: Value): boolean => /^(.*\s)?#.*\n/m.test(asString(value) ?? "");
  return hasComment(planned) && !hasComment(remote);
}

function titleOf(diff: AttributeDiff, block: BlockInstance, { file, target: span }: Rewrite, value: Value): Text {
  const { resource, path } = diff;
  const { folder } = resource.changes.code.files.unit ?? resource.changes.code;
  const where = isInside(block, { file, span }) ? [] : text` in ${fileName(folder, file.path)}`;
  const { shapes } = resource;
  const inSet = path.slice(shapes.addressable(path).length).findLast((step) => typeof step === "string");
  const name =
    inSet === undefined ? shapes.format(path) : text`${shapes.format([inSet])} of one ${shapes.format(path)}`;
  const verb = value.kind === "null" ? text`Unset ${name}` : text`Set ${name} to ${shown(value, diff)}`;
  return text`${verb}${where}, as the API has it`;
}
