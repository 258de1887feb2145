import { identifier, type NameText } from "../../base/names";
import { formatPath, lastName, type Path } from "../../base/path";
import { listOf, prose, sentences, text, type Text } from "../../base/text";
import { isProtected } from "../../detect/places/cleared";
import {
  isAllOf,
  mayHaveAdded,
  memberCompetitors,
  namesakeCompetitors,
  positionCompetitors,
  type Competitor,
  sharedAttributesOf,
  surelyExists,
} from "../../diff/competing-owners";
import type { AttributeDiff } from "../../diff/diff";
import { confidenceOf } from "../../diff/evidence";
import { isIgnored } from "../../diff/ignored";
import { fitsPlan } from "../../diff/provider-filled";
import { Shapes } from "../../diff/shapes";
import { subjectOf } from "../../diff/subject";
import { arrivesMarked, evaluate, textIn } from "../../eval/evaluate";
import { expand } from "../../eval/instances";
import { locate } from "../../eval/locate";
import { countOf } from "../../eval/members";
import { callBehind } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import { isPosition, isTag } from "../../facts/attribute-roles";
import { ignoreChanges, ignoreChangesInBlock } from "../../fixes/ignore-changes";
import { argumentPaths } from "../../modules/bodies";
import { type BlockInstance, keywordOf, nameOf, typeOf } from "../../modules/instances";
import { mentions } from "../../modules/module";
import { isEmpty } from "../../value/compare";
import { pairItems } from "../../value/fit";
import { asString, partsOf, type Value } from "../../value/value";
import { knownAdvice } from "../advice";
import type { Claim, Context, Finding, Related, Rule } from "../rule";
import { cameBack, cameFromRefresh, isStoredHidden, nameOfDiff, returnsOf } from "./evidence";

export const competingOwner: Rule = {
  id: "drift/competing-owner",
  severity: "warning",
  docs: {
    summary: "Two blocks manage one thing, and undo each other.",
    why: "A resource that lists its rules, routes, members or tags owns the whole list, and removes what a separate resource adds to it. Two rules that ask for one rank push each other out of it. Either way, each apply makes the next plan's diff.",
    remedy:
      "Give the thing one owner: move every member to a resource of its own, or give each rule its own rank. Ignoring the attribute on one side also ends the fight.",
    example: {
      failing: {
        "main.tf":
          'resource "acme_rule" "allow" {\n  policy_id = "main"\n  rank      = 0\n}\n\nresource "acme_rule" "deny" {\n  policy_id = "main"\n  rank      = 0\n}\n',
      },
      fixed: {
        "main.tf":
          'resource "acme_rule" "allow" {\n  policy_id = "main"\n  rank      = 0\n}\n\nresource "acme_rule" "deny" {\n  policy_id = "main"\n  rank      = 1\n}\n',
      },
    },
  },

  explain(diff, context) {
    const { block } = diff.resource;
    if (!block || fitsPlan(diff.remote, diff)) return undefined;
    return isPosition(diff.path) ? explainPosition(diff, block, context) : explainMembers(diff, block, context);
  },

  checkBlock(block, context) {
    if (keywordOf(block) !== "resource") return [];
    return [...checkMembers(block, context), ...checkPosition(block, context)];
  },
};

function explainPosition(diff: AttributeDiff, block: BlockInstance, context: Context): Claim | undefined {
  const { resource, path, planned } = diff;
  const position = asString(planned);
  const isProved = cameBack(diff, context);
  const wasApplied = isProved || cameFromRefresh(diff);
  // Things other than rules, such as mail servers, may share a priority.
  if (position === undefined || !(wasApplied || (isStoredHidden(diff) && isRule(block)))) return undefined;
  const competitors = positionCompetitors(block, path, position);
  if (competitors.length === 0) return undefined;
  return {
    evidence: returnsOf(diff, context),
    message: sentences(
      positionMessage(
        nameOfDiff(diff),
        isProtected(planned, diff) || isMarkedInAny(competitors, path) ? undefined : position,
        competitors,
      ),
      !isProved && text`That is, unless this API lets them share it, and someone moved this one.`,
      knownAdvice(competingOwner.id, diff),
    ),
    related: relatedTo(competitors, path),
    fixes: [
      ignoreChanges(resource, [path], { preference: "optional", consequence: text`the API's order stays as it is` }),
    ],
  };
}

