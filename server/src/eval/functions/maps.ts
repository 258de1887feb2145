// The functions that take maps apart, and put them together.
import { addTo } from "../../base/collections";
import {
  ERROR,
  type Evaluated,
  isKnown,
  makeMapping,
  makeObject,
  makeSequence,
  makeString,
  makeTuple,
  marksIn,
  withMarks,
} from "../evaluated";
import { countOf, entriesOf, itemsOf, manyLike } from "../members";
import type { Site } from "../scope";
import { ANY, elementTypeOf, listOf, mapOf, STRING } from "../types";
import { anyMemberOf, isNull, isOrdered, type Library, makeStrings, textOf } from "./definition";

export const MAPS: Library = {
  keys: {
    parameters: [ANY],
    needs: "shapes",
    isPartial: true,
    apply([map = ERROR]) {
      const keys = entriesOf(map)?.map(([key]) => key);
      if (!keys) return ERROR;
      return map.data.kind === "map" ? makeStrings(keys) : makeTuple(keys.map(makeString));
    },
  },
  values: {
    parameters: [ANY],
    needs: "shapes",
    anyMember: anyMemberOf,
    apply([map = ERROR]) {
      const members = entriesOf(map)?.map(([, member]) => member);
      if (!members) return ERROR;
      return map.data.kind === "map" ? makeSequence("list", members, map.data.element) : makeTuple(members);
    },
  },
  zipmap: {
    parameters: [listOf(STRING), ANY],
    needs: "shapes",
    anyMember: (args) => anyMemberOf(args.slice(1)),
    apply: zip,
  },
  transpose: { parameters: [mapOf(listOf(STRING))], apply: transpose },
};

function zip([keys = ERROR, values = ERROR]: readonly Evaluated[], site: Site): Evaluated {
  const [names = [], members = []] = [itemsOf(keys), itemsOf(values)];
  if (!isOrdered(values) || names.length !== countOf(values) || names.some(isNull)) return ERROR;
  if (!isKnown(keys))
    return withMarks(manyLike(anyMemberOf([values]), { site, from: [values], by: [keys] }), marksIn(keys));
  const entries = new Map(members.map((member, index) => [textOf(names[index]), member]));
  const map = values.data.kind === "list" ? makeMapping("map", entries, elementTypeOf(values)) : makeObject(entries);
  return withMarks(map, marksIn(keys));
}

function transpose([map = ERROR]: readonly Evaluated[]): Evaluated {
  const keysByItem = new Map<string, string[]>();
  for (const [key, list] of entriesOf(map) ?? []) {
    const items = itemsOf(list);
    if (!items || items.some(isNull)) return ERROR;
    for (const item of items) addTo(keysByItem, textOf(item), key);
  }
  return makeMapping("map", new Map([...keysByItem].map(([item, keys]) => [item, makeStrings(keys)])), listOf(STRING));
}
