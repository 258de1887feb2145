// What the keys of a collection are worked out from. A key itself is plain text, with no origin.
import { walk } from "../syntax/query";
import type { For } from "../syntax/syntax";
import type { Evaluated } from "./evaluated";
import { scopeOfRound } from "./language/loops";
import { anyRoundOf, roundsOf } from "./language/rounds";
import { itemsOf } from "./members";
import { callBehind } from "./origin";
import type { Site } from "./scope";

/** The values that the code takes for keys, where it doesn't write them out. A set's keys are its members. */
export function computedKeysOf(collection: Evaluated, seen = new Set<object>()): Evaluated[] {
  const { data, origin } = collection;
  if (data.kind === "set") return itemsOf(collection) ?? [];
  if (seen.size === seen.add(origin).size) return [];
  const ofAll = (maps: readonly Evaluated[]): Evaluated[] => maps.flatMap((map) => computedKeysOf(map, seen));
  if (origin.kind === "undecided") return ofAll(origin.options);
  if (origin.kind === "literal" && origin.expression.kind === "object")
    return origin.expression.entries.flatMap(({ key }) => (key.kind === "string" ? [] : origin.scope.evaluate(key)));
  if (origin.kind !== "derived" || !origin.site) return [];
  if (callBehind(collection, "zipmap")) return origin.from.slice(0, 1);
  const { expression, scope } = origin.site;
  if (expression.kind !== "for") return ofAll(origin.from);
  const looped = scope.evaluate(expression.collection);
  return [...keysOfLoop(looped, { expression, scope }), ...(keepsKeys(expression) ? ofAll([looped]) : [])];
}

function keysOfLoop(looped: Evaluated, site: Site<For>): Evaluated[] {
  const { key } = site.expression;
  return key ? (roundsOf(looped) ?? [anyRoundOf(looped)]).map((round) => scopeOfRound(round, site).evaluate(key)) : [];
}

function keepsKeys({ key, keyName }: For): boolean {
  return key !== undefined && walk(key).some((one) => one.kind === "variable" && one.name === keyName);
}
