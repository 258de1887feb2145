// Resources and data sources, as other code reads them. Their attributes come from the plan.
import { once, onceFor } from "../base/query";
import { addressOf, type BlockInstance, nameOf } from "../modules/instances";
import { ANY_MEMBER, type Evaluated, makeUnknown, type Selector, UNKNOWN } from "./evaluated";
import { input } from "./members";
import { fromValue } from "./plain";

export function resourceValue(block: BlockInstance): Evaluated {
  const planned = once(() => {
    const address = addressOf(block);
    return address && block.module.config.inputs?.attributesOf?.(address);
  });
  const attributeAt = (name: Selector): Evaluated => {
    const all = planned();
    const attribute = all?.kind === "object" && name !== ANY_MEMBER ? all.entries.get(String(name)) : undefined;
    return attribute ? fromValue(attribute) : UNKNOWN;
  };
  return input(makeUnknown({ part: onceFor(attributeAt), isObject: true }), nameOf(block), block);
}
