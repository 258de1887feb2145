import { blockAddress, keysOf } from "../base/address";
import { getOrCreate, groupBy } from "../base/collections";
import type { Path } from "../base/path";
import { oncePer } from "../base/query";
import type { Config } from "../modules/config";
import { addressOf, type BlockInstance, blocksOf } from "../modules/instances";
import { mentionsIn } from "../modules/mentions";
import type { SourceFile } from "../syntax/syntax";
import { evaluate } from "./evaluate";
import { expand } from "./instances";
import { sourcesOf } from "./sources";

/** A resource that names another. */
export interface Dependent {
  readonly block: BlockInstance;
  readonly position: Path;
  /** The attribute that it reads. */
  readonly path: Path;
  readonly isSure: boolean;
}

interface Link extends Dependent {
  readonly target: BlockInstance;
}

/** For each resource type that was asked about, its links by the address of their target's block. */
const indexOf = oncePer<Config, Map<string, Map<string, Link[]>>>(() => new Map());

export const resourceTypesOf = oncePer((code: Config): readonly string[] => {
  const types = new Set<string>();
  for (const { module } of code.modules()) {
    for (const file of module.files) for (const type of typesIn(file)) types.add(type);
  }
  return [...types];
});

/** The instances of one resource type in the whole tree. One whose keys the code doesn't decide comes without a key. */
export function resourcesOfType(code: Config, type: string): BlockInstance[] {
  const blocks = code.modules().flatMap((module) => blocksOf(module, module.module.resources().get(type) ?? []));
  return blocks.flatMap((block) => expand(block));
}

/** The resources of the chosen types that refer to this instance, or may: anywhere, or in the argument at `path`. */
export function dependentsOf(target: BlockInstance, isChosen: (type: string) => boolean, path: Path = []): Dependent[] {
  if (!isMentioned(target)) return [];
  const code = target.module.config;
  return resourceTypesOf(code)
    .filter(isChosen)
    .flatMap((type) => {
      const links = getOrCreate(indexOf(code), [type, ...path].join(), () =>
        groupBy(
          resourcesOfType(code, type).flatMap((block) => linksOf(block, path)),
          (link) => keyOf(link.target),
        ),
      );
      return (links.get(keyOf(target)) ?? []).filter((link) => mayBeOne(link.target, target));
    });
}

/** False when no code in its module names the block. Far cheaper than finding out who does. */
export function isMentioned({ declaration, module }: BlockInstance): boolean {
  const name = declaration.block.labels[1]?.text ?? "";
  return module.module.files.some((file) => mentionsIn(file).has(name));
}

/** Kept by file, so that a keystroke doesn't go through every block of a large module. */
const typesIn = oncePer((file: SourceFile): string[] => {
  const resources = file.body.blocks.filter(({ type }) => type.text === "resource");
  return [...new Set(resources.map(({ labels }) => labels[0]?.text ?? ""))];
});

function linksOf(block: BlockInstance, path: Path): Link[] {
  return sourcesOf(evaluate(block, path)).flatMap((source) =>
    source.kind === "block"
      ? [
          {
            block,
            target: source.block,
            position: [...path, ...source.position],
            path: source.path,
            isSure: source.isSure,
          },
        ]
      : [],
  );
}

function keyOf(block: BlockInstance): string {
  const address = addressOf(block);
  return address ? blockAddress(address) : "";
}

function mayBeOne(one: BlockInstance, other: BlockInstance): boolean {
  const [own = [], others = []] = [one, other].map(({ module, key }) => keysOf({ module: module.path, key }));
  return own.every((key, index) => key === undefined || others[index] === undefined || key === others[index]);
}
