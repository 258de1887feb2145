// Compares the instances that a plan has with those that the code declares.
import { type Address, blockAddress, formatAddress, parseAddress, withoutKeys } from "../../base/address";
import { getOrCreate } from "../../base/collections";
import { once, onceOn, oncePer } from "../../base/query";
import { text } from "../../base/text";
import { instancesOf } from "../../eval/instances";
import type { Config } from "../../modules/config";
import { LOCK_FILE } from "../../modules/files";
import { type BlockInstance, blocksOf, isRepeated, nameOf } from "../../modules/instances";
import { argumentOf, type Declaration } from "../../modules/module";
import { movedTo } from "../../modules/moved";
import type { Plan } from "../../plan/model";
import { isAlwaysMade } from "../unplanned";
import { type Comparison, type Differences, LONG_AFTER_MS, SAME_MOMENT_MS, type Staleness } from "./comparison";
import { undeclaredBlock, unknownBlock } from "./configuration";

/** The reasons for which an object goes because the code no longer gives its address. */
const UNDECLARED = /^delete_because_(?:no_resource_config|count_index|each_key|wrong_repetition)$/;

export function* addressDifferences(comparison: Comparison): Differences {
  const { plan, code } = comparison;
  const declares = declaredKeys(comparison);
  const moved = (address: Address): boolean => movedTo(code, address) !== undefined;
  const undeclared = (address: Address | undefined): Staleness | undefined => {
    if (address?.mode !== "managed") return undefined;
    const block = code.find(address);
    if (!block) return lostBlock(address, comparison);
    if (declares(block) !== false) return undefined;
    const isOnlyFixed = moved(address) || comparison.isRekeyed(block.module) || isRekeyed(address, block);
    return { why: undeclaredBlock(formatAddress(address)), isOnlyFixed };
  };
  for (const address of keptBy(plan)) yield undeclared(address);
  // An object that has left the code is refreshed too. If it turns out to be gone, the text says no more of it.
  const isUnproved = once(() => !comparison.isAnyEdited());
  for (const address of onlyRefreshedBy(plan)) {
    const difference = undeclared(parseAddress(address));
    yield difference && { ...difference, isUnproved: isUnproved() };
  }
  for (const { address, action, reason = "" } of plan.changes) {
    const block = action === "delete" && UNDECLARED.test(reason) ? code.find(address) : undefined;
    if (!block || declares(block) !== true) continue;
    const why = text`the plan destroys ${formatAddress(address)} for lack of code, but the code declares it`;
    yield { why, isOnlyFixed: false };
  }
  yield* unknownBlocks(comparison);
}

/** The objects that the plan's code had. With `configuration`, only their keys can still be news. */
function* keptBy({ changes, unchanged = [], configuration }: Plan): Iterable<Address | undefined> {
  for (const { address, action, deposed } of changes) {
    if (!["delete", "forget"].includes(action) && !deposed) yield address;
  }
  for (const address of unchanged) if (!configuration || address.endsWith("]")) yield parseAddress(address);
}

/** A refresh-only plan visits what the state holds, whatever the code says. */
function onlyRefreshedBy({ changes, visited = [], refreshed, status }: Plan): string[] {
  if (status !== "complete" || refreshed || visited.length === 0) return [];
  const changed = new Set<string>(
    changes.flatMap(({ address, movedFrom = address }) => [address, movedFrom].map(formatAddress)),
  );
  return visited.filter((address) => !changed.has(address));
}

/** Whether the code makes an instance with the block's key. Undefined where it doesn't decide that. */
function declaredKeys(comparison: Comparison): (block: BlockInstance) => boolean | undefined {
  const keys = new Map<Declaration, Set<unknown> | undefined>();
  return (block) => {
    if (!comparison.isKnown(block.module)) return undefined;
    const declared = getOrCreate(keys, block.declaration, () => {
      const { declaration, module } = comparison.isolation.withoutInputs(block);
      const instances = instancesOf(declaration, module);
      return instances && new Set(instances.map(({ key }) => key));
    });
    // Text leaves the key out where a diff is pasted without its comment, and 0.11 where `count` is 1.
    return block.key === undefined && isRepeated(block.declaration) ? undefined : declared?.has(block.key);
  };
}

function isRekeyed({ key }: Address, { declaration }: BlockInstance): boolean {
  return typeof key === "number" && argumentOf(declaration.sections, "for_each") !== undefined;
}

/** Code that is pasted beside a plan often has blocks left out. Terraform has never run in such a folder. */
function lostBlock(address: Address, comparison: Comparison): Staleness | undefined {
  const { plan, code } = comparison;
  if (plan.configuration || plan.status !== "complete" || comparison.mayLackBlocks) return undefined;
  if (!hasRunIn(code) && !comparison.isCodeNewer()) return undefined;
  const depth = address.module.findIndex((_, index) => !code.callAt(address.module.slice(0, index + 1)));
  const module = code.moduleAt(depth === -1 ? address.module : address.module.slice(0, depth));
  if (!module || !comparison.isKnown(module)) return undefined;
  return { why: undeclaredBlock(blockAddress(address)), isOnlyFixed: false };
}

const hasRunIn = onceOn(({ files, folder }: Config): boolean =>
  files.list(folder).some((name) => name === LOCK_FILE || name.endsWith(".tfstate")),
);

function* unknownBlocks(comparison: Comparison): Differences {
  const { plan } = comparison;
  // Such a plan would block every commit, even the one that mends it. One that failed can't be applied.
  const destroys = plan.changes.some(({ action }) => action === "delete" || action === "replace");
  if ((plan.status === "errored" || (plan.status === "partial" && !destroys)) && comparison.isAnyEdited()) {
    yield { why: text`the code was edited after it was made`, isOnlyFixed: false };
  }
  if (plan.configuration) return;
  // Text lists no unchanged resource, and JSON without its `configuration` may have been trimmed.
  const margin = plan.unchanged ? SAME_MOMENT_MS : LONG_AFTER_MS;
  for (const module of comparison.modules()) {
    for (const block of blocksOf(module, module.module.all("resource"))) {
      const isNewer = comparison.lag(block.declaration.file.path) > margin;
      if (!isNewer || mentionedBy(plan).has(nameOf(block)) || !isAlwaysMade(block)) continue;
      yield { why: text`${unknownBlock(nameOf(block))}, in a file that is newer than the plan`, isOnlyFixed: false };
    }
  }
}

const mentionedBy = oncePer(({ changes, refreshed = [], unchanged = [], visited = [] }: Plan): ReadonlySet<string> => {
  const changed = [...changes, ...refreshed].map(({ address }) => blockAddress(address));
  return new Set([...changed, ...[...unchanged, ...visited].map(withoutKeys)]);
});
