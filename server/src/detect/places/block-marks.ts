// What marks the places of a block without any plan: the schema, provider facts, and `sensitive = true`.
import { getOrCreate, oncePer } from "../../base/collections";
import { schemaTypeOf } from "../../diff/shapes";
import type { Schema } from "../../facts/schema";
import { secretAttributesOf } from "../../facts/secret-attributes";
import { type BlockInstance, keywordOf } from "../../modules/instances";
import { isDeclaredPlain, isMaskedAt } from "../written/sinks";
import { type Marks, NO_MARKS } from "./place";

const byType = oncePer<Schema, Map<string, Marks>>(() => new Map());

/** `NO_MARKS` itself for a type that has none. */
export function marksOfType(type: string, schema: Schema): Marks {
  return getOrCreate(byType(schema), type, () => {
    const facts = new Set<unknown>(secretAttributesOf(type));
    const mayMask = schema.mayMask?.(type) !== false;
    if (!mayMask && facts.size === 0) return NO_MARKS;
    return (path) => {
      const attribute = mayMask ? schema.attribute(type, path) : undefined;
      return facts.has(path[0]) || attribute?.sensitive === true || attribute?.writeOnly === true;
    };
  });
}

/** For any block but a variable or an output, whose one value is marked as a whole. */
export function marksOfBlock(block: BlockInstance, schema: Schema): Marks {
  const keyword = keywordOf(block);
  if (keyword === "module") return (path) => path.length > 0 && isMaskedAt(block, path, schema);
  const marks = block.declaration.block.labels.length === 0 ? NO_MARKS : marksOfType(schemaTypeOf(block), schema);
  return marks === NO_MARKS || isDeclaredPlain(block) ? NO_MARKS : marks;
}
