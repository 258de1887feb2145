// One line of code can feed many objects. An edit for one of them is offered only if it suits them all.
import { posix } from "node:path";
import { overlaps, type Path } from "../base/path";
import type { Span } from "../base/position";
import type { ChangedResource } from "../changes/changed-resource";
import type { AttributeDiff } from "../changes/diff";
import { nameOf } from "../config/instances";
import { isInside } from "../config/locate";
import { referrersOf } from "../config/referrers";
import { trace, type Trace } from "../config/trace";
import { type Use, usesOf } from "../config/users";
import type { SourceFile } from "../hcl/syntax";
import type { Safety } from "./fix";

export interface Origin {
  readonly file: SourceFile;
  readonly span: Span;
  readonly trail: Trace["trail"];
}

/** What an edit does. Edits of one name at one place are one edit. */
export interface Intent {
  readonly name: string;
  suits(other: AttributeDiff): boolean;
}

/** True when every object that the code at `origin` feeds has a diff there, and the edit suits each. */
export function suitsEveryUser(diff: AttributeDiff, origin: Origin, intent: Intent): boolean {
  const { block, changes } = diff.resource;
  return changes.remember(origin.span, intent.name, () => {
    const fed = block && isInside(block, origin) ? diffsOfInstances(diff) : diffsOfUses(diff, origin);
    return fed.every((other) => other !== undefined && intent.suits(other) && readersFollow(other));
  });
}

/** Undefined stands for an instance that the plan leaves as it is. */
function diffsOfInstances({ resource, path }: AttributeDiff): (AttributeDiff | undefined)[] {
  const { changes } = resource;
  const changed = changes.sharingCodeWith(resource).filter(({ change }) => change.action !== "delete");
  return changed.length === changes.instanceCount(resource) ? changed.map((other) => other.diffAt(path)) : [undefined];
}

function diffsOfUses({ resource: { changes } }: AttributeDiff, origin: Origin): (AttributeDiff | undefined)[] {
  const uses = [origin, ...origin.trail.slice(-1)].flatMap((piece) => usesOf(changes.code, piece));
  return uses.map((use) => {
    const path = pathOfUse(use, origin);
    return path && changes.at(nameOf(use.block))?.diffAt(path);
  });
}

/** A resource that reads the attribute gets the new value too, which is harmless only if it changes with it now. */
function readersFollow({ resource, path }: AttributeDiff): boolean {
  const { block, changes } = resource;
  const readers = block ? referrersOf(block, () => true) : [];
  return readers
    .filter((reader) => overlaps(reader.path, path))
    .every((reader) => {
      const explanations = changes.at(nameOf(reader.block))?.explanationsAt(reader.position) ?? [];
      return explanations.length > 0 && explanations.every(({ follows, isNoise }) => follows !== undefined || isNoise);
    });
}

/** The path at which a resource takes the origin's value whole and unchanged. */
function pathOfUse({ source, block }: Use, origin: Origin): Path | undefined {
  if (!source?.isSure) return undefined;
  const { position } = source;
  const prefixes = position.map((_, index) => position.slice(0, index + 1));
  return prefixes.find((prefix) => {
    const { end, rest } = trace(block, prefix);
    return rest.length === 0 && end.kind === "expression" && end.expression === origin.span;
  });
}

/** A module outside the root's folder may serve other root modules too, whose plans aren't in sight. */
export function safetyOfEditing(file: SourceFile, { changes }: ChangedResource, wanted: Safety): Safety {
  return posix.relative(changes.code.folder, file.path).startsWith("..") ? "decision" : wanted;
}
