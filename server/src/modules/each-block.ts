// A question about every block of a root module, as one query for each file and one for each block.
import { concatenated } from "../base/collections";
import { gather, gatherFrom, itemByItem } from "../base/gather";
import { type Equality, onceFor, onceOn, oncePer } from "../base/query";
import type { Config } from "./config";
import { type BlockInstance, blocksOf, type ModuleInstance } from "./instances";

export function gatherFromBlocks<Item>(
  code: Config,
  ask: (block: BlockInstance) => readonly Item[],
  isSame?: Equality<Item>,
): () => readonly Item[] {
  const queryOf = oncePer((blocks: readonly BlockInstance[]) => gatherFrom(blocks, ask, isSame));
  return gather(
    () => blocksByFile(code),
    (blocks) => queryOf(blocks)(),
    isSame,
  );
}

/** Without keys. They are the same objects for as long as the file stays as it is. */
export function blocksInFile(module: ModuleInstance, path: string): readonly BlockInstance[] {
  return filesOf(module)(path);
}

export const blocksByFile = onceOn(
  (code: Config) =>
    concatenated(code.modules().map((use) => use.module.files.map(({ path }) => blocksInFile(use, path)))),
  itemByItem<readonly BlockInstance[]>(),
);

const filesOf = onceOn((use: ModuleInstance) => onceFor((path: string) => blocksOf(use, use.module.declaredIn(path))));
