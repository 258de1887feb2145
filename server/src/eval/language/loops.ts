// `for`, in brackets, in braces and in a template.
import { addTo, isDefined } from "../../base/collections";
import type { For } from "../../syntax/syntax";
import { convert } from "../convert";
import {
  ERROR,
  type Evaluated,
  isError,
  makeBool,
  makeObject,
  makeTuple,
  UNKNOWN,
  UNTRACED,
  withMarks,
  withOrigin,
} from "../evaluated";
import { countOf, manyLike, undecided, unknownFrom } from "../members";
import type { Scope, Site } from "../scope";
import { BOOL, STRING } from "../types";
import { anyRoundOf, type Round, roundsOf } from "./rounds";
import { joined } from "./templates";

/** What one round adds. */
interface Yield {
  readonly condition: Evaluated;
  readonly key?: Evaluated;
  readonly value: Evaluated;
}

const ALWAYS = makeBool(true);
/** A round has a key, a value and scopes, which its result keeps alive. */
const STEPS_PER_ROUND = 4;

export function evaluateFor(loop: For, scope: Scope): Evaluated {
  const site = { expression: loop, scope };
  const collection = scope.evaluate(loop.collection);
  if (isError(collection)) return collection;
  if (collection.data.kind === "unknown")
    return openResult([yieldOf(anyRoundOf(collection), site)].filter(isDefined), [collection], site);
  if (!scope.budget.afford(countOf(collection) * STEPS_PER_ROUND)) return UNTRACED;
  const rounds = roundsOf(collection);
  if (!rounds || (rounds.length === 0 && hasBadCondition(site))) return ERROR;
  const yields: Yield[] = [];
  let marks = collection.marks;
  for (const round of rounds) {
    const added = yieldOf(round, site, (condition) => (marks |= condition.marks));
    if (added) yields.push(added);
    marks |= added?.key?.marks ?? 0;
  }
  if (yields.some(isFailed)) return ERROR;
  const result = yields.some(isOpen) ? openResult(yields, [], site) : knownResult(yields, site);
  return withMarks(withOrigin(result, { kind: "derived", site, from: [collection] }), marks);
}

export function scopeOfRound({ key, value }: Round, { expression, scope }: Site<For>): Scope {
  return scope.with(expression.keyName, () => key).with(expression.valueName, () => value);
}

/** Terraform tries the condition once before the first round, even if there is none. */
function hasBadCondition(site: Site<For>): boolean {
  const { condition } = site.expression;
  const truth = condition && convert(scopeOfRound({ key: UNKNOWN, value: UNKNOWN }, site).evaluate(condition), BOOL);
  return truth?.data.kind === "error" || truth?.data.kind === "null";
}

/** Undefined for a round that the condition leaves out. */
function yieldOf(round: Round, site: Site<For>, tested?: (condition: Evaluated) => void): Yield | undefined {
  const loop = site.expression;
  const scope = scopeOfRound(round, site);
  const condition = loop.condition ? convert(scope.evaluate(loop.condition), BOOL) : ALWAYS;
  tested?.(condition);
  if (condition.data.kind === "bool" && !condition.data.value) return undefined;
  return { condition, key: loop.key && convert(scope.evaluate(loop.key), STRING), value: scope.evaluate(loop.value) };
}

function isFailed({ condition, key, value }: Yield): boolean {
  if (condition.data.kind !== "bool") return condition.data.kind !== "unknown";
  return isError(value) || (key !== undefined && (isError(key) || key.data.kind === "null"));
}

function isOpen({ condition, key }: Yield): boolean {
  return condition.data.kind === "unknown" || key?.data.kind === "unknown";
}

function knownResult(yields: readonly Yield[], site: Site<For>): Evaluated {
  const { form, groups } = site.expression;
  const values = yields.map(({ value }) => value);
  if (form !== "object") return form === "tuple" ? makeTuple(values) : joined(values, site);
  const byKey = new Map<string, Evaluated[]>();
  for (const { key, value } of yields) addTo(byKey, key?.data.kind === "string" ? key.data.value : "", value);
  if (!groups && byKey.size < yields.length) return ERROR;
  return makeObject(new Map([...byKey].map(([key, all]) => [key, groups ? makeTuple(all) : (all[0] ?? ERROR)])));
}

function openResult(yields: readonly Yield[], collection: readonly Evaluated[], site: Site<For>): Evaluated {
  const from = yields.map(({ value }) => value).filter((value) => !isError(value));
  const deciders = yields.flatMap(({ condition, key }) => [condition, key].filter(isDefined));
  const origin = { site, from, by: [...collection, ...deciders.filter((one) => one !== ALWAYS)], isPartial: true };
  const { form, groups } = site.expression;
  if (form === "template") return unknownFrom(origin);
  const member = undecided(from);
  return manyLike(groups ? manyLike(member, origin) : member, origin);
}
