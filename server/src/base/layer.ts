import type { Span } from "./position";
import { once } from "./query";

/** A text that was cut or decoded from another, and that can say where each part of it came from. */
export class Layer {
  readonly #outer: Layer | undefined;
  /** Most layers hold no secret, so these wait until one does. */
  readonly #changes: () => Changes;

  constructor(
    readonly text: string,
    outer?: Layer,
    list?: (changes: Changes) => void,
  ) {
    this.#outer = outer;
    this.#changes = once(() => {
      const changes = new Changes();
      list?.(changes);
      return changes;
    });
  }

  slice({ start, end }: Span): Layer {
    return new Layer(this.text.slice(start, end), this, (changes) => changes.add(0, start, 0));
  }

  /** This same layer, if nothing changes. The pattern is global, and an empty match stays empty. */
  replacing(pattern: RegExp, replacement: "" | ((match: string) => string)): Layer {
    const text = replacement === "" ? this.text.replace(pattern, "") : this.text.replace(pattern, replacement);
    if (text === this.text) return this;
    return new Layer(text, this, (changes) => {
      pattern.lastIndex = 0;
      for (let match = pattern.exec(this.text); match; match = pattern.exec(this.text)) {
        if (match[0] === "") pattern.lastIndex++;
        else changes.add(match.index, pattern.lastIndex, replacement === "" ? 0 : replacement(match[0]).length);
      }
    });
  }

  /** The spans must be in order, and apart. */
  without(spans: readonly Span[]): Layer {
    if (spans.length === 0) return this;
    const kept = spans.map(({ start }, index) => this.text.slice(spans[index - 1]?.end ?? 0, start));
    const text = kept.join("") + this.text.slice(spans.at(-1)?.end);
    return new Layer(text, this, (changes) => spans.forEach(({ start, end }) => changes.add(start, end, 0)));
  }

  /** Where a span of this text stands in the one that it was made from. What was dropped at its edges is left out. */
  outward({ start, end }: Span): Span {
    const changes = this.#changes();
    const from = changes.sourceOf(start).start;
    return { start: from, end: end > start ? changes.sourceOf(end - 1).end : from };
  }

  /** Where a span stands in the first text of all. */
  original(span: Span): Span {
    return this.#outer ? this.#outer.original(this.outward(span)) : span;
  }
}

/** The stretches of a text that were replaced, in order. A log has one in every ten characters, so they are no objects. */
class Changes {
  readonly #oldStarts: number[] = [];
  readonly #oldEnds: number[] = [];
  readonly #newStarts: number[] = [];
  /** By how much the new text is longer, after all changes so far. */
  #growth = 0;

  add(start: number, end: number, newLength: number): void {
    this.#oldStarts.push(start);
    this.#oldEnds.push(end);
    this.#newStarts.push(start + this.#growth);
    this.#growth += newLength - (end - start);
  }

  /** What a character of the new text stands for. */
  sourceOf(offset: number): Span {
    let next = 0;
    for (let limit = this.#newStarts.length; next < limit;) {
      const middle = (next + limit) >>> 1;
      if ((this.#newStarts[middle] ?? 0) <= offset) next = middle + 1;
      else limit = middle;
    }
    const start = offset - this.#growthBefore(next);
    const end = this.#oldEnds[next - 1] ?? -Infinity;
    return start < end ? { start: this.#oldStarts[next - 1] ?? 0, end } : { start, end: start + 1 };
  }

  #growthBefore(index: number): number {
    const [newStart, oldStart] = [this.#newStarts[index], this.#oldStarts[index]];
    return newStart === undefined || oldStart === undefined ? this.#growth : newStart - oldStart;
  }
}
