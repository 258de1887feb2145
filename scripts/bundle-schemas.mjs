// Writes server/src/facts/bundled/tables.ts. In a root module that requires the providers, after `init`:
//   terraform providers schema -json > schema.json
//   terraform version -json > version.json
// Then, here: node scripts/bundle-schemas.mjs PATH/schema.json PATH/version.json
//
// A provider's table has one row per object: `KEY=name:CODES name:CODES…`. It lists only attributes that are sensitive
// or write-only (with their version arguments), that are sets or maps, or that lead to one. CODES has the flags
// (s: sensitive, w: write-only), then the shapes from the outside in (List, Set, Map, Object, Primitive), then the
// number of the row for the innermost object. KEY is that number, or a type without its provider's name: `_instance`,
// `data._ami`, `provider.`.
import { readFileSync, writeFileSync } from "node:fs";

const OUTPUT = new URL("../server/src/facts/bundled/tables.ts", import.meta.url);
const COLLECTIONS = { list: "L", set: "S", map: "M" };
const SECTIONS = { resource_schemas: "", data_source_schemas: "data.", ephemeral_resource_schemas: "ephemeral." };

class Table {
  rows = [];
  #numbers = new Map();

  addType(key, block) {
    this.rows.push(`${key}=${this.#body(block)}`);
  }

  #body({ attributes = {}, block_types: blocks = {} }) {
    return [
      ...Object.entries(attributes).map(([name, attribute]) => [name, this.#attribute(attribute)]),
      ...Object.entries(blocks).map(([name, block]) => [name, this.#nested(block.nesting_mode, block.block)]),
    ]
      .filter(([name, codes]) => /[swSM\d]/.test(codes) || /_wo_(version|revision)$/.test(name))
      .map(([name, codes]) => `${name}:${codes}`)
      .join(" ");
  }

  #attribute({ type, nested_type: nested, sensitive, write_only: writeOnly }) {
    const shapes = nested ? this.#nested(nested.nesting_mode, nested) : this.#type(type);
    return (sensitive ? "s" : "") + (writeOnly ? "w" : "") + shapes;
  }

  #type(type) {
    if (typeof type === "string") return type === "dynamic" ? "" : "P";
    const [kind, inner] = type;
    if (kind === "tuple") return "L";
    if (kind !== "object") return COLLECTIONS[kind] + this.#type(inner);
    const attributes = Object.fromEntries(Object.entries(inner).map(([name, type]) => [name, { type }]));
    return this.#nested("single", { attributes });
  }

  /** Equal objects share a row. Some types repeat one block thousands of times. */
  #nested(mode, block) {
    const body = this.#body(block);
    if (body !== "" && !this.#numbers.has(body)) {
      this.#numbers.set(body, this.#numbers.size);
      this.rows.push(`${this.#numbers.get(body)}=${body}`);
    }
    return `${COLLECTIONS[mode] ?? ""}O${this.#numbers.get(body) ?? ""}`;
  }
}

function rowsOf(name, schema) {
  const table = new Table();
  table.addType("provider.", schema.provider?.block ?? {});
  for (const [section, mode] of Object.entries(SECTIONS)) {
    for (const [type, { block }] of Object.entries(schema[section] ?? {})) {
      if (type.startsWith(`${name}_`)) table.addType(mode + type.slice(name.length), block);
    }
  }
  return table.rows.join("\n");
}

if (process.argv.length !== 4) throw new Error("Usage: node scripts/bundle-schemas.mjs SCHEMA_JSON VERSION_JSON");
const [schema, version] = process.argv.slice(2).map((file) => JSON.parse(readFileSync(file, "utf8")));
const tables = Object.entries(schema.provider_schemas).map(([source, provider]) => {
  const name = source.split("/").at(-1);
  return `  {\n    name: "${name}",\n    version: "${version.provider_selections[source]}",\n    rows: \`\n${rowsOf(name, provider)}\n\`,\n  },\n`;
});
writeFileSync(
  OUTPUT,
  `// Written by scripts/bundle-schemas.mjs, which describes the format. Do not edit.
export const TABLES: readonly { name: string; version: string; rows: string }[] = [\n${tables.join("")}];\n`,
);
