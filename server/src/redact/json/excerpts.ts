// A short piece of a plan or a state that a bug report or a log quotes. What encloses it says where it ends.
import { Layer } from "../../base/layer";
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import { decoded } from "../../detect/text/encodings";

const LONGEST_EXCERPT = 8 * 1024;
const FENCE = /^ *(?:```|~~~).*\r?\n?/gm;
const INLINE_CODE = /(?<=`)[^`\n]+(?=`)/g;
const STRING = /(?<=(?<!\\)")(?:[^"\\\n]|\\.)+(?=")/g;
/** Where a cut has put the quotes out of step, a value is taken as words with no quotes. */
const TOKEN = /"((?:[^"\\\n]|\\.){0,8192})"( ?:)?|[^\s{}[\],:"]+/g;
const KEY = /^[A-Za-z_][\w.-]{0,80}$/;
const NO_VALUE = /^(?:true|false|null|\.+|…|)$/;

/** The fenced block, the inline code or the string that holds this offset. */
export function excerptAround(text: string, at: number): Span | undefined {
  const from = Math.max(0, at - LONGEST_EXCERPT);
  const near = text.slice(from, at + LONGEST_EXCERPT);
  const span = fencedAround(near, at - from) ?? quotedAround(near, at - from);
  return span && { start: from + span.start, end: from + span.end };
}

function fencedAround(text: string, at: number): Span | undefined {
  const fences = matchesIn(text, FENCE);
  const [opening, closing] = [fences.findLast(({ index }) => index < at), fences.find(({ index }) => index > at)];
  const start = opening && opening.index + opening[0].length;
  return start !== undefined && start <= at && closing ? { start, end: closing.index } : undefined;
}

/** A string whose brackets don't balance is one of several that a logger has cut a plan into. */
function quotedAround(text: string, at: number): Span | undefined {
  const lineStart = text.lastIndexOf("\n", at) + 1;
  const [line = ""] = text.slice(lineStart).split("\n", 1);
  const isEscaped = text[at - 1] === "\\";
  const spans = matchesIn(line, isEscaped ? STRING : INLINE_CODE).map(({ 0: content, index }) => ({
    start: lineStart + index,
    end: lineStart + index + content.length,
  }));
  const span = spans.find(({ start, end }) => start <= at && at < end);
  return span && isBalanced(text.slice(span.start, span.end)) ? span : undefined;
}

function isBalanced(text: string): boolean {
  let depth = 0;
  for (const [brace] of matchesIn(text, /[{}]/g)) if ((depth += brace === "{" ? 1 : -1) < 0) return false;
  return depth === 0;
}

/** All but its keys and its punctuation. */
export function valuesOfExcerpt(text: string): Span[] {
  const layer = /(?<!\\)"/.test(text) ? new Layer(text) : decoded(new Layer(text), "backslash");
  return matchesIn(layer.text, TOKEN).flatMap(({ 0: token, 1: content, 2: colon, index }) => {
    const isKept =
      content === undefined ? NO_VALUE.test(token) : content === "" || (colon !== undefined && KEY.test(content));
    const start = content === undefined ? index : index + 1;
    return isKept ? [] : layer.original({ start, end: start + (content ?? token).length });
  });
}
