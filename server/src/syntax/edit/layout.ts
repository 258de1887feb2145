// How a file is laid out, and how new text takes that layout on.
import type { Edit } from "../../base/edit";
import { contains, type Span } from "../../base/position";
import { parseExpression } from "../native/expression";
import { Scanner } from "../native/scanner";
import { parseNative } from "../native/file";
import { expressionsIn, walk } from "../query";
import type { Expression, SourceFile } from "../syntax";

export function replace(file: SourceFile, { start, end }: Span, newText: string): Edit {
  return { file: file.path, start, end, newText };
}

export function insert(file: SourceFile, offset: number, newText: string): Edit {
  return replace(file, { start: offset, end: offset }, newText);
}

export function lineAt(file: SourceFile, offset: number): Span {
  return file.lines.lineSpan(file.lines.positionAt(offset).line);
}

export function nextLineStart(file: SourceFile, offset: number): number {
  return file.lines.lineSpan(file.lines.positionAt(offset).line + 1).start;
}

export function lineEnding(file: SourceFile): string {
  return file.text[file.lines.lineSpan(0).end] === "\r" ? "\r\n" : "\n";
}

/** The indent of the line that holds the offset. */
export function indentAt(file: SourceFile, offset: number): string {
  const { start } = lineAt(file, offset);
  return file.text.slice(start, skipSpaces(file.text, start));
}

export function indentUnit(file: SourceFile): string {
  return /^[\w{][^\n]*?\n([ \t]+)[\w"]/m.exec(file.text)?.[1] ?? "  ";
}

export function skipSpaces(text: string, offset: number): number {
  let at = offset;
  while (text[at] === " " || text[at] === "\t") at++;
  return at;
}

export function skipSpacesBack(text: string, offset: number): number {
  let at = offset;
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  return at;
}

export function startsLine(file: SourceFile, offset: number): boolean {
  return skipSpacesBack(file.text, offset) === lineAt(file, offset).start;
}

/** Where the line ends, if only spaces and comments follow the offset. */
export function endOfLineAfter(file: SourceFile, offset: number): number | undefined {
  const scanner = new Scanner(file.text, offset);
  const next = scanner.skip(false);
  return next === "\n" || next === "" ? lineAt(file, scanner.at).end : undefined;
}

export function isMultiline(file: SourceFile, span: Span): boolean {
  return span.end > lineAt(file, span.start).end;
}

/** The index of the first span that ends at or after the offset, in spans that are in order. */
export function firstReaching(spans: readonly Span[], offset: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function hasComments(file: SourceFile, span: Span): boolean {
  const comment = file.comments[firstReaching(file.comments, span.start + 1)];
  return comment !== undefined && contains(span, comment);
}

export function isHeredoc(expression: Expression): boolean {
  return (expression.kind === "string" || expression.kind === "template") && expression.form === "heredoc";
}

/** Undefined unless all of the text is one expression. */
export function readExpression(text: string): Expression | undefined {
  const scanner = new Scanner(text, 0);
  const expression = parseExpression(scanner);
  return scanner.errors.length === 0 && expression.end === text.length ? expression : undefined;
}

/**
 * Gives code that is written with `\n` and two-space indents the file's own layout, for a line with this indent. The
 * lines of a heredoc are part of a value, so they stay as they are.
 */
export function fit(file: SourceFile, code: string, indent: string): string {
  if (!code.includes("\n")) return code;
  const heredocs = code.includes("<<") ? heredocsIn(code) : [];
  const ending = lineEnding(file);
  const unit = indentUnit(file);
  return code.replace(/\r?\n((?: {2})*)(?=(.?))/g, (written, levels: string, next: string, at: number) => {
    if (heredocs.some(({ start, end }) => start < at && at < end)) return written;
    return next === "" ? ending : ending + indent + unit.repeat(levels.length / 2);
  });
}

function heredocsIn(code: string): Span[] {
  const expression = readExpression(code);
  const roots = expression ? [expression] : expressionsIn(parseNative(code).body);
  return roots.flatMap((root) => walk(root)).filter(isHeredoc);
}
