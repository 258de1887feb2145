import { ERROR, makeNumber, makeTuple } from "../evaluated";
import { countOf, itemsOf } from "../members";
import { ANY } from "../types";
import type { Library } from "./definition";

export const COLLECTIONS: Library = {
  length: {
    parameters: [ANY],
    needs: "shapes",
    isPartial: true,
    apply([value = ERROR]) {
      if (value.data.kind === "string") return makeNumber([...new Intl.Segmenter().segment(value.data.value)].length);
      return "size" in value.data ? makeNumber(countOf(value)) : ERROR;
    },
  },
  concat: {
    parameters: [ANY],
    rest: ANY,
    needs: "shapes",
    apply: (lists) =>
      lists.every(({ data }) => data.kind === "list" || data.kind === "tuple")
        ? makeTuple(lists.flatMap((list) => itemsOf(list) ?? []))
        : ERROR,
  },
};
