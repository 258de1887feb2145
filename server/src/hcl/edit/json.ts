import { findNodeAtOffset, parseTree, type Node } from "jsonc-parser";
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import type { SourceFile } from "../syntax";
import { append } from "./splice";

/** The JSON value with exactly this span. An expression inside a string has none. */
export function jsonValueAt(file: SourceFile, { start, end }: Span): Node | undefined {
  const root = file.errors.length === 0 ? parseTree(file.text.replace(/^\uFEFF/, " ")) : undefined;
  const node = root && findNodeAtOffset(root, start);
  return node?.offset === start && node.length === end - start ? node : undefined;
}

/** Unlike the library's `modify`, this leaves the layout of the lines around the new property as it is. */
export function appendProperty(file: SourceFile, object: Span, property: string): Edit[] | undefined {
  const properties = jsonValueAt(file, object)?.children;
  const spans = properties?.map(({ offset, length }) => ({ start: offset, end: offset + length }));
  return spans && append(file, object, spans, [property]);
}
