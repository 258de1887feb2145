// The files that a block reads with `templatefile`, `file` and their like.
import { once } from "../base/query";
import type { BlockInstance } from "../modules/instances";
import { childrenOf, expressionsIn, textOf } from "../syntax/query";
import type { Call, Expression } from "../syntax/syntax";
import { scopeOf } from "./evaluate";
import { possiblePathsOf } from "./file-paths";
import { scopeOfRound } from "./language/loops";
import { anyRoundOf } from "./language/rounds";
import type { Scope, Site } from "./scope";

export interface FileRead {
  readonly path: string;
  readonly call: Call;
}

const READING = /^(?:templatefile|file|filebase64)$/;
/** Also a call that only takes a file's hash. */
export const READS_FILE = /\b(?:templatefile|file(?:base64)?(?:md5|sha\d+)?)\s*\(/;

/** All that any of its instances, or any round of a loop in it, may read. */
export function filesReadIn(reader: BlockInstance): FileRead[] {
  return fileCallsIn(reader).flatMap((site) => pathsReadBy(site).map((path) => ({ path, call: site.expression })));
}

/** Those that take a file's text or its hash. In a loop, the scope stands for any round. */
export function fileCallsIn(reader: BlockInstance): Site<Call>[] {
  return reader.sections.flatMap(({ file, block }) => {
    const values = READS_FILE.test(textOf(file, block)) ? expressionsIn(block.body) : [];
    return values.flatMap((value) => callsIn(value, () => scopeOf(reader, file)));
  });
}

/** Empty for anything but a call that reads a file. */
export function pathsReadBy({ expression, scope }: Site): string[] {
  const [name] = isReading(expression) ? expression.arguments : [];
  return name ? possiblePathsOf(scope.evaluate(name), scope.module.config) : [];
}

/** A loop's collection is evaluated only if the loop reads a file. */
function callsIn(expression: Expression, scope: () => Scope): Site<Call>[] {
  const inner = childrenOf(expression);
  if (expression.kind === "for") {
    const { collection } = expression;
    const inRound = once(() => scopeOfRound(anyRoundOf(scope().evaluate(collection)), { expression, scope: scope() }));
    return inner.flatMap((child) => callsIn(child, child === collection ? scope : inRound));
  }
  const own =
    expression.kind === "call" && READS_FILE.test(`${expression.name}(`) ? [{ expression, scope: scope() }] : [];
  return [...own, ...inner.flatMap((child) => callsIn(child, scope))];
}

function isReading(expression: Expression): expression is Call & { name: `${string}file${string}` } {
  return expression.kind === "call" && READING.test(expression.name);
}
