// What changes along with attributes of resources, whichever values they get.
import { type Address, blockAddress, modulePrefix, withoutKeys } from "../../base/address";
import { groupBy } from "../../base/collections";
import type { Path } from "../../base/path";
import { oncePer } from "../../base/query";
import { touches } from "../../detect/flows/paths";
import { isMentioned } from "../../eval/dependents";
import type { Evaluated } from "../../eval/evaluated";
import type { Input } from "../../eval/origin";
import { mirroredAttribute } from "../../facts/attribute-roles";
import { originsWithin } from "../../facts/echoes";
import type { Config } from "../../modules/config";
import { type BlockInstance, hasKeys, nameOf, typeOf } from "../../modules/instances";
import { type Declaration, mentions } from "../../modules/module";
import type { Value } from "../../value/value";
import { Comparison, type Outcome } from "./comparison";
import { Counterparts } from "./counterparts";
import { Differ, isWholeModule } from "./differences";
import { edited } from "./edited";

export interface Attribute {
  readonly block: BlockInstance;
  readonly path: Path;
}

/** Only these parts of a block can read `self`. */
const READING_SELF = ["lifecycle", "provisioner", "connection"];
export const readsSelf = oncePer((block: Pick<Declaration, "sections">): boolean => mentions(block, /\bself\s*\./));

export function readersOf(code: Config, attributes: readonly Attribute[]): Outcome {
  const read = attributes.filter(({ block }) => isMentioned(block) || readsSelf(block.declaration));
  if (read.length === 0) return { alterations: [] };
  if (!code.hasAllModules) return { alterations: [], unsearched: code.folder };
  const byBlock = groupBy(read, ({ block }) => withoutKeys(nameOf(block)));
  const bySelf = groupBy(read, ({ block }) => `${modulePrefix(block.module.path)}self`);
  const isAltered = (value: Evaluated): boolean => {
    const { data, origin } = value;
    if (data.kind !== "unknown" || origin.kind !== "input") return false;
    const candidates = origin.block && byBlock.get(withoutKeys(nameOf(origin.block)));
    const [, self = "", name = ""] = /^(.*\bself)\.([^.]*)$/.exec(origin.name) ?? [];
    return (
      isWholeModule(value) ||
      (bySelf.get(self) ?? []).some((attribute) => shows(name === "" ? [] : [name], attribute)) ||
      (candidates ?? []).some((attribute) => mayRead(origin, attribute))
    );
  };
  // With no planned values, the attributes stay unknown, and so does all that is made of them.
  const attributesOf = (address: Address): Value | undefined =>
    byBlock.has(blockAddress(address)) ? undefined : code.inputs?.attributesOf?.(address);
  const before = edited(code, [], { attributesOf });
  const comparison = new Comparison(new Counterparts(before), new Differ({ isAltered }));
  const owners = new Map(read.map(({ block }) => [modulePrefix(block.module.path) + block.declaration.name, block]));
  for (const owner of owners.values()) {
    const module = before.moduleAt(owner.module.path);
    if (!module) continue;
    comparison.suspectReaders(module, owner.declaration.name);
    if (readsSelf(owner.declaration)) comparison.suspect(module, new Map([[owner.declaration, READING_SELF]]));
  }
  return comparison.finish();
}

function mayRead({ block: reached, path: wanted }: Input, attribute: Attribute): boolean {
  const { block } = attribute;
  const mayBeOne = !reached || !hasKeys(reached) || !hasKeys(block) || nameOf(reached) === nameOf(block);
  return mayBeOne && shows(wanted, attribute);
}

/** What stands at `wanted` is the attribute, or repeats it as `tags_all` repeats `tags`. */
function shows(wanted: Path, { block, path }: Attribute): boolean {
  const [name = "", ...inner] = wanted;
  const mirrored = mirroredAttribute(String(name));
  const origins = [...originsWithin(typeOf(block), wanted), ...(mirrored === undefined ? [] : [[mirrored, ...inner]])];
  return [wanted, ...origins].some((origin) => touches(path, origin));
}
