// The words that providers/ describes a schema in, and their form on the wire.
// Flags: sensitive, writeOnly, forceNew, default, and stable (a computed value that an update leaves known).
import { Buffer } from "node:buffer";

const attribute = (shape, flags) => ({ ...(shape.fields ? shape : { type: shape }), ...flags });

export const required = (shape, flags) => attribute(shape, { required: true, ...flags });
export const optional = (shape, flags) => attribute(shape, { optional: true, ...flags });
/** `generate(object)` gives the value on create. */
export const computed = (shape, generate, flags) => attribute(shape, { computed: true, generate, ...flags });

export const object = (fields) => ({ fields, nesting: "single" });
export const objects = (fields) => ({ fields, nesting: "list" });
export const block = (fields, flags) => ({ fields, nesting: "list", block: true, ...flags });

export const STRINGS = ["list", "string"];
export const STRING_MAP = ["map", "string"];

const NESTING = { single: 1, list: 2, set: 3 };

function describeBody(fields) {
  const named = Object.entries(fields).map(([name, field]) => ({ ...field, name }));
  return {
    attributes: named.filter((field) => !field.block).map(describeAttribute),
    children: named
      .filter((field) => field.block)
      .map((field) => ({ ...field, body: describeBody(field.fields), nesting: NESTING[field.nesting] })),
  };
}

function describeAttribute(field) {
  if (!field.fields) return { ...field, type: Buffer.from(JSON.stringify(field.type)) };
  return { ...field, nested: { attributes: describeBody(field.fields).attributes, nesting: NESTING[field.nesting] } };
}

export const describe = (fields) => ({ body: describeBody(fields) });
