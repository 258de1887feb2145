// Guesses what an operand would have to be, for a function, an operator or a template to give another result.
import { truthOf } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { itemsOf } from "../../eval/members";
import { calculate, parseNumber } from "../../eval/numbers";
import { callBehind, type Derived } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import { agrees } from "../../value/agree";
import { decodeJson } from "../../value/json";
import {
  asString,
  boolValue,
  type ListValue,
  listValue,
  numberValue,
  stringValue,
  type Value,
} from "../../value/value";
import { undecoded } from "./documents";
import { inOrderOf } from "./literals";
import { stringOf } from "./patterns";
import type { Goal } from "./rewrites";
import { changedPieces } from "./texts";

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
  if (old.kind === "list" && wanted.kind === "list") return origin.from.flatMap((list) => ofList(list, old, wanted));
  const oldText = asString(old);
  if (oldText === undefined || text === undefined) return [];
  return (callBehind(value, "join") ? ofJoin : changedPieces)(origin.from, oldText, text);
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

/** Items come and go in the list. None takes in the next, as in `["a", "b,c"]`, unless the result is one name. */
function ofJoin([separator, ...lists]: readonly Evaluated[], old: string, wanted: string): Goal[] {
  const mark = separator && stringOf(separator);
  if (!mark) return changedPieces(lists, old, wanted);
  const split = (text: string): ListValue => ({ kind: "list", items: text ? text.split(mark).map(stringValue) : [] });
  const takesInNext = (goal: Goal): boolean =>
    !!asString(goal.wanted)?.includes(mark) && !stringOf(goal.value)?.includes(mark);
  const isPunctuation = (goal: Goal): boolean => !/[\p{L}\p{N}]/u.test(asString(goal.wanted) ?? "");
  const items = changedPieces(lists, old, wanted);
  const resized = lists.flatMap((list) =>
    lists.length === 1 ? { value: list, wanted: split(wanted) } : ofList(list, split(old), split(wanted)),
  );
  return [
    ...changedPieces([separator], old, wanted).filter(isPunctuation),
    ...items.filter((goal) => !takesInNext(goal)),
    ...resized,
    ...(/[\s,;]/.test(mark) ? [] : items.filter(takesInNext)),
  ];
}
