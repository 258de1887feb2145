// The functions that take a path apart.
import { posix } from "node:path";
import { ERROR, type Evaluated, isKnown, makeString, UNKNOWN, withMarks } from "../evaluated";
import { callBehind } from "../origin";
import type { Site } from "../scope";
import { type Definition, onText } from "./definition";

/** A backslash parts a path only on Windows. */
export function onPath(compute: (path: string) => string): Definition {
  return onText(1, (path) => (path.includes("\\") ? UNKNOWN : compute(path)));
}

const LAST_NAME = onPath((path) => (path ? posix.basename(path) || "/" : "."));

/** Where the root module stood when it was planned is unknown, but the name of its folder may be known. */
export const BASENAME: Definition = {
  ...LAST_NAME,
  needs: "nothing",
  apply([path = ERROR], site) {
    const name = isKnown(path) ? LAST_NAME.apply([path], site) : nameOfUnknown(path, site);
    return name === UNKNOWN ? name : withMarks(name, path.marks);
  },
};

function nameOfUnknown(path: Evaluated, { scope }: Site): Evaluated {
  const name = isWorkingFolder(path) ? scope.module.config.inputs?.folderName?.() : undefined;
  return name === undefined ? UNKNOWN : makeString(name);
}

function isWorkingFolder(path: Evaluated): boolean {
  const [relative] = callBehind(path, "abspath")?.from ?? [];
  if (relative) return relative.data.kind === "string" ? relative.data.value === "." : isWorkingFolder(relative);
  return path.origin.kind === "input" && /(?:^|\.)path\.cwd$/.test(path.origin.name);
}
