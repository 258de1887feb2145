// Guesses what an operand would have to be, for a function, an operator or a template to give another result.
import { isDefined } from "../../base/collections";
import { truthOf } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { entriesOf, itemsOf } from "../../eval/members";
import { calculate, parseNumber } from "../../eval/numbers";
import { callBehind, type Derived } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import { agrees } from "../../value/agree";
import { isSame } from "../../value/compare";
import { decodeJson } from "../../value/json";
import {
  asString,
  boolValue,
  type ListValue,
  listValue,
  NULL,
  numberValue,
  partsOf,
  stringValue,
  type Value,
} from "../../value/value";
import { undecoded } from "./documents";
import { inOrderOf } from "./literals";
import type { Goal } from "./rewrites";

const MOST_LEAVES = 200;
const OPPOSITES: Partial<Record<string, string>> = { "+": "-", "-": "+", "*": "/", "/": "*" };

export function undone(origin: Derived, goal: Goal): Goal[] {
  const { value, wanted } = goal;
  const expression = origin.site?.expression;
  const [first] = origin.from;
  if (!expression || !first) return [];
  if (expression.kind === "operation") return ofOperation(expression.operator, origin.from, wanted);
  const inText = undecoded(origin, [], wanted);
  if (inText) return inText;
  const document = callBehind(value, "jsonencode") && decodeJson(wanted);
  if (document) return [{ value: first, wanted: document }];
  const text = asString(wanted);
  if (callBehind(value, "base64encode") && text !== undefined)
    return [{ value: first, wanted: stringValue(Buffer.from(text, "base64").toString()) }];
  const old = toValue(value);
  if (old.kind === "list" && wanted.kind === "list") {
    const looped = expression.kind === "for" ? ofLoop(first, value, wanted) : [];
    return [...looped, ...origin.from.flatMap((list) => ofList(list, old, wanted))];
  }
  const oldText = asString(old);
  if (oldText === undefined || text === undefined) return [];
  // A person changes a value before the text around it, and a separator last.
  const isText = ({ origin: own, route }: Evaluated): boolean => own.kind === "literal" && !route;
  const leaves = origin.from.flatMap(piecesOf).flatMap(leavesOf).slice(0, MOST_LEAVES);
  return [...leaves.filter((leaf) => !isText(leaf)), ...leaves.filter(isText)].flatMap((leaf) =>
    [...new Set(replacementsOf(asString(toValue(leaf)), oldText, text))]
      .filter((own) => isText(leaf) || !gainsLines(leaf, own))
      .map((own) => ({
        value: leaf,
        wanted: stringValue(own),
      })),
  );
}

function ofOperation(operator: string, [left, right]: readonly Evaluated[], wanted: Value): Goal[] {
  if (left && wanted.kind === "bool") {
    if (operator === "!") return [{ value: left, wanted: boolValue(!wanted.value) }];
    const isLogic = operator === "&&" || operator === "||";
    return isLogic && right
      ? [right, left].filter((one) => truthOf(one) !== wanted.value).map((value) => ({ value, wanted }))
      : [];
  }
  const [one, other, result] = [left && toValue(left), right && toValue(right), wanted].map((value) =>
    parseNumber((value && asString(value)) ?? ""),
  );
  const opposite = OPPOSITES[operator];
  if (!left || !right || !one || !other || !result || !opposite) return [];
  const commutes = operator === "+" || operator === "*";
  const guesses = [
    { value: left, digits: calculate(opposite, result, other) },
    { value: right, digits: commutes ? calculate(opposite, result, one) : calculate(operator, one, result) },
  ];
  // A bare number in a formula is mostly a unit, as in `days * 24`.
  return guesses
    .sort((a, b) => Number(!a.value.route) - Number(!b.value.route))
    .flatMap(({ value, digits }) => (digits === undefined ? [] : { value, wanted: numberValue(digits) }));
}

