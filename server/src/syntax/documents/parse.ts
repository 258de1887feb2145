import { LineIndex } from "../../base/position";
import { parseJsonData } from "../json/file";
import { parseExpression } from "../native/expression";
import { Scanner } from "../native/scanner";
import { parseBareTemplate } from "../native/template";
import type { Content, Document, DocumentSyntax } from "./document";
import { parseYaml } from "./yaml";

const PARSERS: Record<DocumentSyntax, (text: string) => Content> = {
  yaml: parseYaml,
  "json-data": parseJsonData,
  template: parseTemplate,
  text: (text) => ({ root: { kind: "string", start: 0, end: text.length, form: "text", value: text } }),
};

/** Never throws. */
export function parseDocument(path: string, text: string, syntax: DocumentSyntax): Document {
  const body = { start: 0, end: text.length, attributes: [], blocks: [] };
  const { comments = [], ...content } = PARSERS[syntax](text);
  return { path, text, lines: new LineIndex(text), syntax, body, comments, errors: [], ...content };
}

function parseTemplate(text: string): Content {
  // HCL's scanner takes what follows a lone CR for text.
  if (/\r(?!\n)/.test(text)) return {};
  const start = text.startsWith("\uFEFF") ? 1 : 0;
  const scanner = new Scanner(text, start);
  const root = { ...parseBareTemplate(scanner, parseExpression), start };
  if (scanner.errors.length > 0) return {};
  return { root: root.kind === "string" ? { ...root, form: "text" } : root };
}
