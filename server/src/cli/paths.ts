import { posix } from "node:path";
import { fileName, named, type NameText } from "../base/names";
import type { Position } from "../base/position";
import type { Problem } from "../base/problem";
import { once } from "../base/query";
import { toEnginePath } from "../host/disk";

/** The name of a plan that comes from standard input. */
export const STDIN = "<stdin>";

const workingFolder = once(() => toEnginePath("."));

/** From the working folder, so that a terminal, an editor or a code host can open it. */
export function shownPath(file: string): NameText {
  return posix.basename(file) === STDIN ? named`<stdin>` : fileName(workingFolder(), file);
}

export function shownPlace({ file, range }: { readonly file: string; readonly range?: { start: Position } }): NameText {
  return range ? named`${shownPath(file)}:${range.start.line + 1}:${range.start.character + 1}` : shownPath(file);
}

export function shownProblem(problem: Problem): string {
  return `${shownPlace(problem)}: ${problem.message}`;
}