/** The same members come and go in the operand: a list, a list of lists, or the text that `split` took apart. */
function ofList(operand: Evaluated, old: ListValue, wanted: ListValue): Goal[] {
  const among = (items: readonly Value[], item: Value): boolean => items.some((other) => agrees(other, item));
  const gone = old.items.filter((item) => !among(wanted.items, item));
  const added = wanted.items.filter((item) => !among(old.items, item));
  const own = toValue(operand);
  if (own.kind === "string" && old.items.every((item) => own.value.includes(asString(item) ?? "\0")))
    return [
      { value: operand, wanted: stringValue(wanted.items.map(asString).join(/,\s*|\s+/.exec(own.value)?.[0] ?? ",")) },
    ];
  if (own.kind !== "list") return [];
  const inner = (itemsOf(operand) ?? [])
    .filter(({ data }) => "items" in data)
    .flatMap((list) => ofList(list, old, wanted));
  if (inner.length > 0 || !gone.every((item) => among(own.items, item))) return inner;
  const items = [...own.items.filter((item) => !among(gone, item)), ...added];
  return [{ value: operand, wanted: inOrderOf(own, listValue(items)) }];
}

/** Where a loop makes one text of each item, a new text is undone in the way that the first one was made. */
function ofLoop(collection: Evaluated, result: Evaluated, wanted: ListValue): Goal[] {
  const items = partsOf(toValue(collection)).map(([, item]) => item);
  const made = itemsOf(result) ?? [];
  const [sample] = made;
  const [firstItem = NULL] = items;
  if (sample?.origin.kind !== "derived" || !("items" in collection.data) || items.length !== made.length) return [];
  const { origin } = sample;
  const sourceOf = (text: Value): Value | undefined =>
    items[made.findIndex((one) => agrees(toValue(one), text))] ??
    undone(origin, { value: sample, wanted: text }).find((goal) => isSame(toValue(goal.value), firstItem))?.wanted;
  const sources = wanted.items.slice(0, MOST_LEAVES).map(sourceOf);
  return sources.every(isDefined)
    ? [{ value: collection, wanted: inOrderOf(listValue(items), listValue(sources)) }]
    : [];
}

/** A new line of a document belongs in the template, not in the word that ends the line above it. */
function gainsLines(leaf: Evaluated, wanted: string): boolean {
  return wanted.includes("\n") && !asString(toValue(leaf))?.includes("\n");
}

/** The text in a template's loop stands in the result once for each round, and changes in all of them. */
function piecesOf(part: Evaluated): readonly Evaluated[] {
  const { origin } = part;
  const expression = origin.kind === "derived" ? origin.site?.expression : undefined;
  const isDirective =
    (expression?.kind === "for" && expression.form === "template") ||
    (expression?.kind === "template" && expression.form === "text");
  return origin.kind === "derived" && isDirective ? origin.from.slice(0, MOST_LEAVES).flatMap(piecesOf) : [part];
}

function leavesOf(value: Evaluated): Evaluated[] {
  const members = itemsOf(value) ?? entriesOf(value)?.map(([, member]) => member);
  return members ? members.slice(0, MOST_LEAVES).flatMap(leavesOf) : [value];
}

/** For a piece that stands in the old result, or that the old result was cut from. */
function replacementsOf(piece: string | undefined, old: string, wanted: string): string[] {
  if (!piece) return [];
  if (piece.length > old.length) return old !== "" && piece.includes(old) ? [piece.replace(old, () => wanted)] : [];
  const stretches = old.toLowerCase().split(piece.toLowerCase());
  const count = stretches.length - 1;
  const start = stretches[0]?.length ?? 0;
  const everywhere = wanted.slice(start, start + piece.length + (wanted.length - old.length) / count);
  const fitsEverywhere = count > 1 && stretches.join(everywhere.toLowerCase()) === wanted.toLowerCase();
  const once = stretches.slice(1, MOST_LEAVES).flatMap((_, index) => {
    const from = stretches.slice(0, index + 1).join(piece).length;
    const [before, after] = [old.slice(0, from), old.slice(from + piece.length)];
    const fits = wanted.length >= before.length + after.length && wanted.startsWith(before) && wanted.endsWith(after);
    return fits ? wanted.slice(from, wanted.length - after.length) : [];
  });
  return fitsEverywhere ? [everywhere, ...once] : once;
}
