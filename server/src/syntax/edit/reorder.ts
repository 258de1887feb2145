import { isDefined } from "../../base/collections";
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import type { Block, SourceFile, Tuple } from "../syntax";
import { itemsOf } from "./json";
import { isHeredoc } from "./layout";
import { notationAt } from "./literal";
import { finish } from "./realign";
import { moveInto, slotsOf } from "./slots";

/** `order[newPosition]` is the old position. Comments move with their element. */
export function reorderItems(file: SourceFile, tuple: Tuple, order: readonly number[]): Edit[] | undefined {
  // A heredoc's last line has no room for the comma that may follow its new place.
  if (tuple.items.some(isHeredoc) && !tuple.items.every(isHeredoc)) return undefined;
  const items = file.syntax === "json" ? itemsOf(file, tuple) : notationAt(file, tuple).itemsOf(tuple);
  return items && reorder(file, items, order);
}

/** The blocks take each other's places. Whatever stands between them stays. */
export function reorderBlocks(
  file: SourceFile,
  blocks: readonly Block[],
  order: readonly number[],
): Edit[] | undefined {
  return reorder(file, file.syntax === "json" ? blocks.map((block) => block.body) : blocks, order);
}

function reorder(file: SourceFile, elements: readonly Span[], order: readonly number[]): Edit[] | undefined {
  if (order.length !== elements.length || new Set(order).size !== order.length) return undefined;
  const slots = slotsOf(file, elements);
  const moves = slots.map((target, position) => {
    const source = slots[order[position] ?? -1];
    return source && moveInto(file, source, target);
  });
  return moves.every(isDefined) ? finish(file, moves.flat()) : undefined;
}
