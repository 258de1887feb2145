// Finds the other blocks that manage what a resource manages too.
import { modulePrefix } from "../base/address";
import { groupBy } from "../base/collections";
import { dottedNames, type Path, type Step } from "../base/path";
import { type Memo, onceOn, recall } from "../base/query";
import { dependentsOf, resourcesOfType, resourceTypesOf } from "../eval/dependents";
import { evaluate, textIn, valueIn } from "../eval/evaluate";
import { instancesOf } from "../eval/instances";
import { trailOf } from "../eval/origin";
import { sourcesOf } from "../eval/sources";
import { isParentLink, isTag } from "../facts/attribute-roles";
import { isOpenToAll } from "../facts/open-access";
import { type Condition, memberTypeOfBinding, sharedCollectionsOf, TAG_SETTERS } from "../facts/shared-collections";
import { argumentPaths } from "../modules/bodies";
import type { Config } from "../modules/config";
import { type BlockInstance, hasKeys, nameOf, typeOf } from "../modules/instances";
import { argumentOf } from "../modules/module";
import { textOf, traversalOf } from "../syntax/query";
import { agrees } from "../value/agree";
import { isEmpty, isOpaque } from "../value/compare";
import { asString, holds, partsOf, type Value } from "../value/value";

/** More than a message names. */
const MOST_COMPETITORS = 20;

export interface Competitor {
  readonly block: BlockInstance;
  /** False when a condition may keep it out of the plan, or away from this resource. */
  readonly isSure: boolean;
}

export function surelyExists({ declaration, module }: BlockInstance): boolean {
  return !!instancesOf(declaration, module)?.length && (!module.call || surelyExists(module.call));
}

const sharedByType = onceOn<Config, Map<string, Memo<readonly string[]>>>(() => new Map());

/** The attributes of this block that other resource types in the code can add to. */
export function sharedAttributesOf(block: BlockInstance): readonly string[] {
  const code = block.module.config;
  const type = typeOf(block);
  return recall(sharedByType(code), type, () => {
    const rows = sharedCollectionsOf(type).filter(({ memberType }) => resourceTypesOf(code).includes(memberType));
    return [...new Set(rows.map(({ attribute }) => attribute)), ...(memberTypeOfBinding(type) ? ["members"] : [])];
  });
}

/** Resources that each add one member to the collection, or the tag, at this path. */
export function memberCompetitors(owner: BlockInstance, path: Path): Competitor[] {
  const type = typeOf(owner);
  const memberType = memberTypeOfBinding(type);
  if (memberType && path.join() === "members") {
    const scope = (block: BlockInstance): string =>
      signatureOf(block, ([name]) => name !== "member" && name !== "members");
    const members = resourcesOfType(owner.module.config, memberType).filter((member) => scope(member) === scope(owner));
    return members.map((block) => ({ block, isSure: surelyExists(block) }));
  }
  const [attribute, key] = path;
  const rows =
    isTag(path) && typeof key === "string"
      ? TAG_SETTERS.map((row) => ({ ...row, when: ["key", key] as const }))
      : sharedCollectionsOf(type).filter((row) => row.attribute === attribute && path.length === 1);
  return rows.flatMap(({ memberType: wanted, link, when }) =>
    dependentsOf(owner, (candidate) => candidate === wanted, [link])
      .filter(({ block }) => !when || meets(block, when))
      .map(({ block, isSure }) => ({ block, isSure: isSure && surelyExists(block) })),
  );
}

/**
 * Competitors that no table lists, by the way that providers name them: an `acme_group_member` that refers to an
 * `acme_group` adds to its `members`. A name is no proof, so this counts only beside a diff that it accounts for.
 */
export function namesakeCompetitors(owner: BlockInstance, [attribute]: Path): Competitor[] {
  const stemOf = (word: string): string => word.replace(/ies$/, "y").replace(/s$/, "");
  const prefix = `${typeOf(owner)}_`;
  const words = new Set(String(attribute).split("_").map(stemOf));
  const isNamesake = (type: string): boolean =>
    type.startsWith(prefix) &&
    type
      .slice(prefix.length)
      .split("_")
      .some((word) => words.has(stemOf(word.replace(/ship$/, ""))));
  return dependentsOf(owner, isNamesake).map(({ block }) => ({ block, isSure: false }));
}

