// The protected places of a file that the code reads, in its text as it is or as an edit would leave it.
import type { Span } from "../../base/position";
import { type Document, isDocument } from "../../syntax/documents/document";
import { parseDocument } from "../../syntax/documents/parse";
import { textOf, walk } from "../../syntax/query";
import type { SourceFile } from "../../syntax/syntax";
import { protectedCommentsOf } from "./protected-comments";

/** `hidden` are the literals that flow into a protected place, in each tree that was made of the file. */
export function hiddenInReadFile(path: string, text: string, hidden: ReadonlyMap<SourceFile, Iterable<Span>>): Span[] {
  const trees = [...hidden.keys()].filter(isDocument).filter((file) => file.path === path);
  const literals = trees.flatMap((file) => counterpartsOf([...(hidden.get(file) ?? [])], file, text));
  const isYaml = /\.ya?ml$/i.test(path) || trees.some(({ syntax }) => syntax === "yaml");
  return isYaml ? [...literals, ...protectedCommentsOf(parseDocument(path, text, "yaml"), literals)] : literals;
}

/** A scalar is known by its spelling. Nothing shows where a secret ends in other text, so all of that is hidden. */
function counterpartsOf(spans: readonly Span[], file: Document, text: string): Span[] {
  const isData = file.syntax === "yaml" || file.syntax === "json-data";
  const edited = file.text === text || !isData ? file : parseDocument(file.path, text, file.syntax);
  if (!isData || !edited.root) return [{ start: 0, end: text.length }];
  const spellings = new Set(spans.map((span) => textOf(file, span)));
  const scalars = new Set(walk(edited.root).filter(({ kind }) => kind === "string" || kind === "number"));
  return [...scalars].filter((scalar) => spellings.has(textOf(edited, scalar)));
}
