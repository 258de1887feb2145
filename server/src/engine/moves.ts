import type { Position } from "../base/position";
import type { ReportedPlace } from "../report/report";
import type { SourceFile } from "../syntax/syntax";

/** Takes a place in a file's old text to its new one. One inside the stretch that differs has none. */
export type Move = (place: ReportedPlace) => ReportedPlace | undefined;

export function mover(before: SourceFile, after: SourceFile): Move {
  const old = before.text;
  const now = after.text;
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  const follow = (position: Position): Position | undefined => {
    const offset = before.lines.offsetAt(position);
    if (offset >= old.length - tail) return after.lines.positionAt(offset + now.length - old.length);
    return offset <= head ? position : undefined;
  };
  return (place) => {
    if (place.file !== after.path) return place;
    const start = follow(place.range.start);
    const end = follow(place.range.end);
    return start && end && { file: place.file, range: { start, end } };
  };
}