/** Whether a competitor's code can be what makes this member of a collection. */
export function mayHaveAdded({ block }: Competitor, member: Value, owner: BlockInstance): boolean {
  const text = asString(member);
  if (text !== undefined) return textsOf(block, owner).some((own) => own === undefined || own === text);
  const agreesOn = ([name, part]: readonly [Step, Value]): boolean => {
    const ours = asString(part);
    const theirs = textIn(block, [name]);
    return !ours || theirs === undefined || ours === theirs || !/port|cidr|name|key/.test(String(name));
  };
  // An opening to the world is blamed on a competitor only if that competitor may well have made it.
  const written = valueIn(block);
  const hasOpenRange = partsOf(written).some(
    ([name, part]) => /cidr|prefix/.test(String(name)) && holds(part, isOpaque),
  );
  return partsOf(member).every(agreesOn) && (!isOpenToAll(member) || isOpenToAll(written) || hasOpenRange);
}

/** An API merges rules that differ only in their sources, so a member can hold a competitor's and someone else's. */
export function isAllOf({ block }: Competitor, member: Value): boolean {
  return partsOf(member).every(([name, part]) => {
    const written = valueIn(block, [name]);
    return isEmpty(part) || written.kind === "null" || holds(written, isOpaque) || agrees(written, part, "any order");
  });
}

/** Each value that goes into a block, but for its link to the owner. Undefined stands for one that isn't decided. */
function textsOf(block: BlockInstance, owner: BlockInstance): (string | undefined)[] {
  return sourcesOf(evaluate(block)).flatMap((source) => {
    if (source.kind !== "block") return textIn(block, source.position);
    if (source.block.declaration === owner.declaration) return [];
    return source.isDerived ? undefined : textIn(source.block, source.path);
  });
}

function meets(block: BlockInstance, [name, value]: Condition): boolean {
  // A switch that isn't set is off.
  if (!argumentOf(block.sections, name)) return value === "false";
  return value === undefined || textIn(block, [name]) === value;
}

/** By resource type and path, then by position and parent. */
const placesIn = onceOn<Config, Map<string, Memo<Map<string, BlockInstance[]>>>>(() => new Map());

/** Resources of the same type, under the same parent, whose code asks for this position. */
export function positionCompetitors(block: BlockInstance, path: Path, position: string): Competitor[] {
  const code = block.module.config;
  const type = typeOf(block);
  const parentOf = (resource: BlockInstance): string =>
    signatureOf(resource, (at) => isParentLink(at) && at.length <= path.length);
  const byPlace = recall(placesIn(code), [type, ...path].join(), () =>
    groupBy(resourcesOfType(code, type), (other) => `${textIn(other, path) ?? ""}\n${parentOf(other)}`),
  );
  const parent = parentOf(block);
  return (byPlace.get(`${position}\n${parent}`) ?? [])
    .slice(0, MOST_COMPETITORS)
    .filter((other) => nameOf(other) !== nameOf(block))
    .map((other) => ({ block: other, isSure: parent !== "" && surelyExists(other) }));
}

/** Equal for two blocks whose chosen arguments, and provider, surely have the same values. */
function signatureOf(block: BlockInstance, isChosen: (path: Path) => boolean): string {
  const provider = argumentOf(block.sections, "provider");
  return argumentPaths(block)
    .filter(isChosen)
    .map((path) => `${dottedNames(path)}=${identityAt(block, path)}`)
    .concat(provider ? textOf(provider.file, provider.attribute.value) : [])
    .sort()
    .join("\n");
}

/** The value, or else the one place that it comes from. A value that is neither equals no other block's. */
function identityAt(block: BlockInstance, path: Path): string {
  const value = textIn(block, path);
  if (value !== undefined) return JSON.stringify(value);
  const unknown = evaluate(block, path);
  const { origin } = unknown;
  if (origin.kind === "input" && origin.block && hasKeys(origin.block)) return [origin.name, ...origin.path].join();
  const written = argumentOf(block.sections, String(path[0]));
  const traversal = written && path.length === 1 ? traversalOf(written.attribute.value) : undefined;
  const isNamed = traversal !== undefined && trailOf(unknown).some(({ name }) => name) && traversal[0] !== "each";
  return isNamed ? modulePrefix(block.module.path) + traversal.join(".") : nameOf(block);
}
