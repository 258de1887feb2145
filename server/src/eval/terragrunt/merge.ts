// How an `include` block's `merge_strategy` joins two sets of inputs.
import { attributeOf } from "../../syntax/query";
import type { Block } from "../../syntax/syntax";
import { type Evaluated, makeObject, makeTuple, withData, withOrigin } from "../evaluated";
import { entriesOf, itemsOf, select, unknownFrom } from "../members";
import { overlaid } from "../overlay";
import type { Scope, Site } from "../scope";

/** Each is a map, an object, null or unknown. */
export function merged(
  included: Evaluated,
  own: Evaluated,
  { block, strategy }: { readonly block: Block; readonly strategy?: string },
  scope: Scope,
): Evaluated {
  if (strategy === "no_merge") return own;
  const expression = attributeOf(block.body, "merge_strategy")?.value;
  if (strategy === "shallow" || [included, own].some(({ data }) => data.kind === "null"))
    return overlaid([included, own]);
  return strategy === "deep" && expression
    ? deeplyMerged(included, own, { expression, scope })
    : unknownFrom({ from: [included, own] });
}

/** Maps are merged and lists are joined. Anything else is replaced, by a null too. */
function deeplyMerged(weaker: Evaluated, stronger: Evaluated, site: Site): Evaluated {
  const from = [weaker, stronger];
  if (!from.every(({ data }) => "size" in data)) return stronger;
  if (from.some(({ data }) => data.kind === "unknown")) return unknownFrom({ site, from });
  const [first, second] = from.map(itemsOf);
  if (first && second) return withOrigin(makeTuple([...first, ...second]), { kind: "derived", site, from });
  if (!("entries" in weaker.data && "entries" in stronger.data)) return stronger;

  const shallow = overlaid(from);
  const entries = new Map(entriesOf(shallow));
  for (const key of stronger.data.entries.keys()) {
    if (weaker.data.entries.has(key)) entries.set(key, deeplyMerged(select(weaker, key), select(stronger, key), site));
  }
  return withData(shallow, makeObject(entries));
}
