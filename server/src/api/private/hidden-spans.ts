// What a mask hides of a file, carried through edits. An edit may take away the reason why something was hidden.
import type { TextEdit } from "../../base/edit";
import type { Span } from "../../base/position";
import { SENSITIVE } from "../../value/secret";

/** A word that code is made of says nothing where an edit writes it again, and hiding it there would give it away. */
const TELLING = /^(?![a-z_]+$).{6}/s;

/** The spans of a text that its masked form leaves out. Each line keeps its number in that. */
export function hiddenSpansOf(text: string, masked: string): Span[] {
  const maskedLines = masked.split(/\r\n?|\n/);
  return [...text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)].flatMap(({ 1: line = "", index }, number) =>
    hiddenInLine(line, maskedLines[number] ?? "").map(({ start, end }) => ({ start: index + start, end: index + end })),
  );
}

/** A shown piece that fits in several places counts as hidden. */
function hiddenInLine(line: string, masked: string): Span[] {
  if (line === masked) return [];
  const [head = "", ...pieces] = masked.split(SENSITIVE);
  const end = line.length - (pieces.pop()?.length ?? 0);
  let [left, right] = [head.length, end];
  const earliest = pieces.map((piece) => (left = line.indexOf(piece, left + 1) + piece.length) - piece.length);
  const latest = pieces.toReversed().map((piece) => (right = line.lastIndexOf(piece, right - 1 - piece.length)));
  const spans: Span[] = [];
  let start = head.length;
  for (const [index, at] of earliest.entries()) {
    if (at < start || at !== latest.at(-1 - index)) continue;
    spans.push({ start, end: at });
    start = at + (pieces[index]?.length ?? 0);
  }
  return [...spans, { start, end }];
}

/** Where the text of the spans is after the edits, which are in order. What an edit writes inside one is hidden too. */
export function spansAfter(spans: readonly Span[], edits: readonly TextEdit[]): Span[] {
  const moved = (offset: number, isEnd: boolean): number => {
    let shift = 0;
    for (const { start, end, newText } of edits) {
      if (isEnd ? offset <= start : offset < start) break;
      if (isEnd ? offset <= end : offset < end) return start + shift + (isEnd ? 0 : newText.length);
      shift += newText.length - (end - start);
    }
    return offset + shift;
  };
  return spans
    .map(({ start, end }) => ({ start: moved(start, false), end: moved(end, true) }))
    .filter(({ start, end }) => start < end);
}

/** The hidden texts that the edits take out, and so may write elsewhere. */
export function textsTakenOut(text: string, spans: readonly Span[], edits: readonly TextEdit[]): string[] {
  return spans
    .filter((span) => edits.some(({ start, end }) => start < span.end && span.start < end))
    .map(({ start, end }) => text.slice(start, end))
    .filter((taken) => TELLING.test(taken));
}

/** Where a text has one of these, other than as part of a longer name. */
export function occurrencesIn(text: string, wanted: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (const one of wanted) {
    for (let start = text.indexOf(one); start !== -1; start = text.indexOf(one, start + one.length)) {
      const end = start + one.length;
      if (!/[\w.-]/.test(text.charAt(start - 1)) && !/\w/.test(text.charAt(end))) spans.push({ start, end });
    }
  }
  return spans;
}
