import { fileName } from "../base/names";
import { type Path, startsWith } from "../base/path";
import { type Text, text } from "../base/text";
import { changedValueInSet, pathInCode } from "../changes/code-path";
import type { AttributeDiff } from "../changes/diff";
import { encodedPartOf } from "../changes/encoded";
import { isNormalForm, isNormalised } from "../changes/normalised";
import { evaluateMerged, inheritedDiff } from "../changes/provider-defaults";
import { isMapKey } from "../changes/provider-filled";
import { isAbsent } from "../eval/evaluate";
import { isInside } from "../eval/locate";
import { toValue } from "../eval/plain";
import { sourcesOf } from "../eval/sources";
import { type BlockInstance, nameOf } from "../modules/instances";
import { isProtected, shown } from "../secrets/places/cleared";
import { agrees, type Order } from "../value/agree";
import { isOpaque, isSame } from "../value/compare";
import { pairItems } from "../value/fit";
import { decodeJson } from "../value/json";
import { asString, holds, listValue, stringValue, type Value } from "../value/value";
import type { BuiltFix, Fix, Preference, Withheld } from "./fix";
import { remoteValueFix } from "./remote-value";
import { withAssignments } from "./rewrites/assignments";
import { textWith } from "./rewrites/documents";
import { inOrderOf } from "./rewrites/literals";
import { type Goal, removalsOf, type Rewrite, rewritesOf } from "./rewrites/rewrites";
import type { Surroundings } from "./surroundings";
import { endsDiff, gives } from "./trial/ended";
import { type Approval, type Intent, type ValueAlteration, verdictOnEdits } from "./trial/verdict";

const SENSITIVE: Withheld = { withheld: text`The value is sensitive, so copy it by hand to where you keep it.` };
const NO_LITERAL: Withheld = {
  withheld: text`No one literal in the code gives the planned value, so make the edit by hand.`,
};
const UNWRITABLE: Withheld = {
  withheld: text`The API's value can't be written there to the letter, so make the edit by hand.`,
};

const MISMATCH: Withheld = {
  withheld: text`The code doesn't give the plan's value here, so plan again, or make the edit by hand.`,
};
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
  const diff = encoded ?? inheritedDiff(whole) ?? changedValueInSet(whole) ?? whole;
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

  const target = targetOf(diff, block, encoded !== undefined);
  const found = "withheld" in target ? target : firstThatStands(target, diff, block, surroundings);
  if ("withheld" in found) return found;
  const { rewrite, verdict, wanted } = found;
  const caution = losesComments(diff.planned, diff.remote)
    ? text`It drops the comments in that text, so keep them elsewhere first.`
    : undefined;
  const fix = { title: titleOf(diff, block, rewrite, wanted), preference, edits: rewrite.edits, caution };
  return remoteValueFix(whole, fix, verdict, rewrite.trail);
}

interface Target extends Goal {
  /** In the code. */
  readonly path: Path;
  readonly order: Order;
}

function targetOf(diff: AttributeDiff, block: BlockInstance, isEncoded: boolean): Target | Withheld {
  const { resource } = diff;
  const path = pathInCode(resource, block, diff.path).slice(0, diff.path.length);
  const value = evaluateMerged(block, path);
  const written = toValue(value);
  const { remote, planned } = withHiddenItems(diff, written);
  const order = isEncoded || resource.shapes.at(diff.path) === "list" ? "in order" : "any order";
  if (!isAbsent(value) && holds(written, isOpaque)) return NO_LITERAL;
  const document = isNormalised(written, planned) && isNormalForm(remote) ? decodeJson(remote) : undefined;
  const laidOut = document && textWith(asString(written) ?? "", "json-data", [], document);
  if (laidOut) return { path, value, order, wanted: stringValue(laidOut) };
  // For a null, the plan has the provider's default.
  if (!isAbsent(value) && written.kind !== "null" && !agrees(written, planned, order)) return MISMATCH;
  // Providers add attributes to the objects in a collection, and the code may not set all of those.
  const hasObjects = holds(remote, (part) => part.kind === "object" && part !== remote);
  if (holds(remote, isOpaque) || (hasObjects && !(isSame(written, planned) && value.origin.kind !== "blocks")))
    return UNWRITABLE;
  // Only a schema tells a nested block from an argument.
  if (isAbsent(value) && holds(remote, ({ kind }) => kind === "object")) return UNWRITABLE;
  return { path, value, order, wanted: order === "in order" ? remote : inOrderOf(written, remote) };
}

