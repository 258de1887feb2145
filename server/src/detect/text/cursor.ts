// Small steps through a text, which all the readers take.
import type { Span } from "../../base/position";

const REST_OF_LINE = /[^\r\n]*/y;

/** Where a sticky expression's match ends, or a global one's next. */
export function skip(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

export function isAt(pattern: RegExp, text: string, at: number): boolean {
  return skip(pattern, text, at) !== undefined;
}

/** The match of a sticky expression here, or the next one of a global expression. */
export function matchFrom(pattern: RegExp, text: string, at: number): RegExpExecArray | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text) ?? undefined;
}

export function skipBlanks(text: string, at: number): number {
  let end = at;
  while (text[end] === " " || text[end] === "\t") end++;
  return end;
}

export function lineEnd(text: string, at: number): number {
  return skip(REST_OF_LINE, text, at) ?? at;
}

export function trimmed(text: string, { start, end }: Span): Span {
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (start < end && text.charCodeAt(end - 1) <= 32) end--;
  return { start, end };
}

/** Each line of the span that isn't blank, without its indentation. */
export function linesOf(text: string, span: Span): Span[] {
  let start = span.start;
  return text
    .slice(span.start, span.end)
    .split("\n")
    .flatMap(({ length }) => {
      const line = trimmed(text, { start, end: start + length });
      start += length + 1;
      return line.start < line.end ? line : [];
    });
}
