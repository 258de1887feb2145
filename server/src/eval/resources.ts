// Resources and data sources, as other code reads them. Their attributes come from the plan.
import { getOrCreate } from "../base/collections";
import { once } from "../base/query";
import { addressOf, type BlockInstance, nameOf } from "../modules/instances";
import { ANY_MEMBER, type Evaluated, makeUnknown, type Selector, UNKNOWN } from "./evaluated";
import { input } from "./members";
import { fromValue } from "./plain";

export function resourceValue(block: BlockInstance): Evaluated {
  let attributes: Map<Selector, Evaluated> | undefined;
  const planned = once(() => {
    const address = addressOf(block);
    return address && block.module.config.inputs?.attributesOf?.(address);
  });
  const attributeAt = (name: Selector): Evaluated => {
    const all = planned();
    const attribute = all?.kind === "object" && name !== ANY_MEMBER ? all.entries.get(String(name)) : undefined;
    return attribute ? fromValue(attribute) : UNKNOWN;
  };
  const part = (name: Selector): Evaluated =>
    getOrCreate((attributes ??= new Map<Selector, Evaluated>()), name, attributeAt);
  return input(makeUnknown({ part, isObject: true }), nameOf(block), block);
}
