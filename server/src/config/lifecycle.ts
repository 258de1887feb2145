import type { Path } from "../base/path";
import { blocksOf, lacks, traversalOf } from "../hcl/query";
import type { Expression, SourceFile } from "../hcl/syntax";
import { type Argument, argumentOf, type Declaration, type Section } from "./module";

export interface IgnoreEntry {
  /** Empty for `all`. */
  readonly path: Path;
  /** For each step, whether it is written after a dot. On a map, such a step silently does nothing. */
  readonly dotted: readonly boolean[];
  readonly file: SourceFile;
  readonly expression: Expression;
}

function lifecycleBlocks({ file, block }: Section): Section[] {
  if (lacks(block, "lifecycle")) return [];
  return blocksOf(block.body, "lifecycle").map((lifecycle) => ({ file, block: lifecycle }));
}

export function lifecycleArgument({ sections }: Declaration, name: string): Argument | undefined {
  return argumentOf(sections.flatMap(lifecycleBlocks), name);
}

export function isLifecycleFlagSet(declaration: Declaration, name: string): boolean {
  const value = lifecycleArgument(declaration, name)?.attribute.value;
  return (value?.kind === "bool" && value.text === "true") || (value?.kind === "string" && value.value === "true");
}

/** The block in which an edit to a lifecycle argument takes effect: an override file's, if that sets it. */
export function lifecycleOwner(declaration: Declaration, name: string): Section {
  return declaration.sections.findLast((section) => argumentOf(lifecycleBlocks(section), name)) ?? declaration;
}

export function ignoredChanges(declaration: Declaration): IgnoreEntry[] {
  const argument = lifecycleArgument(declaration, "ignore_changes");
  if (!argument) return [];
  const { file, attribute } = argument;
  const expressions = attribute.value.kind === "tuple" ? attribute.value.items : [attribute.value];
  return expressions.flatMap((expression): IgnoreEntry[] => {
    const path = expression.kind === "string" ? quotedPath(expression.value) : traversalOf(expression);
    if (!path) return [];
    const isAll = path[0] === "*" || (expression === attribute.value && path[0] === "all");
    return [{ path: isAll ? [] : path, dotted: dottedSteps(expression), file, expression }];
  });
}

/** The form of Terraform 0.11, which later versions accept with a warning. */
function quotedPath(text: string): Path {
  return (text.match(/[^.[\]"]+/g) ?? [text]).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

function dottedSteps(expression: Expression): boolean[] {
  if (expression.kind !== "get" && expression.kind !== "index") return [false];
  return [...dottedSteps(expression.target), expression.kind === "get"];
}
