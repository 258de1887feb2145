// Tries the switch to `for_each`: each instance must keep its values under its new key, and each reader its value.
import { type Address, formatAddress, parseAddress } from "../../base/address";
import { oncePer } from "../../base/query";
import { text } from "../../base/text";
import { instancesOf } from "../../eval/instances";
import type { Config } from "../../modules/config";
import { type BlockInstance, blocksOf, type ModuleInstance, nameOf } from "../../modules/instances";
import type { Value } from "../../value/value";
import type { Withheld } from "../fix";
import { edited } from "../trial/edited";
import { unsearchedIn } from "../trial/objections";
import { tryEdits } from "../trial/trial";
import { type CountedList, keysOf } from "./counted-list";
import type { Rewrite } from "./rewrite";

/** `uses` are all instances of the list's module. Undefined if nothing changes. */
export function objectionToSwitch(
  code: Config,
  list: CountedList,
  { blocks, edits }: Rewrite,
  uses: readonly ModuleInstance[],
): Withheld | undefined {
  const keysIn = oncePer((module: ModuleInstance) => keysOf(list, module));
  const keyOf = ({ declaration, module, key }: BlockInstance): BlockInstance["key"] =>
    typeof key === "number" && blocks.includes(declaration) ? keysIn(module)?.[key] : key;
  const altered = uses.flatMap((module) => blocksOf(module, blocks));
  const instances = altered.flatMap(({ declaration, module }) => instancesOf(declaration, module) ?? []);
  const oldNames = new Map<string, string>(instances.map((one) => [nameOf({ ...one, key: keyOf(one) }), nameOf(one)]));
  const formerName = (name: string): string => withPrefixFrom(oldNames, name);
  const attributesOf = (address: Address): Value | undefined =>
    code.inputs?.attributesOf?.(parseAddress(formerName(formatAddress(address))) ?? address);

  const after = edited(code, edits, { attributesOf });
  const { alterations, unsearched } = tryEdits(code, edits, { after, altered, rekeying: { keyOf, formerName } });
  if (unsearched !== undefined) return unsearchedIn(code, unsearched);
  const [first] = alterations;
  return (
    first && { withheld: text`${nameOf(first.block)} may get another value with ${"for_each"}, so switch by hand.` }
  );
}

/** What lies in a module instance has that instance's name before its own. */
function withPrefixFrom(prefixes: ReadonlyMap<string, string>, name: string): string {
  for (let end = name.indexOf("]"); end !== -1; end = name.indexOf("]", end + 1)) {
    const prefix = prefixes.get(name.slice(0, end + 1));
    if (prefix !== undefined) return prefix + name.slice(end + 1);
  }
  return name;
}
