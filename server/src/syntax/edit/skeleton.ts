// Code with its strings and comments blanked out, at the same offsets, so that what is left can be read line by line.
import { applyEdits } from "../../base/edit";
import type { Span } from "../../base/position";
import { parseNative } from "../native/file";
import { childrenOf, expressionsIn } from "../query";
import type { Body, Expression } from "../syntax";
import { isHeredoc } from "./layout";

/** Without templates, heredocs and block comments, every string and comment ends on its line. */
const NEEDS_PARSER = /[$%]\{|<<|\/\*/;
const STRING_OR_COMMENT = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?:#|\/\/)[^\r\n]*/g;

/** A line comment keeps a `#`, and a heredoc becomes part of its first line. */
export function skeletonOf(text: string): string {
  if (NEEDS_PARSER.test(text)) return parsedSkeletonOf(text);
  return text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('"') ? "" : "#").padEnd(found.length, "x"));
}

function parsedSkeletonOf(text: string): string {
  const { body, comments } = parseNative(text);
  const blank = ({ start, end }: Span, head = ""): Span & { newText: string } => ({
    start,
    end,
    newText: head.padEnd(end - start, "x"),
  });
  const strings = expressionsIn(body).flatMap(stringsIn);
  const blanks = [
    ...labelsIn(body).map((label) => blank(label)),
    ...strings.map((string) => blank(string, breaksLine(text, string) ? "(\n" : "")),
    ...comments.map((comment) => blank(comment, text.startsWith("/*", comment.start) ? "" : "#")),
  ].sort((a, b) => a.start - b.start);
  let reached = 0;
  // A comment inside an interpolation is blanked with its string.
  const outermost = blanks.filter(({ start, end }) => start >= reached && (reached = end) > start);
  return applyEdits(text, outermost);
}

function labelsIn(body: Body): Span[] {
  const names = body.attributes.map((attribute) => attribute.name);
  return [...names, ...body.blocks.flatMap((block) => [...block.labels, ...labelsIn(block.body)])];
}

function stringsIn(expression: Expression): Expression[] {
  const isString = expression.kind === "string" || expression.kind === "template";
  return isString ? [expression] : childrenOf(expression).flatMap(stringsIn);
}

/** True when a line ends inside an interpolation, which ends a chain as an open bracket does. */
function breaksLine(text: string, part: Expression): boolean {
  if (part.kind === "string") return false;
  const isTemplate = part.kind === "template" && (isHeredoc(part) || part.form === "text");
  if (isTemplate || text.startsWith("%{", part.start)) return childrenOf(part).some((child) => breaksLine(text, child));
  return text.slice(part.start, part.end).includes("\n");
}
