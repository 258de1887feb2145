// The type that several values have in common, as Terraform finds it.
import { isDefined } from "../base/collections";
import { spend } from "./budget";
import { ANY, isPrimitive, type ObjectType, partTypeAt, partTypesOf, type Type, UNKNOWN_TYPE, widthOf } from "./types";

type Kind = Type["kind"];

/** Where types of several kinds meet, the first that takes in all the others wins. */
const PREFERENCE: readonly Kind[] = ["string", "number", "bool", "list", "map", "tuple", "object", "set", "any"];
const MOST_CANDIDATES = 8;

/** Undefined if there is none. An unknown value is taken to fit in with the others. */
export function unify(all: readonly Type[]): Type | undefined {
  const types = [...new Set(all)].filter((type) => type !== UNKNOWN_TYPE);
  const [first = all[0]] = types;
  if (types.length < 2) return first;
  spend(types.reduce((steps, type) => steps + widthOf(type), 0));
  const kinds = new Set(types.map(({ kind }) => kind));
  const hasAny = kinds.delete("any");
  const areJust = (...wanted: Kind[]): boolean =>
    kinds.size === wanted.length && wanted.every((kind) => kinds.has(kind));
  if (kinds.has("object") && kinds.has("tuple")) return undefined;
  if (kinds.size === 1 && !types.some(isPrimitive)) return hasAny ? ANY : unifyAlike(types);
  if (areJust("map", "object")) return unifyAs("map", "object", types) ?? preferredOf(types);
  if (areJust("list", "tuple")) return unifyAs("list", "tuple", types) ?? preferredOf(types);
  return preferredOf(types);
}

/** They are collections of one kind. */
function unifyAlike(types: readonly Type[]): Type | undefined {
  const [first = ANY] = types;
  if ("element" in first) return collectionOf(first.kind, types);
  const fallback = (): Type | undefined => collectionOf(first.kind === "object" ? "map" : "list", types);
  const keys = first.kind === "object" ? [...first.attributes.keys()] : [...partTypesOf(first).keys()];
  if (types.some((type) => partTypesOf(type).length !== keys.length)) return fallback();
  const columns = keys.map((key) => types.map((type) => partTypeAt(type, key)));
  if (!columns.every((column) => column.every(isDefined))) return fallback();
  const parts = columns.map(unify);
  if (!parts.every(isDefined)) return undefined;
  return first.kind === "object"
    ? { kind: "object", attributes: new Map(parts.map((part, index) => [String(keys[index]), part])) }
    : { kind: "tuple", items: parts };
}

function collectionOf(kind: "list" | "set" | "map", types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(partTypesOf));
  return element && { kind, element };
}

/** The tuples or the objects are first made one collection, and that is unified with the others. */
function unifyAs(kind: "list" | "map", written: Kind, types: readonly Type[]): Type | undefined {
  const collection = collectionOf(
    kind,
    types.filter((type) => type.kind === written),
  );
  const common = collection && unify([collection, ...types.filter((type) => type.kind !== written)]);
  return common?.kind === kind ? common : undefined;
}

function preferredOf(types: readonly Type[]): Type | undefined {
  const candidates = types.toSorted((one, other) => rankOf(one) - rankOf(other)).slice(0, MOST_CANDIDATES);
  return [...candidates, ...types.filter(({ kind }) => kind === "any")].find((wanted) =>
    types.every((type) => mayConvert(type, wanted)),
  );
}

function rankOf(type: Type): number {
  return PREFERENCE.indexOf(type.kind) + ("element" in type ? rankOf(type.element) / PREFERENCE.length : 0);
}

/** False if no value of the one type converts to the other, not even null or an empty one. */
export function mayConvert(from: Type, to: Type): boolean {
  if (from.kind === "any" || to.kind === "any" || from === to) return true;
  if (isPrimitive(from) || isPrimitive(to))
    return (
      isPrimitive(from) && isPrimitive(to) && (from.kind === to.kind || from.kind === "string" || to.kind === "string")
    );
  spend(1 + (widthOf(from) + widthOf(to)) / 4);
  if (to.kind === "object") return mayBecomeObject(from, to);
  const parts = partTypesOf(from);
  if (to.kind === "tuple")
    return (
      from.kind === "tuple" &&
      parts.length === to.items.length &&
      parts.every((part, index) => mayConvert(part, to.items[index] ?? ANY))
    );
  if (!("element" in to) || (to.kind === "map") !== (from.kind === "map" || from.kind === "object")) return false;
  return to.element.kind === "any"
    ? parts.length === 0 || isDefined(unify(parts))
    : parts.every((part) => mayConvert(part, to.element));
}

function mayBecomeObject(from: Type, { attributes, optional }: ObjectType): boolean {
  if (from.kind !== "map" && from.kind !== "object") return false;
  return [...attributes].every(([name, declared]) => {
    if (from.kind === "map") return optional?.has(name) === true || mayConvert(from.element, declared);
    const given = partTypeAt(from, name);
    return given ? mayConvert(given, declared) : optional?.has(name);
  });
}
