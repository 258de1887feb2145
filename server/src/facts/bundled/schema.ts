// What the main providers' schemas say that matters most, for when the user gives no schema.
// scripts/bundle-schemas.mjs writes the tables, and describes their format.
import { getOrCreate } from "../../base/collections";
import type { Shape } from "../../base/path";
import { once } from "../../base/query";
import type { Schema } from "../schema";
import { attributeAt, NO_FACTS, type SchemaNode, SHAPELESS } from "../schema-tree";
import { TABLES } from "./tables";

const SHAPES: Partial<Record<string, Shape>> = { L: "list", M: "map", O: "object", P: "primitive", S: "set" };

interface BundledType {
  readonly root: SchemaNode;
  readonly mayMask: () => boolean;
}

const types = new Map<string, BundledType | undefined>();

/** The given schema has the last word on each type that it knows: the table may be of another version. */
export function withBundled(schema: Schema): Schema {
  return {
    attribute(type, path) {
      const given = schema.attribute(type, path);
      if (given || schema.attribute(type, [])) return given;
      const root = bundled(type)?.root;
      return root && attributeAt(root, path);
    },
    mayMask: (type) =>
      schema.attribute(type, []) ? (schema.mayMask?.(type) ?? true) : (bundled(type)?.mayMask() ?? false),
  };
}

export function isBundled(type: string): boolean {
  return bundled(type) !== undefined;
}

function bundled(type: string): BundledType | undefined {
  return getOrCreate(types, type, () => {
    const [, mode = "", provider, rest = ""] = /^(\w+\.)?([a-z\d]+)(_\w+)?$/.exec(type) ?? [];
    const table = TABLES.find(({ name }) => name === provider)?.rows;
    const key = mode + rest;
    if (table === undefined || rowOf(table, key) === undefined) return undefined;
    return { root: nodeOf(table, "O", key), mayMask: once(() => hasFlags(table, key)) };
  });
}

function hasFlags(table: string, key: string): boolean {
  const keys = new Set([key]);
  for (const next of keys) {
    const row = rowOf(table, next) ?? "";
    if (/:[sw]/.test(row)) return true;
    for (const inner of row.match(/(?<=O)\d+/g) ?? []) keys.add(inner);
  }
  return false;
}

function rowOf(table: string, key: string): string | undefined {
  const start = table.indexOf(`\n${key}=`);
  return start === -1 ? undefined : table.slice(start + key.length + 2, table.indexOf("\n", start + 1));
}

/** `codes` has the flags, then the shapes from the outside in. `row` lists the attributes of the innermost object. */
function nodeOf(table: string, codes: string, row: string): SchemaNode {
  const shapes = codes.replace(/^[a-z]+/, "");
  const shape = SHAPES[shapes.charAt(0)];
  if (!shape && codes === "") return SHAPELESS;
  const facts = { ...NO_FACTS, shape, sensitive: codes.includes("s"), writeOnly: codes.includes("w") };
  if (shape !== "object") return { facts, part: once(() => nodeOf(table, shapes.slice(1), row)) };
  let attributes: Map<string, SchemaNode> | undefined;
  return { facts, part: (name) => (attributes ??= attributesOf(table, row)).get(name) ?? SHAPELESS };
}

function attributesOf(table: string, row: string): Map<string, SchemaNode> {
  const attributes = new Map<string, SchemaNode>();
  for (const [, name = "", codes = "", inner = ""] of (rowOf(table, row) ?? "").matchAll(
    /([^ :]+):([a-zA-Z]+)(\d*)/g,
  )) {
    attributes.set(name, nodeOf(table, codes, inner));
  }
  return attributes;
}
