import type { Path, Step } from "../base/path";
import { contains, type Place, type Span } from "../base/position";
import type { Attribute, Block, Body, Expression, SourceFile } from "./syntax";

export function attributeOf(body: Body, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name.text === name);
}

export function blocksOf(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => block.type.text === type);
}

/** True only if the block is sure to have no argument or nested block of this name. It never parses the body. */
export function lacks(block: Block, name: string): boolean {
  return block.unparsed?.includes(name) === false;
}

/** The value of an argument that is a plain string. */
export function stringArgument(body: Body, name: string): string | undefined {
  const value = attributeOf(body, name)?.value;
  return value?.kind === "string" ? value.value : undefined;
}

/** The type and the labels. */
export function headerOf(block: Block): Span {
  const last = block.labels.at(-1) ?? block.type;
  // In JSON syntax, the type and all labels but the last are shared with other blocks.
  return { start: Math.max(block.start, block.type.start), end: last.end };
}

export function textOf(file: SourceFile, span: Span): string {
  return file.text.slice(span.start, span.end);
}

export function placeOf(file: SourceFile, span: Span): Place {
  return { file: file.path, range: file.lines.rangeOf(span) };
}

export function hasErrorsIn(file: SourceFile, span: Span): boolean {
  return file.errors.some((error) => error.start <= span.end && span.start <= error.end);
}

/** The direct subexpressions, in source order. */
export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "template":
      return expression.parts;
    case "tuple":
      return expression.items;
    case "object":
      return expression.entries.flatMap(({ key, value }) => [key, value]);
    case "get":
      return [expression.target];
    case "index":
      return [expression.target, expression.key];
    case "splat":
      return [expression.target, expression.each];
    case "call":
      return expression.arguments;
    case "for":
      return [expression.collection, expression.key, expression.value, expression.condition].filter((part) => !!part);
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "operation":
      return expression.operands;
    case "parentheses":
      return [expression.inner];
    default:
      return [];
  }
}

/** The steps of a name followed by constant keys, such as `var.zones["a"][0]`. */
export function traversalOf(expression: Expression): Path | undefined {
  if (expression.kind === "variable") return [expression.name];
  if (expression.kind !== "get" && expression.kind !== "index") return undefined;
  const step = expression.kind === "get" ? expression.name : constantStep(expression.key);
  const start = step === undefined ? undefined : traversalOf(expression.target);
  return start && step !== undefined ? [...start, step] : undefined;
}

function constantStep(key: Expression): Step | undefined {
  if (key.kind === "string") return key.value;
  return key.kind === "number" ? Number(key.text) : undefined;
}

/** The expression and all that it holds, parents first. */
export function walk(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  for (const child of childrenOf(expression)) walk(child, found);
  return found;
}

/** The values of the arguments of a body and of its nested blocks. */
export function expressionsIn(body: Body): Expression[] {
  return [...body.attributes.map(({ value }) => value), ...body.blocks.flatMap((block) => expressionsIn(block.body))];
}

/** The innermost block whose body holds the span. */
export function enclosingBlock(body: Body, span: Span): Block | undefined {
  const block = body.blocks.find((candidate) => contains(candidate, span) && contains(candidate.body, span));
  return block && (enclosingBlock(block.body, span) ?? block);
}

/** The `for_each` of a block, and of the `dynamic` blocks in it. */
export function forEachArgumentsIn(block: Block): Attribute[] {
  if (lacks(block, "for_each")) return [];
  const own = attributeOf(block.body, "for_each");
  const nested = block.body.blocks.flatMap(forEachArgumentsIn);
  return own ? [own, ...nested] : nested;
}
