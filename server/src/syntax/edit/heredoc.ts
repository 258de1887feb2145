import type { Edit } from "../../base/edit";
import { textOf } from "../query";
import type { Expression, SourceFile } from "../syntax";
import { lineEnding, readExpression, replace } from "./layout";
import { linesOf } from "./lines";
import { escapeTemplate } from "./write";

/** Replaces the lines that differ. Undefined if this heredoc can't stand for the value. */
export function rewriteHeredoc(file: SourceFile, heredoc: Expression, value: string): Edit | undefined {
  // A heredoc's line endings are part of its value.
  if (/(?!\t)\p{Cc}/u.test(value.replaceAll(lineEnding(file), ""))) return undefined;
  const old = linesOf(textOf(file, heredoc));
  const [opener = "", closer = ""] = [old[0], old.at(-1)];
  const indent = opener.startsWith("<<-") ? sharedIndent(old.slice(1, -1)) : "";
  const content = linesOf(escapeTemplate(value)).map((line) => (line.trim() === "" ? line : indent + line));
  const lines = [opener, ...content, closer];
  const result = readExpression(lines.join(""));
  if (result?.kind !== "string" || result.value !== value) return undefined;

  const most = Math.min(old.length, lines.length);
  let head = 0;
  let tail = 0;
  while (head < most && old[head] === lines[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
  const start = heredoc.start + old.slice(0, head).join("").length;
  const end = heredoc.end - old.slice(old.length - tail).join("").length;
  return replace(file, { start, end }, lines.slice(head, lines.length - tail).join(""));
}

function sharedIndent(lines: readonly string[]): string {
  const indents = lines.filter((line) => line.trim() !== "").map((line) => line.slice(0, -line.trimStart().length));
  return indents.reduce((least, indent) => (indent.length < least.length ? indent : least), indents[0] ?? "");
}
