import { contains, type Span } from "../../server/src/base/position";
import { childrenOf } from "../../server/src/syntax/query";
import { MAX_DEPTH, type Body, type Expression, type SourceFile } from "../../server/src/syntax/syntax";

export const TOKENS = [
  ...'{ } [ ] ( ) " \\ , . ... : :: = => ? ! - + * .* [*] ~} ${ ${~ $${ %{ # // /* */ a 1 é 😀 \uFEFF'.split(" "),
  ...[
    "\n",
    "\r\n",
    " ",
    "\t",
    "\r",
    "\f",
    "\u00A0",
    "\u2028",
    "\n  ",
    "a = ",
    "a {\n",
    '"a": ',
    "f(",
    "[for a in ",
    "{for a, b in c : ",
    " if ",
  ],
  ...["<<A\n", "<<-A\n", "\nA\n", "%{ if a }", "%{ else }", "%{ endif }", "%{ for a in b }", "%{ endfor }", "\\u00e9"],
  ...['\nresource "a" "b" {\n', "\nlocals {", '"${a}"'],
];

/** Throws unless every span lies within its parent's, after its elder siblings', and within the depth limit. */
export function checkTree(file: SourceFile): void {
  checkSpans(file.body, file.comments, "comments");
  for (const error of file.errors) checkSpans(file.body, [error], "an error");
  checkBody(file, file.body, 0);
}

function checkBody(file: SourceFile, body: Body, depth: number): void {
  checkSpans(body, body.attributes, "arguments");
  for (const attribute of body.attributes) {
    checkSpans(attribute, [attribute.name, attribute.value], "an argument's parts");
    checkExpression(attribute.value, depth + 1);
  }
  const bodies = body.blocks.map((block) => block.body);
  checkSpans(body, file.syntax === "json" ? bodies : body.blocks, "blocks");
  for (const block of body.blocks) {
    const header = file.syntax === "json" ? [] : [block.type, ...block.labels];
    checkSpans(block, [...header, block.body], "a block's parts");
    checkBody(file, block.body, depth + 1);
  }
}

function checkExpression(expression: Expression, depth: number): void {
  if (depth > 3 * MAX_DEPTH) throw new Error("The tree is too deep.");
  checkSpans(expression, childrenOf(expression), `the parts of a ${expression.kind}`);
  for (const child of childrenOf(expression)) checkExpression(child, depth + 1);
}

function checkSpans(parent: Span, spans: readonly Span[], what: string): void {
  let reached = parent.start;
  for (const span of spans) {
    if (!contains(parent, span) || span.start < reached || span.end < span.start) {
      throw new Error(`Misplaced: ${what}, at ${span.start}-${span.end} in ${parent.start}-${parent.end}.`);
    }
    reached = span.end;
  }
}
