// Validations, preconditions, postconditions and assertions.
import { scopeOf } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import type { BlockInstance } from "../../modules/instances";
import { mentions } from "../../modules/module";
import { attributeOf } from "../../syntax/query";
import type { Block } from "../../syntax/syntax";

const CHECKING = new Set(["validation", "precondition", "postcondition", "assert"]);
/** By the top-level block's keyword, and the nested block's. */
export const HOLDS_CONDITIONS = new Set([
  ...["resource", "data", "ephemeral"].map((keyword) => `${keyword}.lifecycle`),
  "variable.validation",
  "output.precondition",
  "check.assert",
]);

export function conditionsOf(owner: BlockInstance): Evaluated[] {
  return (mentions(owner, /condition/) ? owner.sections : []).flatMap(({ file, block }) =>
    checksIn(block).flatMap(({ body }) => {
      const condition = attributeOf(body, "condition");
      return condition ? scopeOf(owner, file).evaluate(condition.value) : [];
    }),
  );
}

function checksIn({ body }: Block): Block[] {
  return body.blocks.flatMap((block) =>
    block.type.text === "lifecycle" ? checksIn(block) : CHECKING.has(block.type.text) ? block : [],
  );
}
