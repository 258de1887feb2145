// The arguments and nested blocks of a block, as they are written.
import type { Path } from "../base/path";
import { attributeOf, blocksOf } from "../syntax/query";
import type { Block, SourceFile } from "../syntax/syntax";
import { argumentOf, type Declaration, type Section } from "./module";

/** A top-level block with its overrides, or a nested one. */
export interface Body {
  readonly sections: readonly Section[];
  /** Absent for a nested block. */
  readonly declaration?: Declaration;
}

/** The nested blocks of one type, `dynamic` ones included. */
export interface NestedBlocks {
  readonly blocks: readonly Block[];
  readonly file: SourceFile;
}

/** These steer Terraform, and are no part of a resource's value. */
export const META_ARGUMENTS = new Set([
  "count",
  "for_each",
  "depends_on",
  "provider",
  "lifecycle",
  "provisioner",
  "connection",
]);

export function isDynamic({ type }: Block): boolean {
  return type.text === "dynamic";
}

export function nestedTypeOf(block: Block): string {
  return (isDynamic(block) ? block.labels[0]?.text : undefined) ?? block.type.text;
}

export function iteratorName(dynamic: Block): string {
  const renamed = attributeOf(dynamic.body, "iterator")?.value;
  return renamed?.kind === "variable" ? renamed.name : nestedTypeOf(dynamic);
}

/** The names of the arguments and nested blocks that make up the value. */
export function namesIn(body: Body): string[] {
  const names = new Set<string>();
  for (const { block } of body.sections) {
    for (const { name } of block.body.attributes) names.add(name.text);
    for (const nested of block.body.blocks) names.add(nestedTypeOf(nested));
  }
  return body.declaration ? [...names].filter((name) => !META_ARGUMENTS.has(name)) : [...names];
}

/** An override file's blocks of a type replace all others of that type. */
export function nestedBlocksOf({ sections }: Body, type: string): NestedBlocks | undefined {
  for (const { file, block } of sections.toReversed()) {
    const blocks = block.body.blocks.filter((nested) => nestedTypeOf(nested) === type);
    if (blocks.length > 0) return { blocks, file };
  }
  return undefined;
}

/** For a `dynamic` block, its `content`. */
export function contentOf(block: Block, file: SourceFile): Section[] {
  return (isDynamic(block) ? blocksOf(block.body, "content") : [block]).map((content) => ({ file, block: content }));
}

/** The path of each argument, in nested blocks too. A `dynamic` block counts as one block. */
export function argumentPaths(body: Body): Path[] {
  return namesIn(body).flatMap((name) => {
    const nested = argumentOf(body.sections, name) ? undefined : nestedBlocksOf(body, name);
    if (!nested) return [[name]];
    return nested.blocks.flatMap((block, index) =>
      argumentPaths({ sections: contentOf(block, nested.file) }).map((path) => [name, index, ...path]),
    );
  });
}
