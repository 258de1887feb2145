// Secrets in what the parser could make nothing of. A template or a fragment may be named as code, and git holds it all the same.
import { posix } from "node:path";
import type { Span } from "../../base/position";
import { oncePer } from "../../base/query";
import { isCodeFile } from "../../modules/files";
import { textOf } from "../../syntax/query";
import type { SourceFile } from "../../syntax/syntax";
import type { Credential } from "../credential";
import { secretsWrittenIn } from "./in-text";

export const secretsInUnparsed = oncePer((file: SourceFile): Credential[] =>
  [...unparsedPartsOf(file), ...brokenLinesOf(file)].flatMap((part) =>
    secretsWrittenIn(textOf(file, part), part.start),
  ),
);

/** A block is parsed around a line that it can't use, as with single quotes. */
function brokenLinesOf({ text, errors }: SourceFile): Span[] {
  const lines: Span[] = [];
  for (const { start } of errors.toSorted((one, other) => one.start - other.start)) {
    if (start <= (lines.at(-1)?.end ?? -1)) continue;
    const end = text.indexOf("\n", start);
    lines.push({ start: text.lastIndexOf("\n", start - 1) + 1, end: end === -1 ? text.length : end });
  }
  return lines;
}

function unparsedPartsOf({ path, text, body, comments, errors }: SourceFile): Span[] {
  // In code, an assignment outside every block belongs to nothing.
  const assignments = isCodeFile(posix.basename(path)) ? [] : body.attributes;
  if (errors.length === 0 && assignments.length === body.attributes.length) return [];
  const parts: Span[] = [];
  let start = 0;
  for (const parsed of [...body.blocks, ...assignments, ...comments].sort((one, other) => one.start - other.start)) {
    if (parsed.start > start) parts.push({ start, end: parsed.start });
    start = Math.max(start, parsed.end);
  }
  return [...parts, { start, end: text.length }];
}
