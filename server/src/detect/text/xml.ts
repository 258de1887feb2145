// One XML tag at a time. The text around it may be anything, and `<nil>` or `<PASSWORD>` is no element.
import { isAt, lineEnd, matchFrom, skip } from "./cursor";
import type { Enclosed } from "./fields";

export interface Tag {
  /** Without its namespace. */
  readonly name: string;
  /** The tag that closes it. */
  readonly closer: string;
  readonly role: "opens" | "closes" | "empty" | "leaf";
  readonly attributes: readonly Enclosed[];
  /** The text of a leaf. */
  readonly content?: Enclosed;
  readonly end: number;
}

const TAG_NAME = /<\/?((?:[\w.-]{1,40}:)?([A-Za-z_][\w.-]{0,80}))/y;
const ATTRIBUTE = /\s+(?:[\w.-]{1,40}:)?([\w.-]{1,80}) ?= ?(?:"([^"<]*)"|'([^'<]*)')/y;
const TAG_END = /\s*\/?>/y;
const CDATA = /\s*<!\[CDATA\[/y;
const BEFORE_CHILD = /\s*<[\w/!]/y;
const UP_TO_TAG = /[^<]*/y;
/** A client that forgets to escape leaves a `<` in the text. */
const LONGEST_UNESCAPED = 200;

export function tagAt(text: string, from: number): Tag | undefined {
  const { 0: opening, 1: qualified = "", 2: name = "" } = matchFrom(TAG_NAME, text, from) ?? [];
  if (opening === undefined) return undefined;
  const attributes: Enclosed[] = [];
  const end = skip(TAG_END, text, readAttributes(text, from + opening.length, attributes));
  if (end === undefined) return undefined;
  const tag = { name, closer: `</${qualified}>`, attributes, end };
  if (opening[1] === "/") return { ...tag, role: "closes" };
  if (text[end - 2] === "/") return { ...tag, role: "empty" };
  const content = contentAt(text, end, tag.closer);
  if (content) return { ...tag, role: "leaf", content: { ...content, kind: "string", name, from }, end: content.end };
  return isAt(BEFORE_CHILD, text, end) ? { ...tag, role: "opens" } : undefined;
}

function readAttributes(text: string, start: number, attributes: Enclosed[]): number {
  let at = start;
  for (let match; (match = matchFrom(ATTRIBUTE, text, at)); at += match[0].length) {
    const { 0: whole, 1: name = "", 2: quoted, 3: value = quoted ?? "" } = match;
    const end = at + whole.length - 1;
    attributes.push({ kind: "string", name, from: at, start: end - value.length, end, encoding: "entity" });
  }
  return at;
}

function contentAt(
  text: string,
  start: number,
  closer: string,
): Pick<Enclosed, "start" | "end" | "encoding"> | undefined {
  const data = skip(CDATA, text, start);
  if (data !== undefined) {
    const end = text.indexOf("]]>", data);
    return { start: data, end: end === -1 ? text.length : end, encoding: "none" };
  }
  const end = endOfText(text, start, closer);
  return end === undefined ? undefined : { start, end, encoding: "entity" };
}

function endOfText(text: string, start: number, closer: string): number | undefined {
  const next = skip(UP_TO_TAG, text, start) ?? start;
  if (text.startsWith(closer, next)) return next;
  if (isAt(BEFORE_CHILD, text, start)) return undefined;
  const unescaped = text.slice(next, next + LONGEST_UNESCAPED).indexOf(closer);
  if (unescaped !== -1) return next + unescaped;
  const isCutOff = isAt(/[^\s,.:;)\]}"']/y, text, start) && isAt(/[^<\r\n]*(?:[\r\n]|$)/y, text, start);
  return isCutOff ? lineEnd(text, start) : undefined;
}
