// An element of a list or a body, with the comments that belong to it.
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import { textOf } from "../query";
import type { SourceFile } from "../syntax";
import { endOfLineAfter, firstReaching, lineAt, replace, skipSpaces, skipSpacesBack, startsLine } from "./layout";

/** Its span is the element, with the `/* *\/` comments beside it. */
export interface Slot extends Span {
  /** The lines of comments right above it. Absent if it doesn't start a line. */
  readonly above?: Span;
  /** Its comma, with the spaces before it. Empty if there is none on its line. */
  readonly comma: Span;
  /** What follows the comma up to the line's end. Absent if code follows, or if the line has other elements. */
  readonly after?: Span;
}

export function slotsOf(file: SourceFile, elements: readonly Span[]): Slot[] {
  return elements.map((element, index) => {
    const start = withCommentBefore(file, element.start);
    const end = withCommentAfter(file, element.end);
    const next = skipSpaces(file.text, end);
    const comma = { start: end, end: file.text[next] === "," ? next + 1 : end };
    const sharesLine = (elements[index - 1]?.end ?? -1) >= lineAt(file, end).start;
    const lineEnd = sharesLine ? undefined : endOfLineAfter(file, comma.end);
    const after = lineEnd === undefined ? undefined : { start: comma.end, end: lineEnd };
    return { start, end, above: startsLine(file, start) ? commentsAbove(file, start) : undefined, comma, after };
  });
}

/** Puts an element and its comments in another's place. Commas stay, so a list's last one stays absent or present. */
export function moveInto(file: SourceFile, source: Slot, target: Slot): Edit[] | undefined {
  if (source === target) return [];
  const edits = [replace(file, target, textOf(file, source))];
  for (const part of ["above", "after"] as const) {
    const from = source[part];
    const to = target[part];
    const comments = from ? textOf(file, from) : "";
    if (to) edits.push(replace(file, to, comments));
    else if (comments.trim() !== "") return undefined;
  }
  return edits;
}

function commentBefore(file: SourceFile, offset: number): Span | undefined {
  const comment = file.comments[firstReaching(file.comments, skipSpacesBack(file.text, offset))];
  return comment && comment.end <= offset ? comment : undefined;
}

function withCommentBefore(file: SourceFile, offset: number): number {
  return commentBefore(file, offset)?.start ?? offset;
}

function withCommentAfter(file: SourceFile, offset: number): number {
  const next = skipSpaces(file.text, offset);
  if (!file.text.startsWith("/*", next)) return offset;
  return file.comments[firstReaching(file.comments, next + 1)]?.end ?? offset;
}

function commentsAbove(file: SourceFile, offset: number): Span {
  const end = lineAt(file, offset).start;
  let start = end;
  while (start > 0) {
    const comment = commentBefore(file, lineAt(file, start - 1).end);
    if (!comment || !startsLine(file, comment.start)) break;
    start = lineAt(file, comment.start).start;
  }
  return { start, end };
}
