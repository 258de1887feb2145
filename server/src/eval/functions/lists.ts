// The functions that pick, drop or rearrange a list's items. They hand each on with its origin.
import { convert } from "../convert";
import {
  ANY_MEMBER,
  ERROR,
  type Evaluated,
  fresh,
  makeSequence,
  makeTuple,
  sizeOf,
  UNTRACED,
  withMarks,
} from "../evaluated";
import { countOf, itemsOf, manyLike, select, undecided } from "../members";
import { compareText, distinctOf, hashOf } from "../order";
import { chosen } from "../origin";
import type { Site } from "../scope";
import { ANY, elementTypeOf, listOf, NUMBER, STRING, type Type, typeOf } from "../types";
import { unify } from "../unify";
import {
  anyMemberOf,
  anyMemberOfFirst,
  type Definition,
  integerOf,
  isNull,
  isOrdered,
  type Library,
  maskedBy,
  notIntegers,
  textOf,
} from "./definition";
import { flatten } from "./flatten";

export const LISTS: Library = {
  element: { parameters: [ANY, NUMBER], needs: "nothing", isPartial: true, apply: elementAt },
  one: { parameters: [ANY], needs: "nothing", apply: onlyItem },
  concat: { parameters: [ANY], rest: ANY, needs: "shapes", anyMember: anyMemberOf, apply: concatenate },
  flatten,
  slice: {
    parameters: [ANY, NUMBER, NUMBER],
    needs: "shapes",
    isPartial: true,
    anyMember: anyMemberOfFirst,
    apply([list = ERROR, from, to]) {
      const [start, end] = [integerOf(from), integerOf(to)];
      if (!isOrdered(list) || start === undefined || end === undefined) return ERROR;
      return start < 0 || start > end || end > countOf(list) ? ERROR : like(list, itemsOf(list)?.slice(start, end));
    },
  },
  reverse: {
    parameters: [ANY],
    needs: "shapes",
    anyMember: anyMemberOf,
    apply: ([list = ERROR]) => like(list, itemsOf(list)?.reverse()),
  },
  distinct: rearranging(ANY, distinctOf),
  compact: rearranging(STRING, (items) => items.filter((item) => textOf(item) !== "")),
  sort: rearranging(STRING, (items) =>
    items.some(isNull) ? undefined : items.sort((one, other) => compareText(textOf(one), textOf(other))),
  ),
  chunklist: {
    parameters: [listOf(ANY), NUMBER],
    needs: "shapes",
    anyMember: (args, site) => manyLike(anyMemberOfFirst(args), { site, from: args }),
    apply: inChunks,
  },
  matchkeys: {
    parameters: [listOf(ANY), listOf(ANY), listOf(ANY)],
    isPartial: true,
    anyMember: anyMemberOfFirst,
    apply: matchKeys,
  },
};

/** A tuple's items stay a tuple, and any others make a list. No items mean an error. */
function like(original: Evaluated, items: readonly Evaluated[] | undefined): Evaluated {
  if (!items) return ERROR;
  return original.data.kind === "tuple" ? makeTuple(items) : makeSequence("list", items, elementTypeOf(original));
}

function rearranging(element: Type, rearrange: (items: Evaluated[]) => Evaluated[] | undefined): Definition {
  return {
    parameters: [listOf(element)],
    anyMember: anyMemberOf,
    apply: ([list = ERROR]) => like(list, rearrange(itemsOf(list) ?? [])),
  };
}

/** The index wraps round, at both ends. */
function elementAt([list = ERROR, index = ERROR]: readonly Evaluated[]): Evaluated {
  if (list.data.kind !== "unknown" && (!isOrdered(list) || countOf(list) === 0)) return ERROR;
  if (list.data.kind === "unknown" || index.data.kind === "unknown")
    return undecided([select(list, ANY_MEMBER)], [index]);
  const [position, count] = [integerOf(index), countOf(list)];
  if (position === undefined) return notIntegers(index);
  return chosen(select(list, ((position % count) + count) % count), { by: [index] });
}

function onlyItem([collection = ERROR]: readonly Evaluated[]): Evaluated {
  if (collection.data.kind === "unknown") return maskedBy([collection], anyMemberOf([collection]));
  const items = itemsOf(collection);
  if (!items || items.length > 1) return ERROR;
  const none = fresh({ kind: "null", type: elementTypeOf(collection) });
  return maskedBy([collection], items[0] ?? withMarks(none, collection.marks));
}

/** Lists give a list, if their items have a type in common. */
function concatenate(lists: readonly Evaluated[], { scope }: Site): Evaluated {
  if (!lists.every(isOrdered)) return ERROR;
  const type = lists.every(({ data }) => data.kind === "list") ? unify(lists.map(typeOf)) : undefined;
  if (type?.kind !== "list") return makeTuple(lists.flatMap((list) => itemsOf(list) ?? []));
  if (!scope.budget.afford(lists.reduce((size, list) => size + sizeOf(list), 0))) return UNTRACED;
  return convert(makeTuple(lists.flatMap((list) => itemsOf(list) ?? [])), type);
}

function inChunks([list = ERROR, size]: readonly Evaluated[]): Evaluated {
  const [items = [], wanted] = [itemsOf(list), integerOf(size)];
  if (wanted === undefined) return notIntegers(size);
  if (wanted < 0) return ERROR;
  const length = wanted || items.length;
  const chunks: Evaluated[] = [];
  for (let start = 0; start < items.length; start += length)
    chunks.push(like(list, items.slice(start, start + length)));
  return makeSequence("list", chunks, typeOf(list));
}

function matchKeys([values = ERROR, keys = ERROR, sought = ERROR]: readonly Evaluated[]): Evaluated {
  const type = unify([typeOf(keys), typeOf(sought)]);
  const [own, wanted] = [keys, sought].map((list) => type && itemsOf(convert(list, type))?.map(hashOf));
  if (!own || !wanted || own.length !== countOf(values)) return ERROR;
  const hashes = new Set(wanted);
  return like(
    values,
    itemsOf(values)?.filter((_, index) => hashes.has(own[index] ?? "")),
  );
}
