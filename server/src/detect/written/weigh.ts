// Puts together what all places say about each literal.
import { addTo } from "../../base/collections";
import { lastName } from "../../base/path";
import type { Schema } from "../../facts/schema";
import type { Config } from "../../modules/config";
import { keywordOf } from "../../modules/instances";
import type { Expression } from "../../syntax/syntax";
import { classify } from "../classify";
import { namesSetting } from "../places/plain-settings";
import type { Clue } from "./literal-search";
import type { LiteralSecret } from "./literals";
import { isStoredValue, labelsOfStored } from "./sinks";
import { isLoginToAnyServer, isStandInLogin, type Taker } from "./stand-ins";
import { isDescribedAsPointer, Uses } from "./uses";

/**
 * `own` are from where the literals stand, and `downstream` from where they go. A secret that only its name gave away
 * is faint if the code shows that it names something, or waits to be filled in.
 */
export function weighed(
  own: readonly Clue[],
  downstream: readonly Clue[],
  code: Config,
  schema: Schema,
): LiteralSecret[] {
  const found = new Map<Expression, readonly LiteralSecret[]>();
  const proved = new Set<Expression>();
  const takers = new Map<Expression, Taker[]>();
  for (const { expression, isProved, secrets, taker } of [...own, ...downstream]) {
    const earlier = found.get(expression);
    if (taker) addTo(takers, expression, taker);
    else if (earlier) continue;
    if (isProved) proved.add(expression);
    if (secrets.length > 0 && !earlier?.some(({ credential }) => credential.strength !== "faint"))
      found.set(expression, secrets);
  }
  const uses = new Uses(code, schema);
  return [...found].flatMap(([expression, secrets]) =>
    secrets.map((secret): LiteralSecret => {
      const goesTo = takers.get(expression) ?? [];
      const isFaint =
        (!proved.has(expression) && isPointer(secret, uses)) || isStandIn(secret, goesTo) || isStoredSetting(secret);
      const credential = isFaint ? { ...secret.credential, strength: "faint" as const } : secret.credential;
      return { ...secret, credential, isLogin: isLogin(secret, goesTo) };
    }),
  );
}

function isStandIn({ holder, valuePosition, isEmbedded }: LiteralSecret, takers: readonly Taker[]): boolean {
  return valuePosition !== undefined && !isEmbedded && isStandInLogin(holder, valuePosition, takers);
}

function isLogin({ holder, valuePosition }: LiteralSecret, takers: readonly Taker[]): boolean {
  const own = holder.block ? [{ block: holder.block, path: valuePosition?.path ?? [], valuePosition }] : [];
  return [...own, ...takers].some(isLoginToAnyServer);
}

function isPointer({ holder: { item, block }, valuePosition }: LiteralSecret, uses: Uses): boolean {
  if (valuePosition?.expression.kind !== "string") return false;
  const keyword = block && keywordOf(block);
  if (keyword && !["variable", "locals", "module"].includes(keyword)) return false;
  const variable =
    keyword === "variable" && item?.kind === "block" && valuePosition.path.length === 1 ? item : undefined;
  if (variable && isDescribedAsPointer(variable) && classify(valuePosition.expression.value) !== "random") return true;
  return uses.areAllPointers(variable?.labels[0]?.text ?? lastName(valuePosition.path));
}

/** Plain words that a store holds under a name such as `master_username`. */
function isStoredSetting({ holder: { block }, valuePosition, isEmbedded }: LiteralSecret): boolean {
  if (!block || isEmbedded || valuePosition?.expression.kind !== "string") return false;
  const { path, expression } = valuePosition;
  const isStored = keywordOf(block) === "resource" && path.length === 1 && isStoredValue(path);
  return isStored && classify(expression.value) === "words" && labelsOfStored(block).some(namesSetting);
}
