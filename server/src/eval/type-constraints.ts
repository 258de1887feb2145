// Reads a variable's `type`. What it doesn't understand counts as `any`, which converts nothing.
import type { Call, Expression } from "../syntax/syntax";
import type { Evaluated } from "./evaluated";
import type { Scope } from "./scope";
import { ANY, BOOL, listOf, mapOf, NUMBER, STRING, type Type } from "./types";

/** Terraform 0.11 wrote the last two bare, or in quotes. */
const KEYWORDS = new Map(
  Object.entries({ string: STRING, number: NUMBER, bool: BOOL, list: listOf(ANY), map: mapOf(ANY) }),
);

export function typeConstraint(expression: Expression | undefined, scope: Scope): Type {
  switch (expression?.kind) {
    case "variable":
      return KEYWORDS.get(expression.name) ?? ANY;
    case "string":
      return KEYWORDS.get(expression.value) ?? ANY;
    case "parentheses":
      return typeConstraint(expression.inner, scope);
    case "call":
      return constructed(expression, scope);
    default:
      return ANY;
  }
}

function constructed({ name, arguments: [inner] }: Call, scope: Scope): Type {
  if (name === "list" || name === "set" || name === "map") return { kind: name, element: typeConstraint(inner, scope) };
  if (name === "optional") return typeConstraint(inner, scope);
  if (name === "tuple" && inner?.kind === "tuple")
    return { kind: name, items: inner.items.map((item) => typeConstraint(item, scope)) };
  if (name !== "object" || inner?.kind !== "object") return ANY;
  const attributes = new Map<string, Type>();
  const optional = new Map<string, Evaluated | undefined>();
  for (const { key, value } of inner.entries) {
    if (key.kind !== "string") return ANY;
    attributes.set(key.value, typeConstraint(value, scope));
    if (value.kind !== "call" || value.name !== "optional") continue;
    const [, fallback] = value.arguments;
    optional.set(key.value, fallback && scope.evaluate(fallback));
  }
  return { kind: name, attributes, optional };
}
