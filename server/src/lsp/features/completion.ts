// Attribute paths inside `ignore_changes`.
import { type CompletionItem, CompletionItemKind, type CompletionParams } from "vscode-languageserver";
import { groupBy } from "../../base/collections";
import type { Span } from "../../base/position";
import { META_ARGUMENTS } from "../../config/bodies";
import { blocksOf, headerOf } from "../../hcl/query";
import type { Block, SourceFile } from "../../hcl/syntax";
import { SENSITIVE } from "../../value/secret";
import type { Analysis } from "../../workspace/analyse-root";
import { openCode } from "../broken-code";
import { indexOf } from "../report-index";
import type { Session } from "../session";
import { pathOf } from "../uris";
import { causeOf } from "../wording";

/** A comment, a string (closed or not), or one character that gives the list its structure. */
const TOKEN = /(?:#|\/\/).*|"(?:[^"\\\n]|\\.)*"?|[[\],]/g;

interface Candidate {
  readonly path: string;
  readonly detail?: string;
}

export function provideCompletion(session: Session): void {
  session.connection.onCompletion(session.client.guarded((params) => complete(params, session)));
}

async function complete({ textDocument, position }: CompletionParams, session: Session): Promise<CompletionItem[]> {
  const path = pathOf(textDocument.uri);
  if (path === undefined || !openCode(session, path)?.text.includes("ignore_changes")) return [];
  const results = await session.analyser.resultsFor(path);
  const file = openCode(session, path);
  if (!file) return [];
  const offset = file.lines.offsetAt(position);
  const block = blocksOf(file.body, "resource").findLast(({ start }) => start < offset);
  const list = block && listAt(file.text, block.start, offset);
  if (!block || !list) return [];

  const candidates = groupBy([...changing(block, file, results), ...written(block)], (one) => one.path);
  return [...candidates]
    .filter(([label]) => !list.entries.includes(label))
    .map(([label, [first]], index) => ({
      label,
      kind: CompletionItemKind.Property,
      detail: first?.detail,
      sortText: String(index).padStart(5, "0"),
      textEdit: { range: file.lines.rangeOf(list.typed), newText: label },
    }));
}

/** Reads the text and not the tree, since a list that is being typed seldom parses. */
function listAt(text: string, from: number, offset: number): { typed: Span; entries: string[] } | undefined {
  const opening = [...text.slice(from, offset).matchAll(/^[^#\n]*\bignore_changes\s*=\s*\[/gm)].at(-1);
  if (!opening) return undefined;
  const start = from + opening.index + opening[0].length;
  const list = text.slice(start, offset);
  const entries: string[] = [];
  let depth = 0;
  let entryStart = 0;
  for (const { 0: token, index } of list.matchAll(TOKEN)) {
    const isComment = /^[#/]/.test(token);
    depth += Number(token === "[") - Number(token === "]");
    if (depth < 0 || (isComment && index + token.length === list.length)) return undefined;
    if (depth > 0 || !(token === "," || isComment)) continue;
    entries.push(list.slice(entryStart, index).trim());
    entryStart = index + token.length;
  }
  const typed = list.slice(entryStart).trimStart();
  return typed.includes("\n") ? undefined : { typed: { start: offset - typed.length, end: offset }, entries };
}

/** What the plan changes in the block: what drifts, then what the author changed. */
function changing(block: Block, file: SourceFile, results: readonly Analysis[]): Candidate[] {
  const { line } = file.lines.positionAt(headerOf(block).start);
  return results
    .flatMap(({ report }) => indexOf(report).changesIn(file.path))
    .filter(({ place }) => place.range.start.line === line)
    .flatMap(({ attributes }) => attributes)
    .filter(({ cause, path, isFixedInCode }) => cause !== "computed" && !isFixedInCode && !path.includes(SENSITIVE))
    .sort((a, b) => Number(a.cause === "intended") - Number(b.cause === "intended"))
    .map((attribute) => ({ path: attribute.path, detail: causeOf(attribute) }));
}

function written({ body }: Block): Candidate[] {
  const nested = body.blocks.map(({ type, labels: [label] }) => (type.text === "dynamic" && label ? label : type));
  return [...body.attributes.map(({ name }) => name), ...nested]
    .filter(({ text }) => !META_ARGUMENTS.has(text))
    .map(({ text }) => ({ path: text }));
}
