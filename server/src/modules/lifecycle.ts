import type { Path } from "../base/path";
import { blocksOf, lacks, traversalOf } from "../syntax/query";
import type { Expression, SourceFile } from "../syntax/syntax";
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

function argumentIn(section: Section | undefined, name: string): Argument | undefined {
  return section && argumentOf(lifecycleBlocks(section), name);
}

/** The block whose argument takes effect, as Terraform merges override files. */
function decidingSection({ sections }: Declaration, name: string): Section | undefined {
  // Terraform accepts this one in an override file, and then disregards it.
  if (name === "replace_triggered_by") return sections[0];
  if (name !== "ignore_changes") return sections.findLast((section) => argumentIn(section, name));
  // No override takes `all` back, and an empty list overrides nothing.
  const entries = sections.map((section) => entriesOf(argumentIn(section, name)));
  const all = entries.findIndex((list) => list.some(({ path }) => path.length === 0));
  return sections[all === -1 ? entries.findLastIndex((list) => list.length > 0) : all];
}

export function lifecycleArgument(declaration: Declaration, name: string): Argument | undefined {
  return argumentIn(decidingSection(declaration, name), name);
}

export function isLifecycleFlagSet(declaration: Declaration, name: string): boolean {
  const value = lifecycleArgument(declaration, name)?.attribute.value;
  return (value?.kind === "bool" && value.text === "true") || (value?.kind === "string" && value.value === "true");
}

/** The block in which an edit to a lifecycle argument takes effect, and undoes nothing that another block says. */
export function lifecycleOwner(declaration: Declaration, name: string): Section {
  return decidingSection(declaration, name) ?? declaration;
}

export function ignoredChanges(declaration: Declaration): IgnoreEntry[] {
  return entriesOf(lifecycleArgument(declaration, "ignore_changes"));
}

function entriesOf(argument: Argument | undefined): IgnoreEntry[] {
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
