// Edits to arguments and blocks. Each function gives undefined if it can't edit safely, or has nothing to change.
import type { Edit } from "../../base/edit";
import { isIdentifier } from "../../base/path";
import type { Span } from "../../base/position";
import { parseNative } from "../native/file";
import { parseHcl } from "../parse";
import { enclosingBlock } from "../query";
import { type Attribute, type Block, type Expression, LEFT_OUT, type SourceFile } from "../syntax";
import {
  endOfLineAfter,
  fit,
  indentAt,
  indentUnit,
  insert,
  isHeredoc,
  lineAt,
  lineEnding,
  readExpression,
  replace,
  skipSpaces,
  skipSpacesBack,
  startsLine,
} from "./layout";
import { finish, realign } from "./realign";

/** Replaces the argument's value, or adds it after the block's other arguments. */
export function setArgument(file: SourceFile, block: Block, name: string, expressionText: string): Edit[] | undefined {
  const { attributes } = block.body;
  const [existing, twin] = attributes.filter((attribute) => attribute.name.text === name);
  if (existing) return twin ? undefined : replaceExpression(file, existing.value, expressionText);
  const last = attributes.findLast((attribute) => attribute.name.text !== "depends_on");
  if (last) return insertArgumentAfter(file, last, name, expressionText);
  const code = argumentCode(file, name, expressionText);
  return code === undefined ? undefined : finish(file, prependItem(file, block, code));
}

export function insertArgumentAfter(
  file: SourceFile,
  attribute: Attribute,
  name: string,
  expressionText: string,
): Edit[] | undefined {
  const code = argumentCode(file, name, expressionText);
  if (code === undefined || hasSibling(file, attribute, name)) return undefined;
  const lineEnd = endOfLineAfter(file, attribute.end + (file.text[attribute.end] === "," ? 1 : 0));
  if (lineEnd !== undefined) return finish(file, [insert(file, lineEnd, onNewLine(file, code, attribute.start))]);
  const block = enclosingBlock(file.body, attribute);
  return block && finish(file, openBlock(file, block, code));
}

export function renameArgument(file: SourceFile, attribute: Attribute, newName: string): Edit[] | undefined {
  if (!isIdentifier(newName) || hasSibling(file, attribute, newName)) return undefined;
  return finish(file, [replace(file, attribute.name, file.syntax === "json" ? `"${newName}"` : newName)]);
}

/** The new text is native syntax, written with `\n` and two-space indents. */
export function replaceExpression(file: SourceFile, expression: Expression, newText: string): Edit[] | undefined {
  const parsed = readExpression(newText);
  if (!parsed || file.syntax === "json" || ("form" in expression && expression.form === "text")) return undefined;
  // Only a line ending may follow a heredoc's closing marker, and one must.
  if (isHeredoc(parsed) && !file.text.startsWith(lineEnding(file), expression.end)) return undefined;
  return finish(file, [replace(file, expression, fit(file, newText, indentAt(file, expression.start)))]);
}

/** Adds top-level blocks at the file's end, after one blank line. They are written with `\n` and two-space indents. */
export function appendBlocks(file: SourceFile, text: string): Edit[] | undefined {
  const errors = [...file.errors, ...parseNative(text).errors];
  if (file.syntax === "json" || errors.some((error) => error.message !== LEFT_OUT)) return undefined;
  const codeEnd = file.text.trimEnd().length;
  const endings = file.text.slice(codeEnd).split("\n").length - 1;
  const gap = lineEnding(file).repeat(codeEnd === 0 ? 0 : Math.max(0, 2 - endings));
  // Aligned by itself, so that the cost doesn't grow with the file.
  const [added] = realign(parseHcl(file.path, ""), [insert(file, 0, fit(file, `${text.trim()}\n`, ""))]);
  return added && [insert(file, file.text.length, gap + added.newText)];
}

/** Adds a nested block as the last item of a block, after a blank line. */
export function appendNestedBlock(file: SourceFile, block: Block, code: string): Edit[] | undefined {
  const closer = block.end - 1;
  const gap = firstItem(block) ? "\n" : "";
  if (!startsLine(file, closer)) return finish(file, openBlock(file, block, gap + code));
  const above = lineAt(file, lineAt(file, closer).start - 1);
  const isSpaced = skipSpaces(file.text, above.start) === above.end;
  const newText = fit(file, `\n${isSpaced ? "" : gap}${code}`, innerIndent(file, block));
  return finish(file, [insert(file, above.end, newText)]);
}

function argumentCode(file: SourceFile, name: string, expressionText: string): string | undefined {
  const isValid = file.syntax === "native" && isIdentifier(name) && readExpression(expressionText);
  return isValid ? `${name} = ${expressionText}` : undefined;
}

function hasSibling(file: SourceFile, attribute: Attribute, name: string): boolean {
  const { attributes } = enclosingBlock(file.body, attribute)?.body ?? file.body;
  return attributes.some((sibling) => sibling.name.text === name);
}

function onNewLine(file: SourceFile, code: string, indentedLike: number): string {
  const indent = indentAt(file, indentedLike);
  return lineEnding(file) + indent + fit(file, code, indent);
}

function prependItem(file: SourceFile, block: Block, code: string): Edit[] {
  const lineEnd = endOfLineAfter(file, block.body.start + 1);
  if (lineEnd === undefined) return openBlock(file, block, code);
  const indent = innerIndent(file, block);
  const isSpaced = lineAt(file, lineEnd + lineEnding(file).length).end === lineEnd + lineEnding(file).length;
  const gap = firstItem(block) && !isSpaced ? lineEnding(file) : "";
  return [insert(file, lineEnd, lineEnding(file) + indent + fit(file, code, indent) + gap)];
}

/** Gives a one-line block's content and its closing brace their own lines, with the code between them. */
function openBlock(file: SourceFile, block: Block, code: string): Edit[] {
  const inside = block.body.start + 1;
  const closer = block.end - 1;
  const ending = lineEnding(file);
  const indent = innerIndent(file, block);
  const contentStart = skipSpaces(file.text, inside);
  const contentEnd = skipSpacesBack(file.text, closer);
  const lastLines = fit(file, `\n${code}`, indent) + ending + indentAt(file, block.start);
  const close = replace(file, { start: contentEnd, end: closer }, lastLines);
  if (contentStart === closer || endOfLineAfter(file, inside) !== undefined) return [close];
  return [replace(file, { start: inside, end: contentStart }, ending + indent), close];
}

function firstItem({ body }: Block): Span | undefined {
  return body.attributes[0] ?? body.blocks[0];
}

function innerIndent(file: SourceFile, block: Block): string {
  const item = firstItem(block);
  if (item && startsLine(file, item.start)) return indentAt(file, item.start);
  return indentAt(file, block.start) + indentUnit(file);
}
