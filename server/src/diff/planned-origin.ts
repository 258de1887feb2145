// Where a planned value is written. Where the code gives another value than the plan has, the plan is right.
import type { Path } from "../base/path";
import type { Place } from "../base/position";
import { evaluate } from "../eval/evaluate";
import type { Evaluated } from "../eval/evaluated";
import { literalBehind } from "../eval/literal-behind";
import { itemsOf } from "../eval/members";
import { toValue } from "../eval/plain";
import { type BlockInstance, keywordOf } from "../modules/instances";
import { agrees } from "../value/agree";
import { isOpaque } from "../value/compare";
import type { Value } from "../value/value";
import { changedValuesInSet, pathInCode } from "./code-path";
import type { AttributeDiff } from "./diff";
import { isNormalised } from "./normalised";
import { evaluateMerged } from "./provider-defaults";

/** Half-typed code can copy in a circle. */
const MOST_COPIES = 20;

/** For a set of blocks in which one attribute changes, that attribute's. */
export function originOfDiff(diff: AttributeDiff): Place | undefined {
  const { resource } = diff;
  const { block } = resource;
  if (!block || isOpaque(diff.planned)) return undefined;
  const [only, other] = diff.planned.kind === "list" ? changedValuesInSet(diff) : [];
  const { path, planned } = only && !other ? only : diff;
  return originOf(block, pathInCode(resource, block, path).slice(0, path.length), planned);
}

/** `path` counts nested blocks as the code has them, which `pathInCode` finds out. */
export function originOf(block: BlockInstance, path: Path, planned: Value, copies = 0): Place | undefined {
  const isPlanned = (value: Evaluated): boolean => agrees(toValue(value), planned, "any order");
  const value = evaluateMerged(block, path);
  if (isPlanned(value) || isNormalised(toValue(value), planned))
    return literalBehind(value) ?? originOfCopy(value, planned, copies);
  // A provider makes a set of the code's list, and the plan sorts that.
  const siblings = typeof path.at(-1) === "number" ? itemsOf(evaluate(block, path.slice(0, -1))) : undefined;
  const item = siblings?.find(isPlanned);
  return item && (literalBehind(item) ?? originOfCopy(item, planned, copies));
}

/** A copy of another block's attribute is written where that block gets it, unless the provider made it up. */
function originOfCopy({ origin }: Evaluated, planned: Value, copies: number): Place | undefined {
  if (origin.kind !== "input" || !origin.block || origin.path.length === 0 || copies >= MOST_COPIES) return undefined;
  return keywordOf(origin.block) === "module" ? undefined : originOf(origin.block, origin.path, planned, copies + 1);
}
