// Terraform's types.
import type { Step } from "../base/path";
import { oncePer } from "../base/query";
import { spend } from "./budget";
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
/** That of an unknown value, which has some type. `ANY` is that of a bare `null`, which has none. */
export const UNKNOWN_TYPE: Type = { kind: "any" };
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
      return UNKNOWN_TYPE;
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
  spend(1 + widthOf(one) / 4);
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

export function isPrimitive({ kind }: Type): boolean {
  return kind === "string" || kind === "number" || kind === "bool";
}

/** Undefined if no value of the type has such a member. */
export function partTypeAt(type: Type, step: Step): Type | undefined {
  if (type.kind === "object") return type.attributes.get(String(step));
  if (type.kind === "tuple") return type.items[Number(step)];
  return type.kind === "map" || (type.kind === "list" && Number(step) >= 0) ? type.element : undefined;
}

export function partTypesOf(type: Type): readonly Type[] {
  if (type.kind === "object") return [...type.attributes.values()];
  if (type.kind === "tuple") return type.items;
  return "element" in type ? [type.element] : [];
}

/** How many part types it has. Types share their parts, so each walk over one pays as it goes. */
export function widthOf(type: Type): number {
  return type.kind === "object" ? type.attributes.size : type.kind === "tuple" ? type.items.length : 1;
}

/** What the wanted type leaves open stays as it was. */
export function filledIn(wanted: Type, own: Type): Type {
  if (wanted.kind === "any") return own.kind === "any" ? wanted : own;
  if (wanted === own || !isOpen(wanted)) return wanted;
  spend(4 * widthOf(wanted));
  if ("element" in wanted)
    return "element" in own ? { ...wanted, element: filledIn(wanted.element, own.element) } : wanted;
  if (wanted.kind === "tuple" && own.kind === "tuple")
    return { ...wanted, items: wanted.items.map((item, index) => filledIn(item, own.items[index] ?? ANY)) };
  if (wanted.kind !== "object" || own.kind !== "object") return wanted;
  const attributes = [...wanted.attributes].map(
    ([name, type]) => [name, filledIn(type, own.attributes.get(name) ?? ANY)] as const,
  );
  return { ...wanted, attributes: new Map(attributes) };
}

/** Whether it has `any` in it. */
export const isOpen = oncePer((type: Type): boolean => type.kind === "any" || partTypesOf(type).some(isOpen));
