// Tries an edit: makes it in memory, evaluates again, and lists all that a plan would show otherwise.
import { posix } from "node:path";
import { type Address, blockAddress, modulePrefix, withoutKeys } from "../../base/address";
import { groupBy } from "../../base/collections";
import type { Edit } from "../../base/edit";
import type { Path } from "../../base/path";
import { expand } from "../../eval/instances";
import type { Input } from "../../eval/origin";
import { READS_FILE } from "../../eval/read-files";
import { isMentioned } from "../../eval/referrers";
import { textOf } from "../../hcl/query";
import type { Config } from "../../modules/config";
import { isCodeFile, isVariablesFile } from "../../modules/files";
import { type BlockInstance, hasKeys, type ModuleInstance, nameOf } from "../../modules/instances";
import { declarationsAt } from "../../modules/mentions";
import { type Declaration, mentions } from "../../modules/module";
import { touches } from "../../secrets/flows/paths";
import type { Value } from "../../value/value";
import { Comparison, type Outcome } from "./comparison";
import { edited } from "./edited";

export interface Trial extends Outcome {
  /** The code with the edit. */
  readonly after: Config;
}

export interface Attribute {
  readonly block: BlockInstance;
  readonly path: Path;
}

/** Resources keep their planned values here, but for those in `altered`, to which `after` gives others. */
export function tryEdits(
  code: Config,
  edits: readonly Edit[],
  after = edited(code, edits),
  altered: readonly BlockInstance[] = [],
): Trial {
  const comparison = new Comparison(after);
  const files = new Set(edits.map(({ file }) => file));
  for (const module of code.modules()) {
    const suspects = [...files].flatMap((file) => touchedBy(file, module, after));
    for (const use of suspects.length > 0 ? usesOf(module) : [])
      for (const declaration of suspects) comparison.suspect(use, declaration);
  }
  for (const { module, declaration } of altered) comparison.suspectReaders(module, declaration.name);
  return { after, ...whole(comparison.finish(), code) };
}

/** What changes along with these attributes of resources, whichever values they get. */
export function readersOf(code: Config, attributes: readonly Attribute[]): Outcome {
  const byBlock = groupBy(attributes, ({ block }) => withoutKeys(nameOf(block)));
  const attributesOf = (address: Address): Value | undefined =>
    byBlock.has(blockAddress(address)) ? undefined : code.inputs?.attributesOf?.(address);
  const isAltered = ({ block, path }: Input): boolean =>
    block !== undefined &&
    (byBlock.get(withoutKeys(nameOf(block))) ?? []).some(
      (one) =>
        touches(one.path, path) && (!hasKeys(block) || !hasKeys(one.block) || nameOf(block) === nameOf(one.block)),
    );
  const read = attributes.filter(({ block }) => isMentioned(block));
  if (read.length === 0) return { alterations: [] };
  const before = edited(code, [], { attributesOf });
  const comparison = new Comparison(edited(code, [], { attributesOf }), isAltered);
  for (const [, [first]] of groupBy(read, ({ block }) => modulePrefix(block.module.path) + block.declaration.name)) {
    const module = first && before.moduleAt(first.block.module.path);
    if (module) comparison.suspectReaders(module, first.block.declaration.name);
  }
  return whole(comparison.finish(), code);
}

function whole(outcome: Outcome, code: Config): Outcome {
  return code.hasAllModules ? outcome : { ...outcome, unsearched: code.folder };
}

/** The blocks of a module that may give other values once this file is edited. */
function touchedBy(file: string, { module, path, config }: ModuleInstance, after: Config): readonly Declaration[] {
  if (!isCodeFile(posix.basename(file))) {
    const readers = module.files.some(({ text }) => READS_FILE.test(text)) ? module.declarations : [];
    const variables = path.length === 0 ? module.all("variable") : [];
    return isVariablesFile(file) ? variables : [...variables, ...readers.filter((one) => mentions(one, READS_FILE))];
  }
  const old = module.folder === posix.dirname(file) ? config.files.parse(file) : undefined;
  const fresh = old && after.files.parse(file);
  if (!old || !fresh) return [];
  const texts = new Set(fresh.body.blocks.map((block) => textOf(fresh, block)));
  const gone = old.body.blocks.filter((block) => !texts.has(textOf(old, block)));
  return declarationsAt(
    module,
    old,
    gone.map(({ body }) => body.start),
  );
}

/** With keys, where the code decides them. A call with no instance still stands for those of other environments. */
function usesOf(module: ModuleInstance): ModuleInstance[] {
  const calls = module.call ? expand(module.call) : [];
  return calls.length > 0 ? calls.flatMap((call) => module.config.calledBy(call) ?? []) : [module];
}
