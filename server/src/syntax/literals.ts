// Questions about the strings and numbers that a file spells out.
import { contains, type Span } from "../base/position";
import { expressionsIn, walk } from "./query";
import type { Expression, SourceFile } from "./syntax";

export function literalOf(expression: Expression): string | undefined {
  return expression.kind === "string" ? expression.value : expression.kind === "number" ? expression.text : undefined;
}

/** All but the keys of objects. */
export function valueLiteralsOf(file: SourceFile): Expression[] {
  const all = expressionsIn(file.body).flatMap((value) => walk(value));
  const keys = new Set(all.flatMap((one) => (one.kind === "object" ? one.entries.map(({ key }) => key) : [])));
  return all.filter((one) => literalOf(one) !== undefined && !keys.has(one));
}

/** The innermost key under which a literal stands, in an assignment or in a variable's default. Empty if none. */
export function keyAround(file: SourceFile, expression: Span): string {
  const body = file.body.blocks.find((block) => contains(block, expression))?.body ?? file.body;
  let key = "";
  let outer = body.attributes.find((attribute) => contains(attribute, expression))?.value;
  while (outer?.kind === "object" || outer?.kind === "tuple") {
    const entry = outer.kind === "object" ? outer.entries.find((one) => contains(one, expression)) : undefined;
    if (entry?.key.kind === "string") key = entry.key.value;
    outer = outer.kind === "tuple" ? outer.items.find((item) => contains(item, expression)) : entry?.value;
  }
  return key;
}
