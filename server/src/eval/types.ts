// Terraform's types, and the one that several values have in common.
import { isDefined, oncePer } from "../base/collections";
import type { Evaluated, Mapping, Sequence } from "./evaluated";

export type Type =
  | { readonly kind: "any" | "string" | "number" | "bool" }
  | { readonly kind: "list" | "set" | "map"; readonly element: Type }
  | { readonly kind: "tuple"; readonly items: readonly Type[] }
  | ObjectType;

export interface ObjectType {
  readonly kind: "object";
  readonly attributes: ReadonlyMap<string, Type>;
  /** In a variable's type: the attributes that may be left out, each with its default if it has one. */
  readonly optional?: ReadonlyMap<string, Evaluated | undefined>;
}

export const ANY: Type = { kind: "any" };
export const STRING: Type = { kind: "string" };
export const NUMBER: Type = { kind: "number" };
export const BOOL: Type = { kind: "bool" };

export const listOf = (element: Type): Type => ({ kind: "list", element });
export const setOf = (element: Type): Type => ({ kind: "set", element });
export const mapOf = (element: Type): Type => ({ kind: "map", element });

export function typeOf({ data }: Evaluated): Type {
  switch (data.kind) {
    case "null":
      return data.type;
    case "string":
      return STRING;
    case "number":
      return NUMBER;
    case "bool":
      return BOOL;
    case "unknown":
    case "error":
      return ANY;
    default:
      return typeOfCollection(data);
  }
}

/** `any` for what is no list, set or map. */
export function elementTypeOf({ data }: Evaluated): Type {
  return "element" in data ? data.element : ANY;
}

const typeOfCollection = oncePer((data: Sequence | Mapping): Type => {
  if (data.kind === "tuple") return { kind: "tuple", items: data.items.map(typeOf) };
  if (data.kind !== "object") return { kind: data.kind, element: data.element };
  return { kind: "object", attributes: new Map([...data.entries].map(([key, value]) => [key, typeOf(value)])) };
});

export function isSameType(one: Type, other: Type): boolean {
  if (one === other) return true;
  if (one.kind !== other.kind) return false;
  if (one.kind === "object" && other.kind === "object") {
    const isShared = ([name, type]: [string, Type]): boolean => {
      const twin = other.attributes.get(name);
      return twin !== undefined && isSameType(type, twin);
    };
    return one.attributes.size === other.attributes.size && [...one.attributes].every(isShared);
  }
  const [own, others] = [partTypesOf(one), partTypesOf(other)];
  return own.length === others.length && own.every((type, index) => isSameType(type, others[index] ?? ANY));
}

/** The type that all of these convert to. */
export function unify(all: readonly Type[]): Type | undefined {
  const types = [...new Set(all)].filter(({ kind }) => kind !== "any");
  const [first = ANY] = types;
  if (types.length < 2) return first;
  const kinds = new Set<string>(types.map(({ kind }) => kind));
  const areAmong = (...allowed: string[]): boolean => [...kinds].every((kind) => allowed.includes(kind));
  if (areAmong("string", "number", "bool")) return kinds.size === 1 ? first : kinds.has("string") ? STRING : undefined;
  if (areAmong("object", "map")) return unifyObjects(types) ?? unifyElements("map", types);
  if (!areAmong("tuple", "list", "set")) return undefined;
  return unifyTuples(types) ?? unifyElements(kinds.has("set") && !kinds.has("list") ? "set" : "list", types);
}

function unifyObjects(types: readonly Type[]): Type | undefined {
  const objects = types.filter((type) => type.kind === "object");
  const names = [...(objects[0]?.attributes.keys() ?? [])];
  if (objects.length < types.length || objects.some(({ attributes }) => attributes.size !== names.length))
    return undefined;
  const attributes = new Map<string, Type>();
  for (const name of names) {
    const column = objects.map((object) => object.attributes.get(name));
    const type = column.every(isDefined) ? unify(column) : undefined;
    if (!type) return undefined;
    attributes.set(name, type);
  }
  return { kind: "object", attributes };
}

function unifyTuples(types: readonly Type[]): Type | undefined {
  const rows = types.flatMap((type) => (type.kind === "tuple" ? [type.items] : []));
  const [first = []] = rows;
  if (rows.length < types.length || rows.some(({ length }) => length !== first.length)) return undefined;
  const items = first.map((_, index) => unify(rows.map((row) => row[index] ?? ANY)));
  return items.every(isDefined) ? { kind: "tuple", items } : undefined;
}

function unifyElements(kind: "list" | "set" | "map", types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(partTypesOf));
  return element && { kind, element };
}

export function partTypesOf(type: Type): readonly Type[] {
  if (type.kind === "object") return [...type.attributes.values()];
  if (type.kind === "tuple") return type.items;
  return "element" in type ? [type.element] : [];
}
