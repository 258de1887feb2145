// Code that steers instead of giving a value: conditions, keys, and collections that are counted or looped over.
// A trace steps over these once it has decided them, so `sourcesOf` alone would miss that they matter.
import { attributeOf, blocksOf, childrenOf } from "../hcl/query";
import type { Body, Expression, SourceFile } from "../hcl/syntax";
import { iteratorName } from "./bodies";
import { anyRoundOf } from "./members";
import {
  ANY,
  type BlockInstance,
  type ExpressionTerm,
  iteratorTerm,
  type Scope,
  subterm,
  type Term,
  UNDECIDABLE,
  withName,
} from "./term";
import { trace } from "./trace";

export interface Steering {
  readonly term: Term;
  /** Only which members it has matters, and not what they hold. */
  readonly isMembership: boolean;
}

export function steeringIn({ sections, scope }: BlockInstance): Steering[] {
  return sections.flatMap(({ file, block }) => inBody(block.body, file, scope));
}

function inBody(body: Body, file: SourceFile, scope: Scope): Steering[] {
  const termOf = (expression: Expression): ExpressionTerm => ({ kind: "expression", expression, file, scope });
  const inArguments = body.attributes.flatMap(({ name, value }) => {
    const own =
      name.text === "for_each" ? membership(termOf(value)) : name.text === "count" ? counting(termOf(value)) : [];
    return [...own, ...inExpression(termOf(value))];
  });
  const inBlocks = body.blocks.flatMap((block) => {
    const collection = block.type.text === "dynamic" ? attributeOf(block.body, "for_each")?.value : undefined;
    if (!collection) return inBody(block.body, file, scope);
    const iterator = iteratorTerm(UNDECIDABLE, { kind: "part", whole: termOf(collection), selector: ANY });
    const inner = withName(scope, iteratorName(block), iterator);
    const contents = blocksOf(block.body, "content").flatMap((content) => inBody(content.body, file, inner));
    return [...membership(termOf(collection)), ...inExpression(termOf(collection)), ...contents];
  });
  return [...inArguments, ...inBlocks];
}

function inExpression(term: ExpressionTerm): Steering[] {
  const { expression } = term;
  const inner = expression.kind === "for" ? anyRoundOf(term, expression) : term;
  const deciding = (...parts: (Expression | undefined)[]): Steering[] =>
    parts.flatMap((part) => (part ? { term: subterm(inner, part), isMembership: false } : []));
  const below = childrenOf(expression).flatMap((child) => inExpression(subterm(inner, child)));
  switch (expression.kind) {
    case "conditional":
      return [...deciding(expression.condition), ...below];
    case "index":
      return [...deciding(expression.key), ...below];
    case "object":
      return [...deciding(...expression.entries.map(({ key }) => (key.kind === "string" ? undefined : key))), ...below];
    case "for":
      return [
        ...membership(subterm(term, expression.collection)),
        ...deciding(expression.key, expression.condition),
        ...below,
      ];
    case "call":
      return expression.name === "lookup" ? [...deciding(expression.arguments[1]), ...below] : below;
    default:
      return below;
  }
}

function counting(count: ExpressionTerm): Steering[] {
  const { expression } = count;
  const counted = expression.kind === "call" && expression.name === "length" ? expression.arguments[0] : undefined;
  return counted ? membership(subterm(count, counted), true) : [{ term: count, isMembership: false }];
}

/** The members of a set are its keys, and a function can make keys of anything that it is given. */
function membership(collection: Term, isList = false): Steering[] {
  const { end, rest } = trace(collection);
  const expression = end.kind === "expression" && rest.length === 0 ? end.expression : undefined;
  if (end.kind === "expression" && expression?.kind === "call" && expression.name === "merge") {
    return expression.arguments.flatMap((operand) => membership(subterm(end, operand)));
  }
  const holdsObjects =
    expression?.kind === "tuple" && (isList || expression.items.every(({ kind }) => kind === "object"));
  return [
    { term: collection, isMembership: holdsObjects || expression?.kind === "object" || expression?.kind === "for" },
  ];
}
