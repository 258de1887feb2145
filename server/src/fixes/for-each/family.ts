// Blocks that count over one list and pick each other's instances by `count.index` shift together.
import type { Declaration, Module } from "../../modules/module";
import { expressionsIn, textOf, traversalOf, walk } from "../../syntax/query";
import type { Expression } from "../../syntax/syntax";
import { type Count, type CountedList, countOf } from "./counted-list";

/** The block, and those that must be turned to `for_each` with it, by name. */
export function familyOf(module: Module, { declaration, count }: CountedList): Map<string, Member> {
  const family = new Map<string, Member>([[declaration.name, { declaration, count, picks: picksOf(declaration) }]]);
  const candidates = module.declarations.flatMap((other) => {
    const otherCount = other === declaration ? undefined : countOf(other);
    return otherCount ? [{ declaration: other, count: otherCount, picks: picksOf(other) }] : [];
  });
  // The loop also visits the members that it adds.
  for (const [name, member] of family) {
    for (const other of candidates) {
      const countsAlike =
        textOf(other.count.file, other.count.attribute.value) === textOf(count.file, count.attribute.value);
      const countsMember = family.has(referencedName(other.count.list) ?? "") && !other.count.condition;
      // With nothing but their number in common, its instances don't belong to the list's elements.
      const isLinked = other.picks.has(name) || member.picks.has(other.declaration.name);
      const picksList = other.picks.has(referencedName(count.list) ?? "");
      if (countsMember ? isLinked || picksList : countsAlike && isLinked) family.set(other.declaration.name, other);
    }
  }
  return family;
}

export interface Member {
  readonly declaration: Declaration;
  readonly count: Count;
  /** The names that it picks from by `count.index`. */
  readonly picks: ReadonlySet<string | undefined>;
}

function picksOf({ block }: Declaration): Set<string | undefined> {
  const picked = expressionsIn(block.body).flatMap((root) => walk(root).flatMap((it) => pickedByIndex(it) ?? []));
  return new Set(picked.map((it) => referencedName(it.kind === "splat" ? it.target : it)));
}

/** `aws_y.z`, `data.aws_y.z` or `module.x`, if that is all of the expression. */
export function referencedName(expression: Expression): string | undefined {
  return expression.kind === "get" ? traversalOf(expression)?.join(".") : undefined;
}

/** The collection in `COLLECTION[count.index]` or `element(COLLECTION, count.index)`. */
export function pickedByIndex(expression: Expression): Expression | undefined {
  const isElement = expression.kind === "call" && expression.name === "element";
  const operands = expression.kind === "index" ? [expression.target, expression.key] : [];
  const [collection, index] = isElement ? expression.arguments : operands;
  return index && referencedName(index) === "count.index" ? collection : undefined;
}
