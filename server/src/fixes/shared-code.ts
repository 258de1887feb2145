// One line of code can feed many objects. An edit for one of them is offered only if it suits them all.
import { posix } from "node:path";
import type { Path } from "../base/path";
import type { Span } from "../base/position";
import type { ChangedResource } from "../changes/changed-resource";
import type { AttributeDiff } from "../changes/diff";
import { nameOf } from "../config/instances";
import { isInside } from "../config/locate";
import { trace, type Trace } from "../config/trace";
import { type Use, usesOf } from "../config/users";
import type { SourceFile } from "../hcl/syntax";
import type { Safety } from "./fix";

export interface Origin {
  readonly file: SourceFile;
  readonly span: Span;
  readonly trail: Trace["trail"];
}

/** True when every object that the code at `origin` feeds has a diff there, and the edit `suits` each. */
export function suitsEveryUser(diff: AttributeDiff, origin: Origin, suits: (other: AttributeDiff) => boolean): boolean {
  const { resource, path } = diff;
  const { changes, block } = resource;
  if (block && isInside(block, origin)) {
    const instances = changes.sharingCodeWith(resource).filter(({ change }) => change.action !== "delete");
    return (
      instances.length === changes.instanceCount(resource) && instances.every((other) => suits(other.diffAt(path)))
    );
  }
  const name = origin.trail.at(-1);
  const uses = [origin, ...(name ? [name] : [])].flatMap(({ file, span }) => usesOf(changes.code, file, span));
  return uses.every((use) => {
    const other = changes.at(nameOf(use.block));
    const usedAt = other && pathOfUse(use, other, origin);
    return other !== undefined && usedAt !== undefined && suits(other.diffAt(usedAt));
  });
}

/** The path at which a resource takes the origin's value whole and unchanged. */
function pathOfUse({ source, block }: Use, user: ChangedResource, origin: Origin): Path | undefined {
  if (!source?.isSure || !user.block) return undefined;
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
