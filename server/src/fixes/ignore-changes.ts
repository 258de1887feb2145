import { overlaps, type Path, startsWith } from "../base/path";
import { listOf, prose, type Text, text } from "../base/text";
import type { ChangedResource } from "../changes/changed-resource";
import type { Explanation } from "../changes/diff";
import { isIgnored } from "../changes/ignored";
import type { Shapes } from "../changes/shapes";
import { lifecycleOwner } from "../config/lifecycle";
import type { BlockInstance } from "../config/term";
import { addIgnoredChanges } from "../hcl/edit/lifecycle";
import { partsOf } from "../value/value";
import type { BuiltFix, Fix, Safety } from "./fix";

export interface IgnoreOptions {
  readonly safety: Safety;
  /** What the title says of the change that is ignored, where that change is real: "the new secret won't be applied". */
  readonly consequence?: Text;
}

/**
 * Ignores the diffs at these paths, by the narrowest entries that take effect. It isn't offered if an entry would also
 * hide another change, in this instance or in another of its block.
 */
export function ignoreChanges(resource: ChangedResource, paths: readonly Path[], options: IgnoreOptions): Fix {
  const build = (): BuiltFix | undefined => {
    const { block, shapes, changes } = resource;
    const entries = paths.map((path) => effectivePart(path, shapes, (list) => canIndex(resource, list)));
    if (!block || hidesAnotherChange(resource, paths, entries)) return undefined;
    return buildFix(block, shapes, entries, changes.instanceCount(resource), options);
  };
  return { kind: "ignore-changes", build };
}

/** For a finding that has no plan behind it. */
export function ignoreChangesInBlock(block: BlockInstance, shapes: Shapes, path: Path, options: IgnoreOptions): Fix {
  const build = (): BuiltFix | undefined => {
    const entry = effectivePart(path, shapes, (list) => shapes.at(list) === "list");
    const instances = block.scope.module.config.instanceCount(block.declaration);
    return entry.length === path.length ? buildFix(block, shapes, [entry], instances, options) : undefined;
  };
  return { kind: "ignore-changes", build };
}

function buildFix(
  block: BlockInstance,
  shapes: Shapes,
  paths: readonly Path[],
  instances: number,
  { safety, consequence }: IgnoreOptions,
): BuiltFix | undefined {
  const isNeeded = (path: Path): boolean =>
    !isIgnored(block, path, shapes) && !paths.some((other) => other.length < path.length && startsWith(path, other));
  if (paths.some((path) => path.length === 0 || shapes.schemaAt(path)?.computedOnly)) return undefined;
  const entries = [...new Set(paths.filter(isNeeded).map((path) => shapes.format(path)))];
  const owner = lifecycleOwner(block.declaration, "ignore_changes");
  const edits = entries.length > 0 ? addIgnoredChanges(owner.file, owner.block, entries) : undefined;
  const scope = instances > 1 ? text` on all ${instances} instances` : [];
  const effect = consequence ?? prose(`Terraform stops managing ${entries.length > 1 ? "them" : "it"}`);
  return (
    edits && { title: text`Ignore changes to ${nameAll(entries, paths, shapes)}${scope} (${effect})`, safety, edits }
  );
}

function nameAll(entries: readonly string[], paths: readonly Path[], shapes: Shapes): Text {
  const [first = []] = paths;
  const shared = first.findIndex((step, index) => paths.some((path) => path[index] !== step));
  return entries.length > 2 && shared > 0
    ? text`${entries.length} values in ${shapes.format(first.slice(0, shared))}`
    : listOf(entries);
}

/** The longest start of the path that `ignore_changes` is sure to understand. */
function effectivePart(path: Path, shapes: Shapes, canIndexInto: (list: Path) => boolean): Path {
  const end = path.findIndex((step, index) => {
    if (index === 0) return false;
    const parent = path.slice(0, index);
    return typeof step === "number" ? !canIndexInto(parent) : shapes.at(parent) === undefined;
  });
  return end === -1 ? path : path.slice(0, end);
}

function canIndex(resource: ChangedResource, list: Path): boolean {
  const { remote, planned } = resource.diffAt(list);
  const isOne = [remote, planned].every((side) => partsOf(side).length === 1);
  const isUnsure = [...(resource.change.unsureLists ?? []), ...resource.change.replacePaths].some(
    (path) => path.length === list.length && startsWith(path, list),
  );
  const shape = resource.shapes.at(list);
  // With no schema, a block that appears once is taken for a list, as nearly all are. Terraform rejects a wrong guess.
  return shape === undefined
    ? isOne && !isUnsure
    : shape === "list" && (isOne || !isUnsure || resource.forcesReplacement(list));
}

function hidesAnotherChange(resource: ChangedResource, paths: readonly Path[], entries: readonly Path[]): boolean {
  const isWidened = entries.some((entry, index) => entry.length !== paths[index]?.length);
  if (isWidened && resource.change.elided) return true;
  const causes = new Set(paths.flatMap((path) => resource.explanationsAt(path)).map(({ cause }) => cause));
  const isAnother = ({ diff, cause, isFixedInCode }: Explanation): boolean =>
    cause !== "computed" && !isFixedInCode && !(causes.has(cause) && paths.some((path) => overlaps(path, diff.path)));
  const { block, changes } = resource;
  return changes.remember(block?.declaration ?? resource, JSON.stringify([paths, entries, ...causes]), () =>
    changes
      .sharingCodeWith(resource)
      .some((instance) => entries.some((entry) => instance.explanationsAt(entry).some(isAnother))),
  );
}
