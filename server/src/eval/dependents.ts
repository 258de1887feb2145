import { blockAddress, keysOf } from "../base/address";
import { getOrCreate, groupBy } from "../base/collections";
import { gather, itemByItem } from "../base/gather";
import type { Path } from "../base/path";
import { once, onceFor, onceOn, oncePer, partsOfQuery, Query } from "../base/query";
import type { Config } from "../modules/config";
import { addressOf, type BlockInstance, keylessOf } from "../modules/instances";
import { mentionsIn } from "../modules/mentions";
import type { Module } from "../modules/module";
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

/** By resource type and path, the links to each block's address. */
const linksIn = onceOn<Config, Map<string, (target: string) => readonly Link[]>>(() => new Map());

export function resourceTypesOf(code: Config): readonly string[] {
  return typesOfTree(code)();
}

const typesOfTree = onceOn((code: Config) => {
  const written = gather(code.sourceFiles, typesIn);
  return once(() => [...new Set(written())], itemByItem<string>());
});

const instancesIn = onceOn((code: Config) =>
  onceFor((type: string) =>
    gather(
      () =>
        code.modules().flatMap((use) => use.module.resources(type).map((declaration) => keylessOf(declaration, use))),
      expand,
    ),
  ),
);

/** The instances of one resource type in the whole tree. One whose keys the code doesn't decide comes without a key. */
export function resourcesOfType(code: Config, type: string): readonly BlockInstance[] {
  return instancesIn(code)(type)();
}

/** The resources of the chosen types that refer to this instance, or may: anywhere, or in the argument at `path`. */
export function dependentsOf(target: BlockInstance, isChosen: (type: string) => boolean, path: Path = []): Dependent[] {
  if (!isMentioned(target)) return [];
  const code = target.module.config;
  return resourceTypesOf(code)
    .filter(isChosen)
    .flatMap((type) =>
      getOrCreate(linksIn(code), [type, ...path].join(), () => indexLinks(code, type, path))(keyOf(target)),
    )
    .filter((link) => mayBeOne(link.target, target));
}

function indexLinks(code: Config, type: string, path: Path): (target: string) => readonly Link[] {
  const links = gather(
    () => resourcesOfType(code, type),
    (block) => linksOf(block, path),
  );
  const byTarget = new Query(() => groupBy(links(), (link) => keyOf(link.target)));
  return partsOfQuery(byTarget, (all, target: string): readonly Link[] => all.get(target) ?? [], itemByItem<Link>());
}

/** False when no code in its module names the block. Far cheaper than finding out who does. */
export function isMentioned({ declaration, module }: BlockInstance): boolean {
  return mentionsOf(module.module)(declaration.block.labels[1]?.text ?? "");
}

const mentionsOf = oncePer((module: Module) => {
  const names = gather(
    () => module.files,
    (file) => [...mentionsIn(file).keys()],
  );
  return partsOfQuery(new Query(() => new Set(names())), (all, name: string) => all.has(name));
});

function typesIn(file: SourceFile): string[] {
  const resources = file.body.blocks.filter(({ type }) => type.text === "resource");
  return [...new Set(resources.map(({ labels }) => labels[0]?.text ?? ""))];
}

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
