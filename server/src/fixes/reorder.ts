import type { Edit } from "../base/edit";
import { text } from "../base/text";
import { codeOrderOf } from "../diff/code-order";
import type { AttributeDiff } from "../diff/diff";
import { orderInPlan } from "../diff/provider-filled";
import { evaluate } from "../eval/evaluate";
import type { Evaluated } from "../eval/evaluated";
import { trailOf } from "../eval/origin";
import { nameOf } from "../modules/instances";
import { reorderBlocks, reorderItems } from "../syntax/edit/reorder";
import type { BuiltFix, Fix, Preference, Withheld } from "./fix";
import { remoteValueFix } from "./remote-value";
import type { Surroundings } from "./surroundings";
import type { ValueAlteration } from "./trial/comparison";
import { pathIn } from "./trial/ended";
import { verdictOnEdits } from "./trial/verdict";

/** Moves a list's elements, or nested blocks, into the API's order. `order` gives each one's index in the plan. */
export function reorder(diff: AttributeDiff, order: readonly number[], preference: Preference): Fix {
  const build = (surroundings: Surroundings): BuiltFix | Withheld | undefined => {
    const { resource, path } = diff;
    if (!resource.block || codeOrderOf(diff, order) !== "as planned") return undefined;
    const list = evaluate(resource.block, path);
    const edits = movesIn(list, order);
    const { changes } = resource;
    const isWanted = ({ block, path: altered }: ValueAlteration): boolean => {
      const other = changes.at(nameOf(block));
      const lists = altered.map((_, depth) => other?.diffAt(pathIn(other.change.planned, altered.slice(0, depth + 1))));
      return lists.some((one) => one && orderInPlan(one.remote, one)?.join() === order.join());
    };
    const title = text`Put ${resource.shapes.format(path)} in the API's order`;
    const verdict = edits && verdictOnEdits(changes, edits, { name: order.join(), isWanted }, surroundings);
    return verdict && remoteValueFix(diff, { title, preference, edits }, verdict, trailOf(list));
  };
  return { kind: "reorder", build };
}

function movesIn({ origin }: Evaluated, order: readonly number[]): Edit[] | undefined {
  if (origin.kind === "blocks") return reorderBlocks(origin.file, origin.blocks, order);
  if (origin.kind !== "literal" || origin.expression.kind !== "tuple") return undefined;
  return reorderItems(origin.scope.file, origin.expression, order);
}
