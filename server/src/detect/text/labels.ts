// Reads backwards from a `=` or a `:`: what is the name, and is it one at all?
import type { Label } from "./fields";

const LONGEST_LABEL = 200;
const NAME_UNITS = new Uint8Array(128).map((_, code) => Number(/[\w.@%-]/.test(String.fromCharCode(code))));
/** `user[password]`, `api_keys[0]`. */
const SUBSCRIPTS = /(?:\[[\w.-]{0,80}\]){1,4}$/;
/** Indentation, the signs of a diff, a list, a comment or curl's trace, and what sets a variable. */
const LINE_LEAD = /^[\s>+~<*#/-]*(?:(?:export|set|ENV|ARG|declare -x) +|\$env:|\$|\w{1,20}(?<=-\w+)=)?$/;
const FIRST_WORD = /^\s*([A-Z][A-Za-z]+) $/;
/** Terraform's messages start with an address, or with a path from the resource's root. */
const ADDRESS = /^(?:\.|(?:module|data|ephemeral|var|local|output|provider)\.|[a-z\d]+_[a-z\d_]+\.[\w-]+(?:\[|$))/;

export function labelBefore(text: string, end: number): Label | undefined {
  const limit = Math.max(0, end - LONGEST_LABEL);
  let from = end - (text[end - 1] === "]" ? (SUBSCRIPTS.exec(text.slice(limit, end))?.[0].length ?? 0) : 0);
  while (from > limit && NAME_UNITS[text.charCodeAt(from - 1)] === 1) from--;
  if (from === end) return undefined;
  if (text[from - 1] === "\\") from += text.startsWith("u00", from) ? 5 : 1;
  const name = text.slice(from, end);
  return from < end ? { name: name.includes("%") ? name.replace(/%[\da-f]{2}/gi, ".") : name, from } : undefined;
}

export function leadsLine(text: string, lineStart: number, { from }: Label): boolean {
  return from === lineStart || (from - lineStart <= LONGEST_LABEL && LINE_LEAD.test(text.slice(lineStart, from)));
}

/** Before a colon, in the middle of a line. A header such as `X-Api-Key` is a name wherever it stands. */
export function isWordOfSentence(text: string, { name, from }: Label): boolean {
  const followsWord = /[\p{L}\p{N}"')] $/u.test(text.slice(Math.max(0, from - 2), from));
  return followsWord && !/^[A-Z][A-Za-z]*(?:-[A-Z][A-Za-z]*)+$|^x-|^(?:cookie|authorization)$/i.test(name);
}

export function isAddress({ name }: Label): boolean {
  return ADDRESS.test(name);
}

/** Where a field starts, together with its indentation and the line break before that. */
export function leadOf(text: string, { from }: Label): number {
  const before = text.slice(Math.max(0, from - LONGEST_LABEL), from);
  return from - (/\n[ \t]*(?:[-+~] +)?$/.exec(before)?.[0].length ?? 0);
}

/** A name of two words that starts its line, as `API Key` does. After a verb, the second is part of a sentence. */
export function withFirstWord(text: string, lineStart: number, label: Label): Label {
  const { name, from } = label;
  const word =
    text[from - 1] === " " && from - lineStart < 40 ? FIRST_WORD.exec(text.slice(lineStart, from))?.[1] : undefined;
  const isTitle = word !== undefined && /^[A-Z][a-z]+$/.test(name) && !/(?:ing|ed|Invalid|Error|Enter)$/.test(word);
  return isTitle ? { name: `${word} ${name}`, from: from - word.length - 1 } : label;
}
