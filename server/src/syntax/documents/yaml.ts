// Reads YAML into an expression, as `yamldecode` reads it. An alias is its anchor's value in parentheses, and a map
// with a merge key is a call of `merge`. So both are followed, and left alone by edits, as a reference in HCL is.
import {
  type Alias,
  isAlias,
  isMap,
  isScalar,
  type Pair,
  parseAllDocuments,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { Span } from "../../base/position";
import { type Expression, MAX_DEPTH, type ObjectEntry, type ObjectLiteral, type Tuple } from "../syntax";
import type { Collection, Content } from "./document";
import { readsAsItself, resolve } from "./yaml-scalars";
import { scanTokens } from "./yaml-tokens";

const OPTIONS = { schema: "failsafe", uniqueKeys: false, keepSourceTokens: true, prettyErrors: false } as const;
const MERGE_KEY = "<<";
/** No function has this name, so its result is an unknown value that is made of the scalar's text. */
const UNSURE_SCALAR = "yaml::scalar";
/** With each alias counted as all that it stands for. */
const MOST_NODES = 400_000;

export function parseYaml(text: string): Content {
  const { comments, isPortable } = scanTokens(text);
  try {
    const [document, ...others] = parseAllDocuments(text, OPTIONS);
    if (!isPortable || (document && document.errors.length + document.warnings.length > 0)) return { comments };
    if (!document || others.length > 0) return { comments, isRefused: true };
    const converter = new Converter(text);
    const { collections, aliases } = converter;
    return { comments, root: converter.value(document.contents, text.length), collections, aliases };
  } catch (error) {
    // The library recurses, and has no limit of its own.
    if (error instanceof Unsure || error instanceof RangeError) return { comments };
    throw error;
  }
}

class Unsure extends Error {}

class Converter {
  readonly collections = new Map<Tuple | ObjectLiteral, Collection>();
  readonly aliases = new Map<Span, Expression>();
  readonly #anchors = new Map<string, { value: Expression; nodes: number; depth: number }>();
  #nodes = 0;
  #depth = 0;
  #deepest = 0;
  #flowLevel = 0;

  constructor(private readonly text: string) {}

  /** A value that is left out is a null at `offset`. */
  value(node: ParsedNode | null, offset: number): Expression {
    if (!node) return { kind: "null", start: offset, end: offset, text: "null" };
    if (isAlias(node)) return this.#alias(node);
    const [nodesBefore, deepestBefore] = [this.#nodes, this.#deepest];
    this.#deepest = ++this.#depth;
    this.#count(1, 0);
    // An alias inside its own anchor must not find an earlier one of that name.
    if (node.anchor) this.#anchors.delete(node.anchor);
    const value = isScalar(node) ? this.#scalar(node) : this.#collection(node);
    const depth = this.#deepest - --this.#depth;
    if (node.anchor) this.#anchors.set(node.anchor, { value, nodes: this.#nodes - nodesBefore, depth });
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return value;
  }

  #count(nodes: number, depth: number): void {
    this.#nodes += nodes;
    this.#deepest = Math.max(this.#deepest, this.#depth + depth);
    if (this.#nodes > MOST_NODES || this.#deepest > MAX_DEPTH / 2) throw new Unsure();
  }

  #alias({ source, range: [start, end] }: Alias.Parsed): Expression {
    const anchor = this.#anchors.get(source);
    if (!anchor) throw new Unsure();
    this.#count(anchor.nodes + 1, anchor.depth + 1);
    const alias: Expression = { kind: "parentheses", start, end, inner: anchor.value };
    this.aliases.set(alias, alias);
    return alias;
  }

  #scalar({ type, tag, source, range: [start, end] }: Scalar.Parsed): Expression {
    const written = this.text.slice(start, end);
    const isBlock = type === "BLOCK_LITERAL" || type === "BLOCK_FOLDED";
    const span = { start, end: start + written.trimEnd().length };
    // The library ends a block with a line break, even where the file has none.
    const value = isBlock && !/\n *$/.test(written) ? source.replace(/\n$/, "") : source;
    const string: Expression = { kind: "string", ...span, form: "quoted", value };
    if (type === "PLAIN" && this.#flowLevel > 0 && /^:|\?/.test(value)) throw new Unsure();
    if (tag || (type !== "PLAIN" && (!isBlock || readsAsItself(value)))) return string;
    const resolved = isBlock ? undefined : resolve(value);
    if (!resolved) return { kind: "call", ...span, name: UNSURE_SCALAR, arguments: [string], expandsLast: false };
    const { kind, text } = resolved;
    return kind === "string" ? { ...string, value: text } : { kind, ...span, text };
  }

  #collection(node: YAMLMap.Parsed | YAMLSeq.Parsed): Expression {
    if (node.flow) this.#flowLevel++;
    const value = isMap(node) ? this.#map(node) : this.#sequence(node);
    if (node.flow) this.#flowLevel--;
    return value;
  }

  #sequence(node: YAMLSeq.Parsed): Tuple {
    const items = node.items.map((item) => this.value(item, node.range[0]));
    const tokens = node.srcToken?.type === "block-seq" ? node.srcToken.items : [];
    const dashes = tokens.flatMap(({ start }) => start.filter(({ type }) => type === "seq-item-ind"));
    const members = items.map(({ start, end }, index) => ({ start: dashes[index]?.offset ?? start, end }));
    const span = spanOf(node, members);
    const tuple: Tuple = { kind: "tuple", ...span, items };
    this.collections.set(tuple, { ...span, isFlow: node.flow === true, members, first: 0 });
    return tuple;
  }

  /** In Terraform a merge key replaces the keys above it, as a later argument of `merge` does. */
  #map(node: YAMLMap.Parsed): Expression {
    const members = node.items.map((pair) => this.#entry(pair));
    const span = spanOf(node, members);
    const layers: Expression[] = [];
    let first = 0;
    const objectUpTo = (end: number): ObjectLiteral => {
      const object: ObjectLiteral = { kind: "object", ...span, entries: members.slice(first, end) };
      this.collections.set(object, { ...span, isFlow: node.flow === true, members, first });
      return object;
    };
    for (const [index, { key, value }] of members.entries()) {
      if (key.kind !== "string" || key.value !== MERGE_KEY) continue;
      if (!standsForMap(value)) throw new Unsure();
      layers.push(...(index > first ? [objectUpTo(index)] : []), value);
      first = index + 1;
    }
    const own = objectUpTo(members.length);
    if (layers.length === 0) return own;
    return { kind: "call", ...span, name: "merge", arguments: [...layers, own], expandsLast: false };
  }

  #entry(pair: Pair<ParsedNode, ParsedNode | null>): ObjectEntry {
    const key = asKey(this.value(pair.key, 0));
    const value = this.value(pair.value, key.end);
    if (value.kind === "parentheses") this.aliases.set(key, value);
    return { start: key.start, end: value.end, key, value };
  }
}

/** The library lets a block run on over the comments that follow it. */
function spanOf({ flow, range: [start, end] }: YAMLMap.Parsed | YAMLSeq.Parsed, members: readonly Span[]): Span {
  return flow ? { start, end } : { start: members[0]?.start ?? start, end: members.at(-1)?.end ?? end };
}

/** A key is resolved like any scalar, so `on` is "true". */
function asKey(key: Expression): Expression {
  if (key.kind === "string") return key;
  if (key.kind !== "bool" && key.kind !== "number") throw new Unsure();
  return { kind: "string", start: key.start, end: key.end, form: "quoted", value: key.text };
}

function standsForMap(value: Expression): boolean {
  if (value.kind === "parentheses") return standsForMap(value.inner);
  return value.kind === "object" || (value.kind === "call" && value.name === "merge");
}
