import { getOrCreate } from "../base/collections";
import { LineIndex, type Position, type Span } from "../base/position";
import type { SourceFile } from "../syntax/syntax";
import { SENSITIVE } from "../value/secret";

/**
 * The masked lines of a file. A line from the middle of a private key doesn't show what it is, so no line is masked
 * alone: code is masked a top-level block at a time, when first asked for, and any other text whole.
 */
export class MaskedFile {
  readonly #lines: LineIndex;
  /** The first line of each section. */
  readonly #starts: readonly number[];
  readonly #sections = new Map<number, readonly string[]>();

  constructor(
    private readonly text: string,
    parsed: SourceFile | undefined,
    /** The protected places, in the whole text. */
    private readonly places: readonly Span[],
    private readonly mask: (section: string, places: readonly Span[]) => string,
  ) {
    this.#lines = parsed?.lines ?? new LineIndex(text);
    const blocks = parsed?.syntax === "native" && parsed.errors.length === 0 ? parsed.body.blocks : [];
    const starts = blocks.flatMap(({ start }) => (text[start - 1] === "\n" ? this.#lines.positionAt(start).line : []));
    this.#starts = [0, ...starts];
  }

  /** Counted from 0, `last` included. */
  lines(first: number, last: number): string[] {
    return this.#starts.flatMap((start, index) => {
      const next = this.#starts[index + 1];
      if (start > last || (next !== undefined && next <= first)) return [];
      const section = getOrCreate(this.#sections, start, () => this.#section(start, next));
      return section.slice(Math.max(0, first - start), last + 1 - start);
    });
  }

  /** Where a character stands in its masked line. One that is masked stands at the start of its mask. */
  columnOf({ line, character }: Position): number {
    const { start, end } = this.#lines.lineSpan(line);
    const written = this.text.slice(start, end);
    const [first = "", ...others] = (this.lines(line, line)[0] ?? "").split(SENSITIVE);
    if (character <= first.length) return character;
    let [passed, column] = [first.length, first.length];
    for (const shown of others) {
      const from = shown === "" ? -1 : written.indexOf(shown, passed + 1);
      if (from === -1 || character < from) break;
      if (character <= from + shown.length) return column + SENSITIVE.length + character - from;
      [passed, column] = [from + shown.length, column + SENSITIVE.length + shown.length];
    }
    return column;
  }

  #section(first: number, next: number | undefined): string[] {
    const from = this.#lines.lineSpan(first).start;
    const to = next === undefined ? this.text.length : this.#lines.lineSpan(next - 1).end;
    const places = this.places
      .filter(({ start, end }) => start < to && from < end)
      .map(({ start, end }) => ({ start: Math.max(0, start - from), end: end - from }));
    return this.mask(this.text.slice(from, to), places).split(/\r?\n/);
  }
}
