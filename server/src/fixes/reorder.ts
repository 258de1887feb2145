import { text } from "../base/text";
import { codeOrderOf } from "../changes/code-order";
import type { AttributeDiff } from "../changes/diff";
import { orderInPlan } from "../changes/provider-filled";
import { trace } from "../config/trace";
import { reorderBlocks, reorderItems } from "../hcl/edit/reorder";
import type { BuiltFix, Fix, Safety } from "./fix";
import { safetyOfEditing, suitsEveryUser } from "./shared-code";

/** Moves a list's elements, or nested blocks, into the API's order. `order` gives each one's index in the plan. */
export function reorder(diff: AttributeDiff, order: readonly number[], safety: Safety): Fix {
  const build = (): BuiltFix | undefined => {
    const { resource, path } = diff;
    if (!resource.block || codeOrderOf(diff, order) !== "as planned") return undefined;
    const { end, trail } = trace(resource.block, path);
    if (end.kind !== "blocks" && end.kind !== "expression") return undefined;
    const span = end.kind === "blocks" ? end.blocks[0] : end.expression;
    const wantsTheSame = (other: AttributeDiff): boolean => orderInPlan(other.remote, other)?.join() === order.join();
    if (!span || !suitsEveryUser(diff, { file: end.file, span, trail }, { name: order.join(), suits: wantsTheSame }))
      return undefined;

    const edits =
      end.kind === "blocks"
        ? reorderBlocks(end.file, end.blocks, order)
        : end.expression.kind === "tuple" && reorderItems(end.file, end.expression, order);
    const title = text`Put ${resource.shapes.format(path)} in the API's order`;
    return edits ? { title, safety: safetyOfEditing(end.file, resource, safety), edits } : undefined;
  };
  return { kind: "reorder", build };
}
