/** Offsets into a text, in UTF-16 units. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** As in LSP: counted from 0, in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A range in a file. Every path in the engine is absolute and has forward slashes: `/c:/infra` on Windows. */
export interface Place {
  readonly file: string;
  readonly range: Range;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Converts between offsets and positions in one text. */
export class LineIndex {
  readonly #text: string;
  #found: readonly number[] | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  /** Found on first use, since most files have no finding. */
  get #starts(): readonly number[] {
    return (this.#found ??= lineStartsIn(this.#text));
  }

  get lineCount(): number {
    return this.#starts.length;
  }

  positionAt(offset: number): Position {
    const starts = this.#starts;
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low, character: offset - this.#startOf(low) };
  }

  offsetAt({ line, character }: Position): number {
    return Math.min(this.#startOf(line) + character, this.lineSpan(line).end);
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  /** The line without its ending. */
  lineSpan(line: number): Span {
    const start = this.#startOf(line);
    const next = this.#starts[line + 1];
    if (next === undefined) return { start, end: this.#text.length };
    return { start, end: Math.max(start, next - (this.#text[next - 2] === "\r" ? 2 : 1)) };
  }

  #startOf(line: number): number {
    return this.#starts[line] ?? this.#text.length;
  }
}

function lineStartsIn(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}
