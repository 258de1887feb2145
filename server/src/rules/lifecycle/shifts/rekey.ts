// The fix for a shift: `for_each` in place of `count`, and a move from each old index to its object's key.
import { posix } from "node:path";
import { modulePrefix } from "../../../base/address";
import { isDefined } from "../../../base/collections";
import { fileName, type NameText } from "../../../base/names";
import { once } from "../../../base/query";
import { counted, listOf, type Text, text } from "../../../base/text";
import type { PlannedChanges } from "../../../diff/planned-changes";
import { valueIn } from "../../../eval/evaluate";
import { expand } from "../../../eval/instances";
import type { BuiltFix, Fix, Withheld } from "../../../fixes/fix";
import { type CountedList, countedListOf, keysOf } from "../../../fixes/for-each/counted-list";
import { objectionToSwitch } from "../../../fixes/for-each/kept-values";
import { toForEach } from "../../../fixes/for-each/rewrite";
import { knowsMovedBlocks, type Move, writeMoves } from "../../../fixes/moved";
import { restsOnVariable } from "../../../fixes/variable-keys";
import type { Config } from "../../../modules/config";
import { type BlockInstance, hasKeys, type ModuleInstance } from "../../../modules/instances";
import type { Declaration } from "../../../modules/module";
import { type Endpoint, formatEndpoint } from "../../../modules/moved";
import { agrees } from "../../../value/agree";
import { asString, valueAt } from "../../../value/value";
import { isInPlace, type Shift } from "./detect";

export function rekey(block: BlockInstance, shifts: readonly Shift[], changes: PlannedChanges): Fix {
  return { kind: "moved", build: once(() => build(block, shifts, changes)) };
}

function build(
  block: BlockInstance,
  shifts: readonly Shift[],
  { code, plan }: PlannedChanges,
): BuiltFix | Withheld | undefined {
  if (!knowsMovedBlocks(plan) || !block.module.isOwned) return undefined;
  if (plan.status !== "complete") {
    return { withheld: text`An instance that this plan leaves out may have shifted too, so make a full plan.` };
  }
  const list = countedListOf(block);
  const rewrite = list && toForEach(block.module.module, list);
  if (!list || !rewrite) {
    return { withheld: text`Not every use of this list and block can be turned to ${"for_each"}, so do that by hand.` };
  }
  const stateful = rewrite.blocks.filter((declaration) => declaration.block.type.text !== "data");
  const uses = usesOf(block.module);
  const moves = uses.map((module) => module && movesIn(module, list, stateful, shifts));
  const written = moves.every(isDefined) ? writeMoves(code, moves.flat()) : undefined;
  if (!written) {
    return {
      withheld: text`The code and the plan don't give each instance a key, so plan again, or write the moves by hand.`,
    };
  }
  const objection = objectionToSwitch(code, list, rewrite, uses.filter(isDefined));
  if (objection) return objection;
  const test = testReading(rewrite.blocks, code);
  const names = listOf(rewrite.blocks.map(({ name }) => name));
  return {
    title: text`Turn ${names} to ${"for_each"}, and move ${counted(moves.flat().length, "instance")} by key`,
    preference: "preferred",
    edits: [...rewrite.edits, ...written],
    // After the apply, the old indexes hold other objects.
    needs: "pending plan",
    isSpecific: true,
    variesBy: variationIn(block, moves.flat().filter(isDefined)),
    caution: test === undefined ? undefined : text`${test} reads these instances, so change its indexes to keys too.`,
  };
}

function variationIn({ module }: BlockInstance, moves: readonly Move[]): Text | undefined {
  if (module.call) return text`each other caller of this module needs moves of its own`;
  return restsOnVariable(module.config, moves) ? text`a variable of the root module gives the list` : undefined;
}

/** The rewrite leaves test files alone, and those may pick an instance by its index. */
function testReading(blocks: readonly Declaration[], { files, folder }: Config): NameText | undefined {
  const tests = [".", "tests"].flatMap((place) =>
    files
      .list(posix.join(folder, place))
      .flatMap((name) => (/\.(tf|tofu)test\./.test(name) ? fileName(folder, posix.join(folder, place, name)) : [])),
  );
  return tests.find((test) => blocks.some(({ name }) => files.read(posix.join(folder, test))?.includes(name)));
}

/** Every instance of the module, through any call. Undefined stands for those that the code doesn't decide. */
function usesOf({ config, module, call }: ModuleInstance): (ModuleInstance | undefined)[] {
  if (!call) return [config.root];
  return config
    .callersOf(module)
    .flatMap((block) => expand(block).map((instance) => config.calledBy(instance)))
    .map((use) => (use?.call && hasKeys(use.call) ? use : undefined));
}

function movesIn(
  module: ModuleInstance,
  list: CountedList,
  blocks: readonly Declaration[],
  shifts: readonly Shift[],
): Move[] | undefined {
  const calls: Endpoint = module.path.map(({ name, key }) => ({ name: `module.${name}`, key }));
  const names = new Set(blocks.map(({ name }) => modulePrefix(module.path) + name));
  const own = shifts.filter((shift) => names.has(formatEndpoint(shift.counted)));
  const keys = keysOf(list, module);
  const targets = keys && own.every((shift) => fits(shift, keys)) ? targetsOf(own, keys) : undefined;
  return (
    targets &&
    blocks.flatMap(({ name }) =>
      targets.map(([index, key]) => ({ from: [...calls, { name, key: index }], to: [...calls, { name, key }] })),
    )
  );
}

/** Whether the list in the code is still the one that the plan was made with. */
function fits({ instances, hops, path }: Shift, keys: readonly string[]): boolean {
  const isInRange = instances.every(
    ({ resource, index }) => index < keys.length !== (resource.change.action === "delete"),
  );
  return (
    isInRange &&
    hops.every(({ to: { resource, index } }) => {
      const planned = valueAt(resource.change.planned, path);
      const holdsKey = asString(planned)?.includes(keys[index] ?? "") === true;
      return holdsKey || (resource.block !== undefined && agrees(valueIn(resource.block, path), planned));
    })
  );
}

/** The key for each old index whose object stays. Undefined if the shifts contradict each other. */
function targetsOf(shifts: readonly Shift[], keys: readonly string[]): [number, string][] | undefined {
  const hops = shifts.flatMap((shift) => shift.hops);
  const moved = new Map(hops.map(({ from, to }) => [from.index, to.index]));
  const filled = new Set(moved.values());
  if (filled.size < moved.size || hops.some(({ from, to }) => moved.get(from.index) !== to.index)) return undefined;
  const added = new Set(
    shifts.flatMap(({ instances }) => instances.filter((it) => !isInPlace(it)).map((it) => it.index)),
  );
  for (const index of keys.keys())
    if (!moved.has(index) && !filled.has(index) && !added.has(index)) moved.set(index, index);
  return [...moved].sort(([a], [b]) => a - b).map(([from, to]) => [from, keys[to] ?? ""]);
}
