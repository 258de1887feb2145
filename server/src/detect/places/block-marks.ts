// What marks the places of a block without any plan: the schema, provider facts, and `sensitive = true`.
import { getOrCreate } from "../../base/collections";
import { oncePer } from "../../base/query";
import { schemaTypeOf } from "../../diff/shapes";
import type { Schema } from "../../facts/schema";
import { secretAttributesOf } from "../../facts/secret-attributes";
import { type BlockInstance, keywordOf } from "../../modules/instances";
import { isNameOfCredential } from "../masked-names";
import { isDeclaredPlain, isMaskedAt } from "../written/sinks";
import { type Marks, NO_MARKS } from "./place";

const byType = oncePer<Schema, Map<string, Marks>>(() => new Map());

/** The spellings of a `random_` resource's result. */
const GENERATED = new Set<unknown>(["id", "result", "hex", "dec", "b64_std", "b64_url"]);

export const isGeneratedValue: Marks = ([attribute]) => GENERATED.has(attribute);

/** `NO_MARKS` itself where there are none. A generator's label names its result, as in `random_string.db_password`. */
export function marksOfResource(type: string, label: string, schema: Schema): Marks {
  const marks = marksOfType(type, schema);
  return type.startsWith("random_") && isNameOfCredential(label)
    ? (path) => isGeneratedValue(path) || marks(path)
    : marks;
}

function marksOfType(type: string, schema: Schema): Marks {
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
  const [type, label] = block.declaration.block.labels;
  const marks = type ? marksOfResource(schemaTypeOf(block), label?.text ?? "", schema) : NO_MARKS;
  return marks === NO_MARKS || isDeclaredPlain(block) ? NO_MARKS : marks;
}
