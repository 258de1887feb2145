import { type Path, startsWith } from "../base/path";
import type { BlockInstance } from "../modules/instances";
import { ignoredChanges, type IgnoreEntry } from "../modules/lifecycle";
import type { Shapes } from "./shapes";

/** A dot before a map's key validates, and silently does nothing. */
function takesEffect({ path, dotted }: IgnoreEntry, shapes: Shapes): boolean {
  return path.every((_, index) => !dotted[index] || shapes.at(path.slice(0, index)) !== "map");
}

/** Whether an `ignore_changes` entry in the code, as it is now, covers all of this path. */
export function isIgnored(block: BlockInstance, path: Path, shapes: Shapes): boolean {
  return ignoredChanges(block.declaration).some((entry) => startsWith(path, entry.path) && takesEffect(entry, shapes));
}