function explainMembers(diff: AttributeDiff, block: BlockInstance, context: Context): Claim | undefined {
  const { resource, path, remote, planned } = diff;
  const isKey = isTag(path) && path.length === 2;
  if (isKey ? !isEmpty(planned) : path.length > 1 || isEmpty(remote)) return undefined;
  const listed = memberCompetitors(block, path);
  const competitors = listed.length > 0 || remote.kind !== "list" ? listed : namesakeCompetitors(block, path);
  if (competitors.length === 0) return undefined;
  const paired = pairItems(remote, planned, () => true);
  const removed = partsOf(remote).flatMap(([, member], index) => (paired[index] === -1 ? member : []));
  // A member that no competitor spells out was added by someone else, and must not be blamed on the competitors.
  const isTheirs = (member: Value): boolean =>
    competitors.some((competitor) => mayHaveAdded(competitor, member, block));
  if (remote.kind === "list" && (removed.length === 0 || !removed.every(isTheirs))) return undefined;
  const addsNothing = paired.filter((index) => index !== -1).length === partsOf(planned).length;
  const isEditedToo = !isStoredHidden(diff) && !addsNothing;
  // A competitor that is already in place has one member there. Any further one is somebody else's.
  const inPlace = competitors.filter(
    ({ block: competitor, isSure }) => isSure && resource.changes.of(competitor).length === 0,
  );
  const isAllTheirs =
    inPlace.length >= Math.max(1, removed.length) &&
    removed.every((member) => inPlace.some((competitor) => isAllOf(competitor, member)));
  const evidence = returnsOf(diff, context);
  if (isAllTheirs && addsNothing) evidence.push({ kind: "code-gave-remote" });
  const isCertain = confidenceOf(competingOwner.id, evidence) === "certain";
  return {
    evidence,
    message: sentences(
      membersMessage(nameOfDiff(diff), isKey, competitors),
      !isCertain && text`This diff may also hold an edit, yours or one from outside Terraform.`,
      knownAdvice(competingOwner.id, diff),
    ),
    related: relatedTo(competitors, []),
    fixes: isEditedToo ? [] : [ignoreChanges(resource, [path], { preference: isKey ? "preferred" : "optional" })],
  };
}

function checkMembers(block: BlockInstance, context: Context): Finding[] {
  return sharedAttributesOf(block).flatMap((attribute) => {
    const path = [attribute];
    const competitors = isSurelySet(block, path) ? memberCompetitors(block, path).filter(({ isSure }) => isSure) : [];
    if (competitors.length === 0 || isSettled(block, path, context)) return [];
    const fixes = [
      ignoreChangesInBlock(block, Shapes.ofBlock(block, context.schema), path, { preference: "optional" }),
    ];
    const message = membersMessage(formatPath(path), false, competitors);
    return [
      {
        subject: subjectOf(block, path, context.schema),
        confidence: "certain",
        message,
        related: relatedTo(competitors, []),
        fixes,
      },
    ];
  });
}

function isSurelySet(block: BlockInstance, path: Path): boolean {
  const value = evaluate(block, path);
  const isFilled = countOf(value) > 0 || callBehind(value, "jsonencode") !== undefined || !!asString(toValue(value));
  return isFilled && surelyExists(block);
}

function checkPosition(block: BlockInstance, context: Context): Finding[] {
  // Other names, such as `priority`, are often shared on purpose, or are refused at apply with a clear error.
  if (!isRule(block) || !mentions(block, /\b(rank|position)\b/)) return [];
  const path = argumentPaths(block).find((candidate) => /^(rank|position)$/.test(lastName(candidate)));
  if (!path) return [];
  return expand(block).flatMap((instance) => {
    const position = textIn(instance, path);
    const competitors =
      position === undefined ? [] : positionCompetitors(instance, path, position).filter(({ isSure }) => isSure);
    const isOpen = [instance, ...competitors.map((competitor) => competitor.block)].every(
      (rule) => !isSettled(rule, path, context),
    );
    if (position === undefined || competitors.length === 0 || !isOpen) return [];
    const subject = subjectOf(instance, path, context.schema);
    const message = sentences(
      positionMessage(
        subject.path?.text ?? formatPath(path),
        isMarkedInAny([{ block: instance }, ...competitors], path) ? undefined : position,
        competitors,
      ),
      text`That is, unless this API lets them share it.`,
    );
    return [{ subject, confidence: "likely", message, related: relatedTo(competitors, path) }];
  });
}

/** The code has given up the attribute, or a plan shows its diff and has said more about it. */
function isSettled(block: BlockInstance, path: Path, { schema, changes }: Context): boolean {
  const isExplained = changes
    ?.of(block)
    .some((resource) => resource.explanationsAt(path).some(({ cause }) => cause === competingOwner.id));
  return isExplained === true || isIgnored(block, path, Shapes.ofBlock(block, schema));
}

function isRule(block: BlockInstance): boolean {
  return /rule|polic/.test(typeOf(block));
}

function namesOf(competitors: readonly Competitor[]): Text {
  return listOf([...new Set(competitors.map(({ block }) => nameOf(block)))]);
}

/** The message says that all have the same position, so one mark hides it. */
function isMarkedInAny(rules: readonly Pick<Competitor, "block">[], path: Path): boolean {
  return rules.some(({ block }) => arrivesMarked(block, path));
}

function positionMessage(name: NameText, position: string | undefined, competitors: readonly Competitor[]): Text {
  const rank = position !== undefined && /^\d+$/.test(position) ? text`${identifier(position)}` : text`the same`;
  return text`${name} is ${rank} here and in ${namesOf(competitors)}, under the same parent. Only one can have that place: each apply moves this one in and pushes the other out, so the diff never ends. Give each its own.`;
}

function membersMessage(name: NameText, isKey: boolean, competitors: readonly Competitor[]): Text {
  return isKey
    ? text`${namesOf(competitors)} sets ${name}, and this block, which owns the whole map, removes it again. Each apply undoes the last. Set the key here, or ignore it.`
    : text`This block owns all of ${name}, so it removes what ${namesOf(competitors)} ${prose(competitors.length > 1 ? "add" : "adds")}, and the next apply adds that again. Manage every member in one way: all here, or all as resources of their own.`;
}

function relatedTo(competitors: readonly Competitor[], path: Path): Related[] {
  return competitors
    .slice(0, 5)
    .map(({ block }) => ({ place: locate(block, path), message: text`The other owner: ${nameOf(block)}.` }));
}
