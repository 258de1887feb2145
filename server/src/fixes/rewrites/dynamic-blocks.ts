// Where `dynamic` is to make more or fewer blocks, the literal that it loops over gains or loses items.
import { groupBy, isDefined } from "../../base/collections";
import type { Evaluated } from "../../eval/evaluated";
import { roundsOf } from "../../eval/language/rounds";
import { itemsOf } from "../../eval/members";
import { stagesOf, trailOf } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import type { Scope } from "../../eval/scope";
import { isDynamic } from "../../modules/bodies";
import { notationAt } from "../../syntax/edit/literal";
import { finish } from "../../syntax/edit/realign";
import { keyOf } from "../../syntax/edit/write";
import type { Expression, ObjectLiteral, Tuple } from "../../syntax/syntax";
import { isOpaque } from "../../value/compare";
import { pairItems } from "../../value/fit";
import { holds, listValue, objectValue, partOf, partsOf, type Value, valueAt } from "../../value/value";
import { isAlike, type Resizing } from "../trial/resized";
import { withPart } from "./alternatives";
import { likeWritten } from "./literals";
import { changesToItem, type Round } from "./loops";
import type { Rewrite } from "./rewrites";

/** Where an item is written. */
interface Place {
  readonly collection: Evaluated;
  readonly literal: Tuple | ObjectLiteral;
  readonly scope: Scope;
  readonly index: number;
  /** Before a variable's type converts it and fills in its defaults. */
  readonly written: Value;
}

interface MadeBlock extends Round {
  readonly place: Place;
  readonly planned: Value;
  /** Its index among the API's blocks, or -1. */
  readonly remoteIndex: number;
}

/** As through `toset(concat(…))`. */
const DEEPEST = 4;

/** One for each literal that could take all of the change. */
export function* resizingsOf(value: Evaluated, { blocks, remote, isOrdered }: Resizing): Iterable<Rewrite> {
  const paired = pairItems(listValue(remote), listValue(blocks.map(({ planned }) => planned)), () => true);
  const results = itemsOf(value) ?? [];
  const made = itemsBehind(value).flatMap((source, index): MadeBlock[] => {
    const [result, block, place] = [results[index], blocks[index], source && placeOf(source.item, source.collection)];
    if (!source || !result || !block || !place) return [];
    return [{ item: source.item, result, place, planned: block.planned, remoteIndex: paired.indexOf(index) }];
  });
  const added = [...remote.entries()].filter(([index]) => paired[index] === -1);
  const removedCount = blocks.length - (remote.length - added.length);

  for (const [literal, own] of [...groupBy(made, ({ place }) => place.literal)].reverse()) {
    const gone = own.filter(({ remoteIndex }) => remoteIndex === -1).map(({ place }) => place.index);
    const place = own[0]?.place;
    // A new entry of a map would need a name.
    if (!place || gone.length < removedCount || (added.length > 0 && literal.kind !== "tuple")) continue;
    const additions = added.map(([position, block]) => {
      const item = newItem(own, block);
      const next = isOrdered ? own.find(({ remoteIndex }) => remoteIndex > position) : undefined;
      return item && { value: item, before: next?.place.index };
    });
    if (!additions.every(isDefined)) continue;
    const addedAt = (index?: number): typeof additions => additions.filter(({ before }) => before === index);
    const members = membersIn(literal).flatMap((_, index) => (gone.includes(index) ? [] : [...addedAt(index), index]));
    const { file } = place.scope;
    const edits = finish(file, notationAt(file, literal).resize(literal, [...members, ...addedAt()]));
    if (edits) yield { file, target: literal, trail: trailOf(place.collection), edits };
  }
}

/** For each block, the item that it is made from. Undefined for one that is written out. */
function itemsBehind(value: Evaluated): ({ item: Evaluated; collection: Evaluated } | undefined)[] {
  const stage = stagesOf(value)?.findLast(({ node, below }) => node.kind === "choice" && below.length === 0);
  if (value.origin.kind !== "blocks" || stage?.node.kind !== "choice") return [];
  const collections = (stage.node.choice.by ?? []).toReversed();
  return value.origin.blocks.flatMap((block) => {
    const collection = isDynamic(block) ? collections.pop() : undefined;
    return collection ? (roundsOf(collection) ?? []).map(({ value: item }) => ({ item, collection })) : [undefined];
  });
}

function placeOf(item: Evaluated, collection: Evaluated, depth = DEEPEST): Place | undefined {
  const { origin } = collection;
  if (origin.kind === "derived" && depth > 0)
    return origin.from.map((operand) => placeOf(item, operand, depth - 1)).find(isDefined);
  if (origin.kind !== "literal") return undefined;
  const { expression: literal, scope } = origin;
  if (literal.kind !== "tuple" && literal.kind !== "object") return undefined;
  for (const [index, member] of membersIn(literal).entries()) {
    const value = scope.evaluate(member);
    const isItem =
      value.origin.kind === "literal" &&
      item.origin.kind === "literal" &&
      value.origin.expression === item.origin.expression;
    if (isItem) return { collection, literal, scope, index, written: inWrittenOrder(toValue(value), member) };
  }
  return undefined;
}

function inWrittenOrder(value: Value, expression: Expression): Value {
  if (value.kind !== "object" || expression.kind !== "object") return value;
  const keys = expression.entries.map(({ key }) => keyOf(key));
  return objectValue([...value.entries].sort(([one], [other]) => keys.indexOf(one) - keys.indexOf(other)));
}

function membersIn(literal: Tuple | ObjectLiteral): readonly Expression[] {
  return literal.kind === "tuple" ? literal.items : literal.entries.map(({ value }) => value);
}

/** A copy of the item whose block is most like this one, with other values where the two differ. */
function newItem(models: readonly MadeBlock[], block: Value): Value | undefined {
  const candidates = models.toReversed().map((model) => ({
    model,
    differing: partsOf(block).filter(([name, part]) => !isAlike(partOf(model.planned, name), part)),
  }));
  for (const { model, differing } of candidates.sort((one, other) => one.differing.length - other.differing.length)) {
    const item = changesToItem(model, objectValue(differing.map(([name, part]) => [String(name), part])))?.reduce(
      (copy, [path, part]) => withPart(copy, path, likeWritten(valueAt(copy, path), part, false)),
      model.place.written,
    );
    if (item && !holds(item, (part) => part.kind === "secret" || isOpaque(part))) return item;
  }
  return undefined;
}
