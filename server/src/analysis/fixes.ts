// The last checks on a fix: it touches only the user's own files, holds no secret, and leaves code that parses.
import { groupBy } from "../base/collections";
import { applyEdits, type Edit } from "../base/edit";
import { LineIndex, type Span } from "../base/position";
import type { Config } from "../config/config";
import { isCodeFile, isVariablesFile } from "../config/files";
import type { Fix } from "../fixes/fix";
import { firstReaching } from "../hcl/edit/layout";
import { remembering } from "../hcl/edit/remembering";
import { parseHcl } from "../hcl/parse";
import type { SourceFile } from "../hcl/syntax";
import { posix } from "node:path";
import type { Gate } from "./gate";
import type { RangeEdit, ReportedFix } from "./report";

export function reportFixes(fixes: readonly Fix[], code: Config, gate: Gate): ReportedFix[] {
  const offered = fixes.flatMap((fix) => {
    const built = fix.build();
    const isSound = built && built.edits.length > 0 && built.edits.every(({ newText }) => gate.allows(newText));
    return isSound && staysValid(built.edits, code) ? [{ ...built, kind: fix.kind }] : [];
  });
  const preferred = offered.find(({ safety }) => safety === "safe");
  return offered.map((fix) => ({
    kind: fix.kind,
    title: gate.text(fix.title),
    isPreferred: fix === preferred,
    edits: fix.edits.map((edit) => withRange(edit, code)),
  }));
}

function isHcl(path: string): boolean {
  return isCodeFile(posix.basename(path)) || isVariablesFile(path);
}

function staysValid(edits: readonly Edit[], code: Config): boolean {
  return [...groupBy(edits, ({ file }) => file)].every(([path, inFile]) => {
    if (code.isDownloaded(path)) return false;
    if (!isHcl(path)) return true;
    return parsesAfter(code.files.parse(path) ?? parseHcl(path, ""), inFile);
  });
}

const parsesAfter = remembering((file, edits) => {
  const { start, end } = surroundings(file, edits);
  const shifted = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return parseHcl(file.path, applyEdits(file.text.slice(start, end), shifted)).errors.length === 0;
});

/** The top-level items that the edits touch. Parsing only those keeps a thousand fixes in one file cheap. */
function surroundings(file: SourceFile, edits: readonly Edit[]): Span {
  if (file.syntax === "json" || file.errors.length > 0) return { start: 0, end: file.text.length };
  let start = edits.reduce((least, edit) => Math.min(least, edit.start), Infinity);
  let end = edits.reduce((most, edit) => Math.max(most, edit.end), 0);
  for (const items of [file.body.blocks, file.body.attributes]) {
    const first = items[firstReaching(items, start)];
    const last = items[firstReaching(items, end)];
    if (first && first.start < start) start = first.start;
    if (last && last.start <= end) end = last.end;
  }
  return { start, end };
}

function withRange(edit: Edit, { files }: Config): RangeEdit {
  const { file, newText } = edit;
  const lines = (isHcl(file) ? files.parse(file)?.lines : undefined) ?? new LineIndex(files.read(file) ?? "");
  return { file, range: lines.rangeOf(edit), newText };
}
