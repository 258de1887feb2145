// The functions that answer a question about a collection.
import { ERROR, type Evaluated, makeBool, makeNumber, UNKNOWN } from "../evaluated";
import { countOf, itemsOf } from "../members";
import { equals } from "../order";
import { ANY, BOOL, listOf } from "../types";
import { type Definition, isOrdered, type Library, maskedBy } from "./definition";
import { graphemesOf } from "./graphemes";

export const COLLECTIONS: Library = {
  length: {
    parameters: [ANY],
    needs: "shapes",
    isPartial: true,
    apply([value = ERROR], site) {
      if (value.data.kind !== "string") return "size" in value.data ? makeNumber(countOf(value)) : ERROR;
      const graphemes = graphemesOf(value.data.value, site);
      return graphemes ? makeNumber(graphemes.length) : UNKNOWN;
    },
  },
  contains: search((matches, collection) => {
    if (!("items" in collection.data)) return ERROR;
    return matches.includes(true) || !matches.includes(undefined) ? makeBool(matches.includes(true)) : UNKNOWN;
  }),
  index: search((matches, list) => {
    const index = matches.findIndex((isMatch) => isMatch !== false);
    if (!isOrdered(list) || index === -1) return ERROR;
    return matches[index] ? makeNumber(index) : UNKNOWN;
  }),
  alltrue: quantifier(false),
  anytrue: quantifier(true),
};

/** `answer` is told which items equal the one that is sought. Undefined stands for one that may. */
function search(answer: (matches: readonly (boolean | undefined)[], collection: Evaluated) => Evaluated): Definition {
  return {
    parameters: [ANY, ANY],
    needs: "shapes",
    isPartial: true,
    apply([collection = ERROR, sought = ERROR]) {
      const matches = (itemsOf(collection) ?? []).map((item) => equals(item, sought));
      return maskedBy([collection, sought], answer(matches, collection));
    },
  };
}

/** One item with the `decisive` value settles it. Null counts as false. */
function quantifier(decisive: boolean): Definition {
  return {
    parameters: [listOf(BOOL)],
    needs: "shapes",
    isPartial: true,
    apply([list = ERROR]) {
      const truths = (itemsOf(list) ?? []).map(({ data }) =>
        data.kind === "unknown" ? undefined : data.kind === "bool" && data.value,
      );
      if (truths.includes(decisive)) return maskedBy([list], makeBool(decisive));
      return truths.includes(undefined) ? UNKNOWN : maskedBy([list], makeBool(!decisive));
    },
  };
}
