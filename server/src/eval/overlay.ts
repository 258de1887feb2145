// Maps laid over each other, as `merge` does.
import {
  ANY_MEMBER,
  type Evaluated,
  isError,
  makeMapping,
  makeObject,
  makeUnknown,
  marksOnAny,
  type Selector,
  withMarks,
  withOrigin,
} from "./evaluated";
import { entriesOf, lazyParts, select, undecided } from "./members";
import { chosen, type Derived } from "./origin";
import type { Site } from "./scope";
import { isSameType, typeOf } from "./types";

/** Each layer is a map, an object, null or unknown. A key of a later one wins. */
export function overlaid(layers: readonly Evaluated[], site?: Site): Evaluated {
  const origin: Derived = { kind: "derived", site, from: layers, isOverlay: true };
  const marks = marksOnAny(layers);
  const isOpen = layers.some(({ data }) => data.kind === "unknown");
  return withMarks(withOrigin(isOpen ? openOverlay(layers) : knownOverlay(layers), origin), marks);
}

function knownOverlay(layers: readonly Evaluated[]): Evaluated {
  const entries = new Map<string, Evaluated>();
  for (const [index, layer] of layers.entries()) {
    for (const [key, member] of entriesOf(layer) ?? []) entries.set(key, takenFrom(layers, index, key, member));
  }
  const [first, ...others] = layers.map(typeOf);
  return first?.kind === "map" && others.every((type) => isSameType(type, first))
    ? makeMapping("map", entries, first.element)
    : makeObject(entries);
}

/** A key is known if no unknown layer lies over the one that has it. */
function openOverlay(layers: readonly Evaluated[]): Evaluated {
  const memberAt = (selector: Selector): Evaluated => {
    const options: Evaluated[] = [];
    for (const [index, layer] of [...layers.entries()].reverse()) {
      const member = select(layer, selector);
      if (isError(member)) continue;
      const isSure = selector !== ANY_MEMBER && layer.data.kind !== "unknown";
      if (isSure && options.length === 0) return takenFrom(layers, index, String(selector), member);
      options.push(member);
      if (isSure) break;
    }
    return undecided(options);
  };
  return makeUnknown({ part: lazyParts(layers.length, memberAt) }, layers);
}

function takenFrom(layers: readonly Evaluated[], index: number, key: string, member: Evaluated): Evaluated {
  const among = (some: readonly Evaluated[]): Evaluated[] => some.map((layer) => select(layer, key)).reverse();
  return chosen(member, {
    skipped: () => among(layers.slice(index + 1)),
    others: () => among(layers.slice(0, index)).filter((other) => !isError(other)),
  });
}
