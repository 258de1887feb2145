import { posix } from "node:path";
import { once } from "../base/collections";
import type { Position } from "../base/position";
import type { Problem } from "../base/problem";
import { toEnginePath } from "../host/disk";

/** The name of a plan that comes from standard input. */
export const STDIN = "<stdin>";

const workingFolder = once(() => toEnginePath("."));

/** From the working folder, so that a terminal, an editor or a code host can open it. */
export function shownPath(file: string): string {
  return posix.basename(file) === STDIN ? STDIN : posix.relative(workingFolder(), file) || ".";
}

export function shownPlace({ file, range }: { readonly file: string; readonly range?: { start: Position } }): string {
  return shownPath(file) + (range ? `:${range.start.line + 1}:${range.start.character + 1}` : "");
}

export function shownProblem(problem: Problem): string {
  return `${shownPlace(problem)}: ${problem.message}`;
}
