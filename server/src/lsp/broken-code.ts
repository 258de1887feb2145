import type { Position, Range } from "../base/position";
import { hasErrorsIn } from "../hcl/query";
import type { SourceFile } from "../hcl/syntax";
import type { Session } from "./session";

/** The tree of an open HCL file. */
export function openCode({ buffers, workspace }: Session, path: string): SourceFile | undefined {
  return buffers.get(path) && /\.(tf|tofu|tfvars)(\.json)?$/.test(path) ? workspace.files.parse(path) : undefined;
}

/** Whether the user is in the middle of typing here: the file has errors, and this is in no item that is free of them. */
export function isBroken(file: SourceFile | undefined, position: Position): boolean {
  if (!file || file.errors.length === 0) return false;
  const offset = file.lines.offsetAt(position);
  const item = [...file.body.blocks, ...file.body.attributes].find(({ start, end }) => start <= offset && offset < end);
  // Once a block has lost its header, its parts pass for items of their own. Their indent gives them away.
  return !item || hasErrorsIn(file, item) || file.lines.positionAt(item.start).character > 0;
}

/** Where a range is once another has been replaced by a text. Undefined if all of it was replaced. */
export function shifted(range: Range, edit: { readonly range: Range; readonly text: string }): Range | undefined {
  const { start, end } = edit.range;
  if (!isBefore(range.start, start) && !isBefore(end, range.end) && isBefore(range.start, end)) return undefined;
  const lines = edit.text.split("\n");
  const line = start.line + lines.length - 1;
  const newEnd = { line, character: (line === start.line ? start.character : 0) + (lines.at(-1)?.length ?? 0) };
  const follow = (position: Position): Position =>
    position.line === end.line
      ? { line, character: newEnd.character + position.character - end.character }
      : { line: position.line + line - end.line, character: position.character };
  const move = (position: Position): Position => (isBefore(position, end) ? start : follow(position));
  return {
    start: isBefore(range.start, start) ? range.start : move(range.start),
    end: isBefore(start, range.end) ? move(range.end) : range.end,
  };
}

function isBefore(one: Position, other: Position): boolean {
  return one.line < other.line || (one.line === other.line && one.character < other.character);
}
