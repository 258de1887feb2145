// The functions on sets. They hand each member on with its origin.
import { isDefined } from "../../base/collections";
import { convert } from "../convert";
import { ERROR, type Evaluated, makeSequence, makeTuple, sizeOf, UNKNOWN, UNTRACED } from "../evaluated";
import { countOf, itemsOf } from "../members";
import { asSet, hashOf } from "../order";
import type { Site } from "../scope";
import { ANY, elementTypeOf, isOpen, isSameType, listOf, setOf, type Type } from "../types";
import { unify } from "../unify";
import { anyMemberOf, anyMemberOfFirst, type Definition, isOrdered, type Library } from "./definition";

const SET = setOf(ANY);
/** Each tuple of a product is made, and in a set hashed and sorted too. */
const STEPS_PER_MEMBER = 4;

export const SETS: Library = {
  setunion: { parameters: [SET], rest: SET, anyMember: anyMemberOf, apply: combining((sets) => sets.flat()) },
  setintersection: { ...filtering(true), parameters: [SET], rest: SET },
  setsubtract: { ...filtering(false), parameters: [SET, SET] },
  setproduct: {
    parameters: [ANY, ANY],
    rest: ANY,
    needs: "shapes",
    anyMember: (factors) => makeTuple(factors.map((factor) => anyMemberOf([factor]))),
    apply: product,
  },
};

/** `combine` gets the members of each set, all in one type. */
function combining(combine: (sets: Evaluated[][]) => Evaluated[]): Definition["apply"] {
  return (sets) => {
    const typed = sets.filter((set) => countOf(set) > 0 || elementTypeOf(set).kind !== "any");
    const types = typed.map(elementTypeOf);
    const element = types.length > 0 ? unify(types) : ANY;
    // Where bare nulls leave a part of the type open, Terraform may not bring the sets to one type.
    if (element && isOpen(element) && sets.some((set) => !isSameType(elementTypeOf(set), element))) return UNKNOWN;
    const members = sets.map((set) => element && itemsOf(convert(set, setOf(element))));
    return members.every(isDefined) ? makeSequence("set", asSet(combine(members)), element) : ERROR;
  };
}

/** Keeps the first set's members that each other set has, or that none has. */
function filtering(isShared: boolean): Omit<Definition, "parameters"> {
  const apply = combining(([first = [], ...others]) =>
    others.reduce((kept, other) => {
      const hashes = new Set(other.map(hashOf));
      return kept.filter((member) => hashes.has(hashOf(member)) === isShared);
    }, first),
  );
  return { isPartial: true, anyMember: anyMemberOfFirst, apply };
}

/** A list, unless one of the factors is a set. */
function product(factors: readonly Evaluated[], { scope }: Site): Evaluated {
  const lists = factors.map((factor) => convert(factor, listOf(ANY)));
  const columns = lists.map(itemsOf);
  if (!columns.every(isDefined)) return ERROR;
  const count = columns.reduce((total, { length }) => total * length, 1);
  const width = lists.reduce((size, list) => size + sizeOf(list) / Math.max(1, countOf(list)), 1);
  if (!scope.budget.afford(count * width * STEPS_PER_MEMBER)) return UNTRACED;
  const element: Type = { kind: "tuple", items: lists.map(elementTypeOf) };
  const rows = Array.from({ length: count }, (_, index) => makeTuple(rowAt(columns, index)));
  const list = makeSequence("list", rows, element);
  return factors.every(isOrdered) ? list : convert(list, setOf(element));
}

/** The last column changes fastest. */
function rowAt(columns: readonly Evaluated[][], index: number): Evaluated[] {
  let rest = index;
  const row = columns.toReversed().map((column) => {
    const member = column[rest % column.length] ?? ERROR;
    rest = Math.floor(rest / column.length);
    return member;
  });
  return row.reverse();
}
