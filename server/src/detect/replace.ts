import type { Span } from "../base/position";

/** Replaces each span, and overlapping ones as one. Line breaks and indentation stay, so that lines keep their numbers. */
export function replaceSpans(text: string, spans: readonly Span[], replace: (secret: string) => string): string {
  const pieces: string[] = [];
  let copied = 0;
  for (const { start, end } of merged(spans)) {
    pieces.push(text.slice(copied, start), text.slice(start, end).replace(/\S[^\r\n]*/g, replace));
    copied = end;
  }
  return pieces.join("") + text.slice(copied);
}

export function merged(spans: readonly Span[]): Span[] {
  const apart: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((one, other) => one.start - other.start)) {
    const last = apart.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}
