// The reverse of tracing: which blocks would change if a piece of code did.
import { getOrCreate } from "../base/collections";
import type { Span } from "../base/position";
import { textOf } from "../hcl/query";
import type { SourceFile } from "../hcl/syntax";
import type { Config } from "./config";
import { isInside } from "./locate";
import { loopScope } from "./members";
import { argumentOf } from "./module";
import { type Source, sourcesOf } from "./sources";
import { ANY, argumentTerm, type BlockInstance, scopeOf, subterm, type Term, UNDECIDABLE } from "./term";
import { trace } from "./trace";

export interface Use {
  readonly block: BlockInstance;
  /** Absent when the code decides which instances the block has. */
  readonly source?: Source;
}

const CONSUMERS = new Set(["resource", "data", "ephemeral", "provider"]);

/** By file, then by the offset at which the used code starts. */
const indexes = new WeakMap<Config, Map<SourceFile, Map<number, Use[]>>>();

/** The blocks that read code within a span from outside it: through a local, a variable or a module's output. */
export function usesOf(code: Config, file: SourceFile, span: Span): Use[] {
  const index = getOrCreate(indexes, code, () => indexUses(code));
  const inFile = [...(index.get(file) ?? [])];
  return [...new Set(inFile.flatMap(([start, uses]) => (span.start <= start && start < span.end ? uses : [])))];
}

/** Whether the block names anything that could lead outside it. Cheaper than finding out where. */
export function readsInputs({ sections }: BlockInstance): boolean {
  return sections.some(({ file, block }) => /\b(local|var|module|each)\s*[.[]/.test(textOf(file, block)));
}

function indexUses(code: Config): Map<SourceFile, Map<number, Use[]>> {
  const index = new Map<SourceFile, Map<number, Use[]>>();
  const record = (source: Source, use: Use): void => {
    const own = source.kind === "literal" ? [{ file: source.term.file, span: source.term.expression }] : [];
    for (const piece of [...source.trail, ...own].filter((candidate) => !isInside(use.block, candidate))) {
      const inFile = getOrCreate(index, piece.file, () => new Map<number, Use[]>());
      getOrCreate(inFile, piece.span.start, () => []).push(use);
    }
  };
  for (const declared of code.blocks().filter(readsInputs)) {
    for (const source of keyTermsOf(declared).flatMap((term) => sourcesOf(term))) record(source, { block: declared });
    const instances = CONSUMERS.has(declared.declaration.block.type.text) ? code.expand(declared) : [];
    for (const block of instances) for (const source of sourcesOf(block)) record(source, { block, source });
  }
  return index;
}

/** The code that decides a block's keys. A map's values don't. */
function keyTermsOf({ sections, scope }: BlockInstance): Term[] {
  const argument = argumentOf(sections, "for_each") ?? argumentOf(sections, "count");
  return argument ? keyTermsIn(argumentTerm(argument, scopeOf(scope.module))) : [];
}

function keyTermsIn(collection: Term): Term[] {
  const { end, rest } = trace(collection);
  if (end.kind !== "expression" || rest.length > 0) return [collection];
  const { expression } = end;
  if (expression.kind === "object") {
    return expression.entries.flatMap(({ key }) => (key.kind === "string" ? [] : subterm(end, key)));
  }
  if (expression.kind === "call" && expression.name === "merge") {
    return expression.arguments.flatMap((operand) => keyTermsIn(subterm(end, operand)));
  }
  if (expression.kind === "call" && expression.name === "length") return [];
  if (expression.kind !== "for" || !expression.key) return [collection];
  const member: Term = { kind: "part", whole: subterm(end, expression.collection), selector: ANY };
  const round = { ...end, scope: loopScope(end, expression, UNDECIDABLE, member) };
  return [expression.key, expression.condition].flatMap((part) => (part ? [subterm(round, part)] : []));
}
