// Compares what a plan asks for with what an API or the state holds, leaving out what the provider fills in.
import { groupBy } from "../base/collections";
import { dottedNames, type Path } from "../base/path";
import { isEmpty, isSame, isZero, stepsOfEither } from "./compare";
import { reveal } from "./secret";
import { asString, partOf, partsOf, type Value } from "./value";

/** Says whether an unknown value, at this path in the planned one, is the provider's to fill in. */
export type IsComputed = (path: Path) => boolean;

/** True when `actual` already is all that `planned` asks for. */
export function fits(actual: Value, planned: Value, isComputed: IsComputed, path: Path = []): boolean {
  const have = reveal(actual);
  const want = reveal(planned);
  if (want.kind === "unknown") return isComputed(path);
  if (isEmpty(want)) return want.kind === "null" && path.length > 0 ? isZero(have) : isEmpty(have);
  if (want.kind !== have.kind || (want.kind !== "list" && want.kind !== "object")) return isSame(have, want);
  if (want.kind === "list" && partsOf(have).length !== want.items.length) return false;
  return stepsOfEither(have, want).every((step) =>
    fits(partOf(have, step), partOf(want, step), isComputed, [...path, step]),
  );
}

/** For each item of `actual`, the index of the planned item that it fits, each used once; or -1 if there is none. */
export function pairItems(actual: Value, planned: Value, isComputed: IsComputed): number[] {
  const itemsOf = (list: Value): Value[] => partsOf(reveal(list)).map(([, item]) => item);
  const wanted = itemsOf(planned);
  const unknown = new Set(wanted.flatMap((item) => unknownNames(item, [])));
  // Reversed, so that `pop` pairs equal items in their order.
  const candidates = groupBy([...wanted.entries()].reverse(), ([, item]) => fingerprint(item, [], unknown));
  return itemsOf(actual).map((item) => {
    const [index, candidate] = candidates.get(fingerprint(item, [], unknown))?.pop() ?? [-1];
    return candidate && fits(item, candidate, isComputed, [index]) ? index : -1;
  });
}

/** The pairing, if both are lists of the same items in any order. */
export function permutationOf(actual: Value, planned: Value, isComputed: IsComputed): number[] | undefined {
  const have = reveal(actual);
  const want = reveal(planned);
  if (have.kind !== "list" || want.kind !== "list" || have.items.length !== want.items.length) return undefined;
  const order = pairItems(have, want, isComputed);
  return order.includes(-1) ? undefined : order;
}

export function isIdentity(order: readonly number[]): boolean {
  return order.every((index, position) => index === position);
}

function unknownNames(value: Value, path: Path): string[] {
  const open = reveal(value);
  if (open.kind === "unknown") return [dottedNames(path)];
  return partsOf(open).flatMap(([step, part]) => unknownNames(part, [...path, step]));
}

/** Equal for items that may fit, so that pairing takes linear time. */
function fingerprint(value: Value, path: Path, skipped: ReadonlySet<string>): string {
  const open = reveal(value);
  if (isZero(open) || (skipped.size > 0 && skipped.has(dottedNames(path)))) return "";
  if (open.kind === "hidden") return `#${open.id ?? ""}`;
  const parts = partsOf(open).map(([step, part]) => [step, fingerprint(part, [...path, step], skipped)] as const);
  const filled = parts.filter(([, part]) => part !== "").map(([step, part]) => `${step}=${part}`);
  return asString(open) ?? `(${filled.sort().join()})`;
}
