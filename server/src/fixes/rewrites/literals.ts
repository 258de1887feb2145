// Rewrites what is written out, and keeps the author's type and order.
import type { Edit } from "../../base/edit";
import { parseNumber } from "../../eval/numbers";
import { toValue } from "../../eval/plain";
import type { Site } from "../../eval/scope";
import { keepItems, replaceText, replaceWithValue } from "../../syntax/edit/literal";
import { constantOf } from "../../syntax/edit/write";
import { agrees } from "../../value/agree";
import { isOpaque } from "../../value/compare";
import { pairItems } from "../../value/fit";
import { asString, boolValue, listValue, numberValue, stringValue, type Value } from "../../value/value";
import { rewriteInJsonString, rewriteLines } from "./embedded";
import type { Goal } from "./rewrites";

export function literalEdits({ expression, scope }: Site, { value, wanted }: Goal): Edit[] | undefined {
  const { file } = scope;
  if (expression.kind === "string" && expression.form === "text") {
    const text = asString(wanted) ?? expression.value;
    return replaceText(file, expression, text) ?? rewriteLines(file, expression, text);
  }
  const written = constantOf(expression);
  if (written) {
    const fresh = likeWritten(written, wanted, value.data.kind === "set");
    return replaceWithValue(file, expression, fresh) ?? rewriteInJsonString(file, expression, fresh);
  }
  if (expression.kind !== "tuple" || wanted.kind !== "list") return undefined;
  // Items that are references stay as they are.
  const items = expression.items.map((item) => toValue(scope.evaluate(item)));
  const kept = items.flatMap((item, index) => (wanted.items.some((part) => agrees(item, part)) ? index : []));
  const added = wanted.items.filter((part) => !items.some((item) => agrees(item, part)));
  const isResized = kept.length === items.length || added.length === 0;
  return isResized && !items.some(isOpaque) ? keepItems(file, expression, kept, added) : undefined;
}

/** Terraform converts `14` to `"14"` and back, and the author's way of writing it stays. */
export function likeWritten(written: Value, wanted: Value, isSet: boolean): Value {
  const text = asString(wanted);
  if (text === undefined)
    return isSet ? inOrderOf(written, withItemsLike(written, wanted)) : withItemsLike(written, wanted);
  if (written.kind === "string") return stringValue(text);
  if (written.kind === "number" && parseNumber(text) === text) return numberValue(text);
  return written.kind === "bool" && (text === "true" || text === "false") ? boolValue(text === "true") : wanted;
}

function withItemsLike(written: Value, wanted: Value): Value {
  const [sample, ...others] = written.kind === "list" ? written.items : [];
  if (!sample || wanted.kind !== "list" || others.some(({ kind }) => kind !== sample.kind)) return wanted;
  return listValue(wanted.items.map((item) => likeWritten(sample, item, false)));
}

/** A set has no order, so its members stay where the author put them, and a new one takes the place of one that goes. */
export function inOrderOf(written: Value, remote: Value): Value {
  if (written.kind !== "list" || remote.kind !== "list") return remote;
  const kept = pairItems(written, remote, () => false);
  const keptIndexes = new Set(kept);
  const added = remote.items.filter((_, index) => !keptIndexes.has(index)).reverse();
  const placed = kept.flatMap((index) => remote.items[index] ?? added.pop() ?? []);
  return listValue([...placed, ...added.reverse()]);
}
