// Fits what was found in an entry's text to its strings and numbers, so that replacing it breaks no syntax.
import { Layer } from "../../base/layer";
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import { type ProtectedPart, protectedPartsOf } from "../../detect/places/in-documents";
import { merged } from "../../detect/replace";
import { type Node, unescaped } from "./syntax";

const ESCAPE = /\\(?:u[\da-fA-F]{4}|[^])/g;

export class Hits {
  readonly #text: string;
  readonly #spans: readonly Span[];

  constructor(text: string, spans: readonly Span[]) {
    this.#text = text;
    this.#spans = merged(spans);
  }

  /** In order, and apart. A number goes whole, and so does an escape. */
  within(node: Node): Span[] {
    const content = contentOf(node);
    const inside: Span[] = [];
    for (let index = this.#firstPast(content.start), span; (span = this.#spans[index++]) && span.start < content.end;) {
      inside.push({ start: Math.max(span.start, content.start), end: Math.min(span.end, content.end) });
    }
    if (inside.length === 0 || content.start === content.end) return [];
    return node.kind === "word" ? [content] : this.#withWholeEscapes(inside, content);
  }

  #withWholeEscapes(spans: readonly Span[], { start, end }: Span): Span[] {
    const edges = new Set(spans.flatMap((span) => [span.start, span.end]));
    const split = matchesIn(this.#text.slice(start, end), ESCAPE).flatMap(({ 0: { length }, index }) => {
      const escape = { start: start + index, end: start + index + length };
      for (let at = escape.start + 1; at < escape.end; at++) if (edges.has(at)) return escape;
      return [];
    });
    return merged([...spans, ...split]);
  }

  #firstPast(offset: number): number {
    let first = 0;
    for (let limit = this.#spans.length; first < limit;) {
      const middle = (first + limit) >>> 1;
      if ((this.#spans[middle]?.end ?? 0) <= offset) first = middle + 1;
      else limit = middle;
    }
    return first;
  }
}

/** The protected places of a string that is a document or a script, as spans of the text that the string stands in. */
export function protectedPartsIn(node: Node, text: string): ProtectedPart[] {
  const parts = protectedPartsOf(node.text).filter(({ start, end }) => start < end);
  if (parts.length === 0) return parts;
  const { start, end } = contentOf(node);
  const layer = new Layer(text.slice(start, end)).replacing(ESCAPE, unescaped);
  return parts.map((part) => {
    const written = layer.original(part);
    return { ...part, start: start + written.start, end: start + written.end };
  });
}

/** A string without its quotes. */
export function contentOf({ kind, start, end, isWhole }: Node): Span {
  return kind === "string" ? { start: start + 1, end: isWhole ? end - 1 : end } : { start, end };
}
