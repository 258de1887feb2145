// A reordered list is fixed by moving its elements, and those are often expressions that can't be evaluated. This
// works out from other traces whether the code still has the order that was planned.
import { formatPath, startsWith } from "../base/path";
import { evaluate } from "../eval/evaluate";
import type { Evaluated } from "../eval/evaluated";
import { itemsOf } from "../eval/members";
import { toValue } from "../eval/plain";
import { isDynamic } from "../modules/bodies";
import { childrenOf, traversalOf } from "../syntax/query";
import type { Block, Expression, SourceFile } from "../syntax/syntax";
import { isOpaque } from "../value/compare";
import { asString, partOf, partsOf, type Value } from "../value/value";
import type { AttributeDiff } from "./diff";

type CodeOrder = "as planned" | "as remote" | "other";

/** `order` gives, for each of the API's elements, its index in the plan. */
export function codeOrderOf(diff: AttributeDiff, order: readonly number[]): CodeOrder {
  const { resource, path } = diff;
  const list = resource.block && evaluate(resource.block, path);
  const written = list && writtenOut(list);
  const values = list && itemsOf(list)?.map(toValue);
  if (!written || values?.length !== order.length) return "other";

  const { file, items } = written;
  const mayBe = (side: Value): boolean => values.every((value, index) => !contradicts(value, partOf(side, index)));
  const mayBePlanned = mayBe(diff.planned);
  const mayBeRemote = mayBe(diff.remote);
  if (mayBePlanned !== mayBeRemote) return mayBePlanned ? "as planned" : "as remote";
  if (!mayBePlanned) return "other";
  const untouched = resource.changes.isEditedSince(file.path) ? "other" : "as planned";
  return byRecordedReferences(diff, items, order) ?? byNames(diff, items, order) ?? untouched;
}

/** Undefined unless the elements stand in the code one after the other, and keep that order. */
function writtenOut({
  origin,
  data,
}: Evaluated): { file: SourceFile; items: readonly (Expression | Block)[] } | undefined {
  if (origin.kind === "blocks") return origin.blocks.some(isDynamic) ? undefined : { ...origin, items: origin.blocks };
  if (origin.kind !== "literal" || origin.expression.kind !== "tuple" || data.kind === "set") return undefined;
  return { file: origin.scope.file, items: origin.expression.items };
}

/** True when a part that the code decides isn't what the plan shows. */
export function contradicts(written: Value, shown: Value): boolean {
  if (isOpaque(written) || isOpaque(shown) || shown.kind === "secret" || shown.kind === "null") return false;
  const text = asString(written);
  if (text !== undefined) return text !== asString(shown);
  return partsOf(written).some(([step, part]) => contradicts(part, partOf(shown, step)));
}

function expressionsIn(item: Expression | Block): Expression[] {
  const all = (expression: Expression): Expression[] =>
    traversalOf(expression) ? [expression] : [expression, ...childrenOf(expression).flatMap(all)];
  return item.kind === "block" ? [] : all(item);
}

/** Plan JSON lists each argument's references in the order in which the code had them. */
function byRecordedReferences(
  diff: AttributeDiff,
  items: readonly (Expression | Block)[],
  order: readonly number[],
): CodeOrder | undefined {
  const argument = diff.resource.change.references?.findLast(({ path }) => startsWith(diff.path, path));
  const steps = (reference: string): string => reference.replace(/\["|"\]\.?|\[|\]\.?/g, ".").replace(/\.$/, "");
  const written = items.map((item) =>
    expressionsIn(item).flatMap((expression) => {
      const traversal = traversalOf(expression);
      return traversal ? [steps(formatPath(traversal))] : [];
    }),
  );
  const ours = new Set(written.flat());
  const recorded = `\n${(argument?.references ?? [])
    .map(steps)
    .filter((reference) => ours.has(reference))
    .join("\n")}\n`;
  const wasRecorded = (sequence: readonly (readonly string[])[]): boolean =>
    recorded.includes(`\n${sequence.flat().join("\n")}\n`);
  const movedBack = order.map((from, to) => ({ from, references: written[to] ?? [] })).sort((a, b) => a.from - b.from);
  const isPlanned = wasRecorded(written);
  const isRemote = wasRecorded(movedBack.map(({ references }) => references));
  if (isPlanned === isRemote) return undefined;
  return isPlanned ? "as planned" : "as remote";
}

/** `groups["DNS Write"]` gives the element that the API calls "DNS Write". */
function byNames(
  { remote }: AttributeDiff,
  items: readonly (Expression | Block)[],
  order: readonly number[],
): CodeOrder | undefined {
  const named = items.map(
    (item) => new Set(expressionsIn(item).flatMap((expression) => traversalOf(expression)?.slice(2) ?? [])),
  );
  const names = (item: number, element: number): boolean =>
    partsOf(partOf(remote, element)).some(([, part]) => part.kind === "string" && named[item]?.has(part.value));
  const isPlanned = order.every((from, to) => names(from, to));
  const isRemote = order.every((_, to) => names(to, to));
  if (isPlanned === isRemote) return undefined;
  return isPlanned ? "as planned" : "as remote";
}
