// The reverse of tracing: which blocks would change if a piece of code did.
import { addTo, getOrCreate, oncePer } from "../base/collections";
import type { Span } from "../base/position";
import type { SourceFile } from "../hcl/syntax";
import type { Config } from "./config";
import { keywordOf } from "./instances";
import { isInside } from "./locate";
import { mentions } from "./module";
import { type Source, sourcesOf } from "./sources";
import { steeringIn } from "./steering";
import type { BlockInstance } from "./term";
import { trace } from "./trace";

export interface Use {
  readonly block: BlockInstance;
  /** Absent when the code steers the block, and so has an effect that can't be placed. */
  readonly source?: Source;
}

interface Piece {
  readonly file: SourceFile;
  readonly span: Span;
}

/** By file, then by the offset at which the used code starts. */
type Index = Map<SourceFile, Map<number, Use[]>>;

const CONSUMERS = new Set(["resource", "data", "ephemeral", "provider"]);
const indexOf = oncePer(indexUses);

/** The blocks that read code within a span through a local, a variable or a module's output. */
export function usesOf(code: Config, { file, span }: Piece): Use[] {
  const inFile = [...(indexOf(code).get(file) ?? [])];
  return [...new Set(inFile.flatMap(([start, uses]) => (span.start <= start && start < span.end ? uses : [])))];
}

/** Whether the block names anything that could lead outside it. Cheaper than finding out where. */
export function readsInputs(block: BlockInstance): boolean {
  return mentions(block, /\b(?:local|var|module|each)\s*[.[]/);
}

function indexUses(code: Config): Index {
  const index: Index = new Map();
  const record = (pieces: readonly Piece[], use: Use): void => {
    for (const { file, span } of pieces) {
      const inFile = getOrCreate(index, file, () => new Map<number, Use[]>());
      addTo(inFile, span.start, use);
    }
  };
  for (const declared of code.blocks().filter(readsInputs)) {
    for (const { term, isMembership } of steeringIn(declared)) {
      record(isMembership ? trace(term).trail.slice(-1) : sourcesOf(term).flatMap(piecesOf), { block: declared });
    }
    for (const block of consumes(declared, code) ? code.expand(declared) : []) {
      for (const source of sourcesOf(block)) {
        record(
          piecesOf(source).filter((piece) => !isInside(block, piece)),
          { block, source },
        );
      }
    }
  }
  return index;
}

/** Other blocks only hand values on. A module that isn't on disk may do anything with its arguments. */
function consumes(block: BlockInstance, code: Config): boolean {
  const type = keywordOf(block);
  return CONSUMERS.has(type) || (type === "module" && !code.calledBy(block));
}

function piecesOf(source: Source): Piece[] {
  const own = source.kind === "literal" ? [{ file: source.term.file, span: source.term.expression }] : [];
  return [...source.trail, ...own];
}