interface Standing {
  readonly rewrite: Rewrite;
  readonly verdict: Approval;
  readonly wanted: Value;
}

/** One that is seen to change another environment gives way to a later one that changes none. */
function firstThatStands(
  target: Target,
  diff: AttributeDiff,
  block: BlockInstance,
  surroundings: Surroundings,
): Standing | Withheld {
  const { changes, change } = diff.resource;
  const { path, wanted, order } = target;
  const isTarget = (alteration: ValueAlteration): boolean =>
    nameOf(alteration.block) === nameOf(block) && startsWith(alteration.path, path);
  // Text hides some of a list's items, and those have been filled in for this one instance.
  const isOwn = holds(diff.remote, isOpaque);
  const intent: Intent = {
    name: isOwn ? nameOf(block) : "",
    isWanted: (alteration) => endsDiff(alteration, changes) || (isOwn && isTarget(alteration)),
  };
  const tried = new Set<string>();
  let refusal: Withheld | undefined;
  let fallback = NO_LITERAL;
  let shared: Standing | undefined;
  const candidates = candidatesFor(target, diff, block);
  for (const rewrite of withAssignments(candidates, changes.code, () => surroundings.variableFilesOfPlan())) {
    if (changes.code.isDownloaded(rewrite.file.path)) fallback = DOWNLOADED;
    else if (tried.size < tried.add(JSON.stringify(rewrite.edits)).size) {
      const verdict = verdictOnEdits(changes, rewrite.edits, intent, surroundings);
      const edited = "after" in verdict ? verdict.after.find(change.address) : undefined;
      if ("withheld" in verdict) refusal ??= verdict;
      else if (edited && gives(evaluateMerged(edited, path), wanted, order)) {
        const spillover = verdict.spillover();
        if (!spillover || (!spillover.isSeen && !shared)) return { rewrite, verdict, wanted };
        shared ??= { rewrite, verdict, wanted };
      } else fallback = UNWRITABLE;
    }
    if (tried.size === MOST_TRIALS) break;
  }
  return shared ?? refusal ?? fallback;
}

function candidatesFor(target: Target, diff: AttributeDiff, block: BlockInstance): Iterable<Rewrite> {
  const { path, wanted } = target;
  return wanted.kind === "null" && isMapKey(diff)
    ? removalsOf(evaluateMerged(block, path.slice(0, -1)), String(path.at(-1)))
    : rewritesOf(target, block.module.config);
}

/** An API that parses YAML hands it back without its comments. */
function losesComments(planned: Value, remote: Value): boolean {
  const hasComment = (value: Value): boolean => /^(.*\s)?#.*\n/m.test(asString(value) ?? "");
  return hasComment(planned) && !hasComment(remote);
}

/** Text hides the items that stay. They are those of the code's items that it doesn't show. */
function withHiddenItems({ remote, planned }: AttributeDiff, written: Value): { remote: Value; planned: Value } {
  if (remote.kind !== "list" || planned.kind !== "list" || written.kind !== "list") return { remote, planned };
  const paired = pairItems(written, planned, () => false);
  const unshown = written.items.filter((_, index) => paired[index] === -1);
  const ids = planned.items.flatMap((item) => (item.kind === "hidden" && item.id !== undefined ? item.id : []));
  const items = new Map(ids.map((id, index) => [id, unshown[index]]));
  const filled = (item: Value): Value =>
    (item.kind === "hidden" && item.id !== undefined && items.get(item.id)) || item;
  return { remote: listValue(remote.items.map(filled)), planned: listValue(planned.items.map(filled)) };
}

function titleOf(diff: AttributeDiff, block: BlockInstance, { file, target: span }: Rewrite, value: Value): Text {
  const { resource, path } = diff;
  const { folder } = resource.changes.code.files.unit ?? resource.changes.code;
  const where = isInside(block, { file, span }) ? [] : text` in ${fileName(folder, file.path)}`;
  const name = resource.shapes.format(path);
  const verb = value.kind === "null" ? text`Unset ${name}` : text`Set ${name} to ${shown(value, diff)}`;
  return text`${verb}${where}, as the API has it`;
}
