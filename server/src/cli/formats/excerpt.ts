// A source line with a caret under it.
import type { Place } from "../../base/position";
import { type Details, SENSITIVE } from "../../report/report";
import { printable } from "../terminal";

/** A plan's JSON is one line of any length. */
const LONGEST = 160;
const LEAD = 40;
const WIDE = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\uff01-\uff60]/gu;

export interface Excerpt {
  readonly source: string;
  readonly padding: string;
  readonly carets: string;
}

export function excerptOf(details: Details, { file, range: { start, end } }: Place): Excerpt | undefined {
  const [line] = details.excerpt(file, start.line, start.line);
  if (!line || start.character > line.length + LONGEST) return undefined;
  const from = Math.min(details.columnInExcerpt(file, start), line.length);
  const to = end.line === start.line ? from + end.character - start.character : line.length;
  // An underline ends with the first mask in it, or it would give away the secret's length.
  const mask = line.indexOf(SENSITIVE, from);
  const closingQuote = from < mask && line[mask + SENSITIVE.length] === '"' ? 1 : 0;
  const stop = mask !== -1 && to > mask ? mask + SENSITIVE.length + closingQuote : to;

  const left = line.length > LONGEST && from > LEAD ? from - LEAD : 0;
  const right = left + LONGEST;
  const before = (left > 0 ? "…" : "") + shown(line.slice(left, from));
  return {
    source: before + shown(line.slice(from, right)) + (right < line.length ? "…" : ""),
    padding: " ".repeat(widthOf(before)),
    carets: "^".repeat(Math.max(1, widthOf(shown(line.slice(from, Math.min(stop, right)))))),
  };
}

function shown(text: string): string {
  return printable(text).replaceAll("\t", "    ");
}

function widthOf(text: string): number {
  return text
    .replace(/\p{Mn}/gu, "")
    .replace(WIDE, "  ")
    .replace(/./gu, " ").length;
}
