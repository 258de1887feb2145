// Which places in a block are meant for a secret.
import type { Path } from "../../base/path";
import { schemaTypeOf } from "../../diff/shapes";
import { scopeOf, valueIn } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { SECRET_ONLY_IF } from "../../facts/credentials";
import type { Schema } from "../../facts/schema";
import { type BlockInstance, keywordOf } from "../../modules/instances";
import { isMarkedSensitive } from "../../modules/sensitive";
import { asString } from "../../value/value";
import { isSecretName } from "../names";
import type { ValuePosition } from "./value-positions";

export function valueAtPosition(block: BlockInstance, { expression }: ValuePosition): Evaluated {
  return scopeOf(block).evaluate(expression);
}

/** Whether the schema, or the variable that a module's argument sets, masks the path or a value around it. */
export function isMaskedAt(block: BlockInstance, path: Path, schema: Schema): boolean {
  const { declaration, module } = block;
  switch (keywordOf(block)) {
    case "variable":
    case "output":
      return isMarkedSensitive(declaration);
    case "module": {
      const variable = module.config.calledBy(block)?.module.find(`var.${String(path[0])}`);
      return variable !== undefined && isMarkedSensitive(variable);
    }
    case "locals":
    case "terraform":
      return false;
    default: {
      const type = schemaTypeOf(block);
      if (schema.mayMask?.(type) === false) return false;
      return path.some((step, index) => {
        const attribute = typeof step === "string" ? schema.attribute(type, path.slice(0, index + 1)) : undefined;
        return attribute?.sensitive === true || attribute?.writeOnly === true;
      });
    }
  }
}

/** The schema masks the value, but the block says that this one is an ordinary setting. */
export function isDeclaredPlain(block: BlockInstance): boolean {
  const condition = SECRET_ONLY_IF.get(block.declaration.block.labels[0]?.text ?? "");
  const actual = condition && asString(valueIn(block, [condition.argument]));
  return actual !== undefined && actual !== condition?.equals;
}

/** With no schema, a type that is called a secret still says what its `value` is. */
export function isPayloadOf({ declaration: { block } }: BlockInstance, [argument]: Path): boolean {
  return (
    block.type.text === "resource" && String(argument).endsWith("value") && isSecretName(block.labels[0]?.text ?? "")
  );
}

/** An argument that says only that it is stored, and not what it is. */
export function isStoredValue([argument]: Path): boolean {
  return /^(?:value|data|data_json|plaintext|secret_(?:string|data))$/.test(String(argument));
}

/** What the code calls a stored value: its block's label, and its `name` in the store. */
export function labelsOfStored(block: BlockInstance): string[] {
  return [block.declaration.block.labels[1]?.text ?? "", asString(valueIn(block, ["name"])) ?? ""];
}
