// Finds the code that may refer to a name by a search of the text, so that the rest need not be parsed.
import { addTo, getOrCreate } from "../base/collections";
import { matchesIn } from "../base/matches";
import { oncePer } from "../base/query";
import { firstReaching } from "../syntax/edit/layout";
import type { Attribute, Block, SourceFile } from "../syntax/syntax";
import { nestedTypeOf } from "./bodies";
import type { Declaration, Module } from "./module";

/** For each block, the names of some of its arguments and nested blocks. */
export type Parts = Map<Declaration, Set<string>>;

const NAME_AFTER_DOT = /\.\s*([\w\u0080-\uffff-]+)/g;

/** The offsets at which each name follows a dot. */
export const mentionsIn = oncePer((file: SourceFile): ReadonlyMap<string, readonly number[]> => {
  const offsets = new Map<string, number[]>();
  for (const match of matchesIn(file.text, NAME_AFTER_DOT)) addTo(offsets, match[1] ?? "", match.index);
  return offsets;
});

/** Where a reference such as `local.x` or `data.aws_y.z` may stand. */
export function referencesIn(file: SourceFile, reference: string): number[] {
  const [name = "", owner = ""] = reference.split(".").reverse();
  // White space or a comment may stand before the dot.
  const mayFollowOwner = (dot: number): boolean =>
    file.text.endsWith(owner, dot) || /[\s/]/.test(file.text.charAt(dot - 1));
  return (mentionsIn(file).get(name) ?? []).filter(mayFollowOwner);
}

export const declarationsByBlock = oncePer(
  ({ declarations }: Module): ReadonlyMap<Block, Declaration> =>
    new Map(declarations.flatMap((one) => one.sections.map(({ block }): [Block, Declaration] => [block, one]))),
);

/** Those that hold these offsets of one of the module's files. */
export function partsAt(module: Module, file: SourceFile, offsets: readonly number[]): Parts {
  const parts: Parts = new Map();
  for (const offset of offsets) {
    const block = holderOf(file.body.blocks, offset);
    const declaration = block && declarationsByBlock(module).get(block);
    if (!declaration) continue;
    const { attributes, blocks } = block.body;
    // In JSON syntax, nested blocks share parts of their text.
    const items = file.syntax === "json" ? blocks : [holderOf(blocks, offset)];
    const names = getOrCreate(parts, declaration, () => new Set<string>());
    for (const item of [holderOf(attributes, offset), ...items]) if (item) names.add(nameOfPart(item));
  }
  return parts;
}

export function nameOfPart(item: Attribute | Block): string {
  return item.kind === "attribute" ? item.name.text : nestedTypeOf(item);
}

export function itemsIn({ body }: Block): (Attribute | Block)[] {
  return [...body.attributes, ...body.blocks];
}

function holderOf<Node extends Block | Attribute>(nodes: readonly Node[], offset: number): Node | undefined {
  const node = nodes[firstReaching(nodes, offset)];
  return node && node.start <= offset ? node : undefined;
}
