// Where a loop is to give more or fewer results, its collection gains or loses items. A new one is modelled on another.
import { isDefined } from "../../base/collections";
import type { Path } from "../../base/path";
import type { Evaluated } from "../../eval/evaluated";
import { scopeOfRound } from "../../eval/language/loops";
import { roundsOf } from "../../eval/language/rounds";
import { entriesOf, itemsOf } from "../../eval/members";
import { callBehind } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import { agrees } from "../../value/agree";
import { asString, listValue, stringValue, type Value } from "../../value/value";
import { alternativesTo, withPart } from "./alternatives";
import { undone } from "./inverses";
import { inOrderOf } from "./literals";
import { changedMembers } from "./members";
import { changedHoles, patternOf, stringOf } from "./patterns";
import type { Goal } from "./rewrites";

const MOST_ROUNDS = 200;
/** For one new item, with one model. */
const MOST_STEPS = 100;
const MOST_MODELS = 20;

export interface Round {
  readonly item: Evaluated;
  readonly result: Evaluated;
}

interface Loop {
  readonly collection: Evaluated;
  readonly rounds: readonly Round[];
}

export function resizedCollections({ value, wanted }: Goal): Goal[] {
  const { collection, rounds = [] } = loopBehind(value) ?? {};
  const [first] = rounds;
  if (!collection || !first) return [];
  const [old, fresh] = [toValue(value), wanted].map((whole) => resultsIn(whole, first.result));
  if (!old || !fresh || old.length === fresh.length || fresh.length > MOST_ROUNDS) return [];
  const gives = (round: Round, result: Value): boolean => agrees(toValue(round.result), result);
  const taken = rounds.filter((round) => old.some((result) => gives(round, result)));
  const items = fresh.map((result) => {
    const round = taken.find((one) => gives(one, result));
    return round ? toValue(round.item) : newItem(taken, result);
  });
  if (!items.every(isDefined)) return [];
  const filteredOut = rounds.filter((round) => !taken.includes(round)).map(({ item }) => toValue(item));
  const all = listValue([...items, ...filteredOut]);
  return [{ value: collection, wanted: filteredOut.length > 0 ? inOrderOf(toValue(collection), all) : all }];
}

/** A `for` over a list, in brackets or in a template, or a `formatlist`. */
function loopBehind(value: Evaluated): Loop | undefined {
  const site = value.origin.kind === "derived" && !value.origin.path ? value.origin.site : undefined;
  if (!site) return undefined;
  const { expression, scope } = site;
  const operands =
    expression.kind === "for" ? [scope.evaluate(expression.collection)] : callBehind(value, "formatlist")?.from;
  const collection = operands?.find(({ data }) => "items" in data && data.items.length <= MOST_ROUNDS);
  if (!collection) return undefined;
  const lines = itemsOf(value);
  const rounds = (roundsOf(collection) ?? []).flatMap((round, index) => {
    const result =
      expression.kind === "for"
        ? scopeOfRound(round, { expression, scope }).evaluate(expression.value)
        : lines?.[index];
    return result ? { item: round.value, result } : [];
  });
  return { collection, rounds };
}

/** One for each round. A text is cut where the sample's own text ends a round, or else starts one. */
function resultsIn(whole: Value, sample: Evaluated): readonly Value[] | undefined {
  if (whole.kind === "list") return whole.items;
  const pattern = patternOf(sample).filter((piece) => piece !== "");
  const [text, opening, closing] = [asString(whole), pattern.at(0), pattern.at(-1)];
  const mark = [closing, opening].find((piece) => typeof piece === "string");
  if (text === undefined || mark === undefined) return undefined;
  const cut = (all: string): string[] =>
    mark === closing
      ? all
          .split(mark)
          .slice(0, -1)
          .map((part) => part + mark)
      : all
          .split(mark)
          .slice(1)
          .map((part) => mark + part);
  const [parts, size] = [cut(text), cut(stringOf(sample) ?? "").length];
  if (size === 0 || parts.join("") !== text) return undefined;
  return parts.flatMap((_, at) => (at % size === 0 ? stringValue(parts.slice(at, at + size).join("")) : []));
}

/** A copy of an item, with other values in the parts that make its result differ from this one. */
function newItem(models: readonly Round[], wanted: Value): Value | undefined {
  for (const model of models.slice(-MOST_MODELS).reverse()) {
    const changes = changesToItem(model, wanted);
    if (changes) return changes.reduce((copy, [path, part]) => withPart(copy, path, part), toValue(model.item));
  }
  return undefined;
}

/** The parts of a round's item that would have to change for it to give this result, each with its new value. */
export function changesToItem({ item, result }: Round, wanted: Value): [Path, Value][] | undefined {
  let steps = MOST_STEPS;
  const changesIn = (goal: Goal): [Path, Value][] | undefined => {
    if (steps-- <= 0) return undefined;
    const { origin } = goal.value;
    const path = pathTo(goal.value, item);
    if (path) return [[path, goal.wanted]];
    const { before, after } = alternativesTo(goal);
    const operands = origin.kind === "derived" ? undone(origin, goal) : [];
    const ways = [changedMembers(goal), changedHoles(goal), ...[...before, ...operands, ...after].map((one) => [one])];
    for (const goals of ways) {
      const changes = goals.map((one) => changesIn(one));
      if (changes.length > 0 && changes.every(isDefined)) return changes.flat();
    }
    return undefined;
  };
  return changesIn({ value: result, wanted });
}

/** Where a value is in another, or would be if it were written. */
function pathTo(part: Evaluated, whole: Evaluated): Path | undefined {
  const { origin } = part;
  if (origin.kind === "absent") {
    const parent = pathTo(origin.from, whole);
    return parent && [...parent, origin.step];
  }
  if (origin.kind === "literal" ? origin === whole.origin : part.data === whole.data) return [];
  for (const [step, member] of itemsOf(whole)?.entries() ?? entriesOf(whole) ?? []) {
    const below = pathTo(part, member);
    if (below) return [step, ...below];
  }
  return undefined;
}
