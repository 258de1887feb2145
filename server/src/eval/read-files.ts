// The files that a block reads with `templatefile`, `file` and their like.
import { posix } from "node:path";
import { getOrCreate } from "../base/collections";
import { expressionsIn, textOf, walk } from "../hcl/query";
import type { Block, Call, SourceFile } from "../hcl/syntax";
import type { BlockInstance } from "../modules/instances";
import { scopeOf } from "./evaluate";
import type { Evaluated } from "./evaluated";
import type { Site } from "./scope";

export interface FileRead {
  readonly path: string;
  readonly call: Call;
}

const READING = /^(?:templatefile|file|filebase64)$/;
export const READS_FILE = /\b(?:templatefile|file|filebase64)\s*\(/;
/** Stands in a path for what the code doesn't decide. No file's name holds it. */
const ANYTHING = "\0";
const DEEPEST = 5;

const calls = new WeakMap<Block, Call[]>();

/** Where a part of a file's name is open, as with `each.key`, all files of the folder that fit are read. */
export function filesReadIn(reader: BlockInstance): FileRead[] {
  return reader.sections.flatMap(({ file, block }) =>
    readingCallsIn(file, block).flatMap((call) =>
      pathsReadBy({ expression: call, scope: scopeOf(reader, file) }).map((path) => ({ path, call })),
    ),
  );
}

/** Empty for anything but a call that reads a file. */
export function pathsReadBy({ expression, scope }: Site): string[] {
  const { config } = scope.module;
  const [name] = expression.kind === "call" && READING.test(expression.name) ? expression.arguments : [];
  const written = name && spell(scope.evaluate(name), DEEPEST);
  if (written === undefined || written.startsWith("~")) return [];
  return pathsLike(posix.resolve(config.folder, written.replaceAll("\\", "/")), (folder) => config.files.list(folder));
}

function readingCallsIn(file: SourceFile, block: Block): Call[] {
  return getOrCreate(calls, block, () =>
    (READS_FILE.test(textOf(file, block)) ? expressionsIn(block.body) : [])
      .flatMap((expression) => walk(expression))
      .filter((expression): expression is Call => expression.kind === "call" && READING.test(expression.name)),
  );
}

function spell({ data, origin }: Evaluated, depth: number): string {
  if (data.kind === "string" || data.kind === "number") return "value" in data ? data.value : data.digits;
  if (origin.kind === "input" && origin.name.endsWith("path.cwd")) return ".";
  if (origin.kind !== "derived" || origin.path || depth === 0) return ANYTHING;
  const expression = origin.site?.expression;
  const parts = origin.from.map((part) => spell(part, depth - 1));
  if (expression?.kind !== "call") return expression?.kind === "template" ? parts.join("") : ANYTHING;
  const [first = ANYTHING, ...values] = parts;
  if (expression.name === "format") return first.replace(/%[sv]/g, () => values.shift() ?? ANYTHING);
  return expression.name === "abspath" || expression.name === "pathexpand" ? first : ANYTHING;
}

function pathsLike(pattern: string, list: (folder: string) => readonly string[]): string[] {
  if (!pattern.includes(ANYTHING)) return [pattern];
  const folder = posix.dirname(pattern);
  const [head = "", ...rest] = posix.basename(pattern).split(ANYTHING);
  const tail = rest.at(-1) ?? "";
  if (folder.includes(ANYTHING) || head + tail === "") return [];
  return list(folder)
    .filter((name) => name.startsWith(head) && name.endsWith(tail))
    .map((name) => posix.join(folder, name));
}
