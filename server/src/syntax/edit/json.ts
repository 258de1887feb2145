import { findNodeAtOffset, type Node, parseTree } from "jsonc-parser";
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import { oncePer } from "../../base/query";
import type { SourceFile, Tuple } from "../syntax";
import { append } from "./splice";

const treeOf = oncePer((file: SourceFile): Node | undefined =>
  file.errors.length === 0 ? parseTree(file.text.replace(/^\uFEFF/, " ")) : undefined,
);

/** The JSON value with exactly this span. An expression inside a string has none. */
export function jsonValueAt(file: SourceFile, { start, end }: Span): Node | undefined {
  const root = treeOf(file);
  const node = root && findNodeAtOffset(root, start);
  return node?.offset === start && node.length === end - start ? node : undefined;
}

/** The items as they are written. In JSON, a reference's own span leaves out the quotes around it. */
export function itemsOf(file: SourceFile, tuple: Tuple): readonly Span[] | undefined {
  return file.syntax === "json" ? membersOf(file, tuple) : tuple.items;
}

/** Unlike the library's `modify`, this leaves the layout of the lines around the new property as it is. */
export function appendProperty(file: SourceFile, object: Span, property: string): Edit[] | undefined {
  const properties = membersOf(file, object);
  return properties && append(file, object, properties, [property]);
}

function membersOf(file: SourceFile, collection: Span): Span[] | undefined {
  return jsonValueAt(file, collection)?.children?.map(({ offset, length }) => ({
    start: offset,
    end: offset + length,
  }));
}
