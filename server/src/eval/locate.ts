import type { Path } from "../base/path";
import { contains, type Place, type Span } from "../base/position";
import type { BlockInstance } from "../modules/instances";
import { blocksOf, headerOf, placeOf } from "../syntax/query";
import type { SourceFile } from "../syntax/syntax";
import { evaluate } from "./evaluate";
import { type Hop, trailOf } from "./origin";
import { configurationOf } from "./terragrunt/configuration";

/** Where a person would edit the value at a path: its name if the block writes it, else the nearest that encloses it. */
export function locate(block: BlockInstance, path: Path = []): Place {
  const call = ownedCall(block);
  if (call !== block) return locate(call);
  const unit = block.module.isOwned ? undefined : placeOfUnit(block);
  if (unit) return unit;
  const trail = path.length > 0 ? trailOf(evaluate(block, path)) : [];
  // A value in a `dynamic` block's content stands there, and not in the collection that it is taken from.
  const content = trail.findLast((hop) => hop.kind === "block" && isInside(block, hop))?.span.start ?? 0;
  const isOutside = (hop: Hop): boolean => !isInside(block, hop) || (hop.kind === "member" && hop.span.start < content);
  const leaves = trail.findIndex(isOutside);
  const hop = trail.slice(0, leaves === -1 ? undefined : leaves).at(-1);
  return hop ? placeOfHop(hop) : firstLine(block.declaration.file, headerOf(block.declaration.block));
}

/** The block itself, or for one in a downloaded module, the call in the user's own code. */
function ownedCall(block: BlockInstance): BlockInstance {
  const call = block.module.isOwned ? undefined : block.module.call;
  return call ? ownedCall(call) : block;
}

/** Where Terragrunt downloads the root module, the unit's `terraform` block is its call. */
function placeOfUnit({ module }: BlockInstance): Place | undefined {
  const file = configurationOf(module.config)?.file;
  const call = file && (blocksOf(file.body, "terraform")[0] ?? file.body.blocks[0]);
  return call && firstLine(file, headerOf(call));
}

export function placeOfHop({ file, span }: Hop): Place {
  return firstLine(file, span);
}

/** A squiggle over many lines hides the code that it is about. */
export function firstLine(file: SourceFile, { start, end }: Span): Place {
  const line = file.lines.lineSpan(file.lines.positionAt(start).line);
  return placeOf(file, { start, end: Math.min(end, line.end) });
}

export function isInside({ sections }: BlockInstance, { file, span }: Pick<Hop, "file" | "span">): boolean {
  return sections.some((section) => section.file === file && contains(section.block, span));
}
