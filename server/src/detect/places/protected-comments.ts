// A comment has no syntax that shows where a secret ends, so one that may hold a secret is hidden whole.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import { textOf } from "../../syntax/query";
import type { SourceFile } from "../../syntax/syntax";
import { mentionsCredential } from "../masked-names";
import { JSON_COMMENT } from "../written/comments";

const COMMENT_START = /^(?:#+|\/\/+|\/\*+)\s*(?:driftlens:ignore\s+[\w/*-]+(?:\s*,\s*[a-z]+\/[\w*-]+)*\s*)?/;

/** Words and the punctuation of a sentence, with nothing that introduces, quotes or joins a value. */
const SENTENCES = /^(?:(?:[A-Z]?[a-z]{1,15}(?:n't|'s)?|[A-Z]{1,5}s?|\d{1,3})[.,]?(?:\s+|$))+$/;
const FUNCTION_WORD = /^(?:an?|the|for|of|and|or|by|in|on|at|from|with|that|which|when|every|each|must|can|may|only)$/i;
const INTRODUCES_VALUE = /^(?:is|was|are|were|be|to|as|now|uses?|using|used|try|old|previous(?:ly)?|default)$/i;
const LONGEST_SENTENCES = 2000;

/** Those that may state a credential, or stand on the line of one. Comments on adjacent lines count as one. */
export function protectedCommentsOf(file: SourceFile, hidden: readonly Span[]): Span[] {
  if (file.syntax === "json") return protectedJsonCommentsOf(file.text);
  const lineOf = (offset: number): number => file.lines.positionAt(offset).line;
  const guarded = new Set(hidden.map(({ end }) => lineOf(end)));
  const isBesideCredential = (comment: Span): boolean => {
    const line = lineOf(comment.start);
    const before = file.text.slice(Math.max(file.lines.lineSpan(line).start, comment.start - 200), comment.start);
    return guarded.has(line) || speaksOfCredential(before);
  };
  return paragraphsOf(file).flatMap((comments) => {
    const words = comments.map((comment) => wordsOfComment(file, comment));
    const text = words.map((span) => textOf(file, span)).join(" ");
    return comments.some(isBesideCredential) || mayStateCredential(text) ? words : [];
  });
}

function protectedJsonCommentsOf(text: string): Span[] {
  return matchesIn(text, JSON_COMMENT).flatMap(({ 0: words, index }) =>
    mayStateCredential(words) ? { start: index, end: index + words.length } : [],
  );
}

/** "Rotate the password every 90 days" leaves no room for one: its sentence goes on right after the name. */
function mayStateCredential(text: string): boolean {
  if (!speaksOfCredential(text)) return false;
  if (text.length > LONGEST_SENTENCES || !SENTENCES.test(text.trim())) return true;
  const words = text
    .trim()
    .split(/[.,]?\s+|\.$/)
    .filter(Boolean);
  const first = words.findIndex(speaksOfCredential);
  const goesOn = (word: string, at: number): boolean =>
    !speaksOfCredential(word) || FUNCTION_WORD.test(words[at + 1] ?? "the");
  return !words.every(goesOn) || words.slice(Math.max(0, first - 3)).some((word) => INTRODUCES_VALUE.test(word));
}

function paragraphsOf({ comments, text }: SourceFile): Span[][] {
  const paragraphs: Span[][] = [];
  for (const [index, comment] of comments.entries()) {
    const isNext = index > 0 && /^[ \t]*\r?\n?[ \t]*$/.test(text.slice(comments[index - 1]?.end, comment.start));
    if (isNext) paragraphs.at(-1)?.push(comment);
    else paragraphs.push([comment]);
  }
  return paragraphs;
}

/** Without its markers, and without a suppression's own words. */
export function wordsOfComment(file: SourceFile, comment: Span): Span {
  const text = textOf(file, comment);
  const words = (text.startsWith("/*") ? text.replace(/\*\/$/, "") : text).trimEnd();
  return { start: comment.start + (COMMENT_START.exec(words)?.[0].length ?? 0), end: comment.start + words.length };
}

function speaksOfCredential(text: string): boolean {
  return mentionsCredential(text) || /\blogins?\b/i.test(text);
}
