// The structure of a document: JSON by its grammar, and YAML, TOML, INI, scripts and plan text by lines and indents.
// Templates and diffs are valid in no grammar, so the reading by lines never fails.
import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";

export interface Entry {
  /** An item of a list, or a line of a block of text, has none. */
  readonly key?: string;
  /** Without its quotes. */
  readonly scalar?: Span & { readonly text: string };
  readonly entries: Entry[];
}

/** Walks of an outline recurse. */
const DEEPEST = 100;
const LINE = /[^\r\n]+/g;
/** The indent, with any dash of a list or sign of a diff. */
const LEAD = /^\s*((?:[-+~] +)*)/;
const KEY = /^(?:(?:export|set|ENV|ARG) +|\$(?:env:)?)?(["']?)([\w.@/-]{1,200})\1[ \t]*(?:=>?|:=|:(?=\s|$|["']))[ \t]*/;
/** Of YAML, or a tag. It is no part of the value that follows. */
const ANCHOR = /^(?:&[\w-]+|!!\w+) +(?=[^\s#])/;
/** Of INI and TOML. It holds the lines below it, though they are not indented. */
const SECTION = /^\[{1,2}([\w.-]+)\]{1,2}\s*$/;
const SECTION_INDENT = -1;
const OPENS = /^(?:[|>][-+\d]*|<<-?\w+|(?:\w+\()?[[{(]?)\s*(?:#.*)?$/;
const CLOSES = /^(?:[\]})]+,?(?: -> null)?$|#|\/\/|---$)/;
const QUOTED = /^(["'])((?:(?!\1)[^\\]|\\.){0,8192})\1,?\s*(?:#.*)?$/;

export function outlineOf(text: string): Entry[] {
  const tree = /^\s*[[{]/.test(text) ? jsonTreeOf(text) : undefined;
  return tree ? entryOf(tree, text).entries : entriesByLine(text);
}

function jsonTreeOf(text: string): Node | undefined {
  if (/(?:[[{][^[\]{}]*){200}/.test(text)) return undefined;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  return errors.length === 0 ? tree : undefined;
}

function entryOf(node: Node, text: string): Entry {
  const { type, offset, length, children = [] } = node;
  const [key, value] = children;
  if (type === "property" && key && value) return { ...entryOf(value, text), key: String(key.value) };
  const end = offset + length;
  if (type === "string") return { scalar: { start: offset + 1, end: end - 1, text: String(node.value) }, entries: [] };
  if (type === "number") return { scalar: { start: offset, end, text: text.slice(offset, end) }, entries: [] };
  return { entries: children.map((child) => entryOf(child, text)) };
}

function entriesByLine(text: string): Entry[] {
  const top: Entry[] = [];
  const open: { readonly indent: number; readonly entries: Entry[] }[] = [];
  const add = (indent: number, entry: Entry): void => {
    while ((open.at(-1)?.indent ?? -Infinity) >= indent) open.pop();
    (open.at(-1)?.entries ?? top).push(entry);
    if (open.length < DEEPEST) open.push({ indent, entries: entry.entries });
  };
  for (const { 0: line, index } of matchesIn(text, LINE)) {
    const [lead = "", signs = ""] = LEAD.exec(line) ?? [];
    const content = line.slice(lead.length).trimEnd();
    if (content === "" || CLOSES.test(content)) continue;
    const section = SECTION.exec(line)?.[1];
    if (section !== undefined) {
      add(SECTION_INDENT, { key: section, entries: [] });
      continue;
    }
    // Each dash of YAML starts an item, which may stand as far left as its list's key. A diff's sign starts none.
    if (signs.startsWith("-") && !/^\S+ += /.test(content)) add(lead.length - 1, { entries: [] });
    add(lead.length, entryOfLine(content, index + lead.length));
  }
  return top;
}

function entryOfLine(content: string, offset: number): Entry {
  const [label = "", , key] = KEY.exec(content) ?? [];
  const anchor = /:\s+$/.test(label) ? ANCHOR.exec(content.slice(label.length))?.[0] : undefined;
  const head = label + (anchor ?? "");
  const value = content.slice(head.length);
  const block = key === undefined ? /^([\w-]+) \{$/.exec(content)?.[1] : undefined;
  if (block !== undefined || OPENS.test(value)) return { key: key ?? block, entries: [] };
  const quoted = QUOTED.exec(value)?.[2];
  const start = offset + head.length + (quoted === undefined ? 0 : 1);
  const text = quoted ?? value;
  return { key, scalar: { start, end: start + text.length, text }, entries: [] };
}
