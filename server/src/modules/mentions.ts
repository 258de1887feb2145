// Finds the code that may refer to a name by a search of the text, so that the rest need not be parsed.
import { addTo, isDefined, oncePer } from "../base/collections";
import { matchesIn } from "../base/matches";
import { firstReaching } from "../hcl/edit/layout";
import type { Attribute, Block, SourceFile } from "../hcl/syntax";
import type { Declaration, Module } from "./module";

const NAME_AFTER_DOT = /\.\s*([\w\u0080-\uffff-]+)/g;

/** The offsets at which each name follows a dot. */
export const mentionsIn = oncePer((file: SourceFile): ReadonlyMap<string, readonly number[]> => {
  const offsets = new Map<string, number[]>();
  for (const match of matchesIn(file.text, NAME_AFTER_DOT)) addTo(offsets, match[1] ?? "", match.index);
  return offsets;
});

const declarationsByBlock = oncePer(
  ({ declarations }: Module) =>
    new Map(declarations.flatMap((one) => one.sections.map(({ block }): [Block, Declaration] => [block, one]))),
);

export function declarationsAt(module: Module, file: SourceFile, offsets: readonly number[]): Declaration[] {
  const blocks = around(file, file.body.blocks, offsets);
  return [...new Set(blocks.map((block) => declarationsByBlock(module).get(block)).filter(isDefined))];
}

export function attributesAt({ file, block }: Declaration, offsets: readonly number[]): readonly Attribute[] {
  return around(file, block.body.attributes, offsets);
}

function around<Node extends Block | Attribute>(
  file: SourceFile,
  nodes: readonly Node[],
  offsets: readonly number[],
): readonly Node[] {
  // In JSON syntax, blocks share parts of their text.
  if (file.syntax === "json") return offsets.length > 0 ? nodes : [];
  return [...new Set(offsets.map((offset) => nodes[firstReaching(nodes, offset)]).filter(isDefined))];
}
