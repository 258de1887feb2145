import { blockAddress } from "../base/address";
import { getOrCreate, groupBy } from "../base/collections";
import type { Path } from "../base/path";
import type { Config } from "./config";
import { addressOf } from "./instances";
import { sourcesOf } from "./sources";
import type { BlockInstance } from "./term";

/** A resource that names another, and the argument in which it does. */
export interface Referrer {
  readonly block: BlockInstance;
  readonly position: Path;
  readonly isSure: boolean;
}

interface Link extends Referrer {
  readonly target: BlockInstance;
}

interface Index {
  readonly byType: ReadonlyMap<string | undefined, BlockInstance[]>;
  /** For each type that was asked about, its links by the address of their target's block. */
  readonly links: Map<string, Map<string, Link[]>>;
}

const indexes = new WeakMap<Config, Index>();

function indexOf(code: Config): Index {
  const index = indexes.get(code) ?? {
    byType: groupBy(code.blocks(), ({ declaration: { block } }) =>
      block.type.text === "resource" ? block.labels[0]?.text : undefined,
    ),
    links: new Map(),
  };
  indexes.set(code, index);
  return index;
}

/** The instances of one resource type in the whole tree. One whose keys the code doesn't decide comes without a key. */
export function resourcesOfType(code: Config, type: string): BlockInstance[] {
  return (indexOf(code).byType.get(type) ?? []).flatMap((block) => code.expand(block));
}

/** The resources of the chosen types that refer to this instance, or may. */
export function referrersOf(target: BlockInstance, isChosen: (type: string) => boolean): Referrer[] {
  const code = target.scope.module.config;
  const { byType, links } = indexOf(code);
  const types = [...byType.keys()].filter((type) => type !== undefined && isChosen(type)) as string[];
  return types.flatMap((type) => {
    const byTarget = getOrCreate(links, type, () =>
      groupBy(resourcesOfType(code, type).flatMap(linksOf), (link) => keyOf(link.target)),
    );
    return (byTarget.get(keyOf(target)) ?? []).filter((link) => mayBeOne(link.target, target));
  });
}

function linksOf(block: BlockInstance): Link[] {
  return sourcesOf(block).flatMap((source) =>
    source.kind === "block" ? [{ block, target: source.block, position: source.position, isSure: source.isSure }] : [],
  );
}

function keyOf(block: BlockInstance): string {
  const address = addressOf(block);
  return address ? blockAddress(address) : "";
}

function mayBeOne(one: BlockInstance, other: BlockInstance): boolean {
  const keysOf = ({ scope, key }: BlockInstance): unknown[] => [...scope.module.path.map((step) => step.key), key];
  const others = keysOf(other);
  return keysOf(one).every((key, index) => key === undefined || others[index] === undefined || key === others[index]);
}
