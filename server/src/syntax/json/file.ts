import { type ParseError as JsonError, type Node, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Span } from "../../base/position";
import type { Content } from "../documents/document";
import { literalOf } from "../literals";
import { walk } from "../query";
import {
  type Attribute,
  type Block,
  type Body,
  type Expression,
  MAX_DEPTH,
  type Name,
  type Parsed,
  type ParseError,
  TOO_DEEP,
} from "../syntax";
import { CONFIGURATION_FILE, type Reading, type Shape, VARIABLES_FILE } from "./shapes";
import { parseString } from "./string";

export function parseJson(path: string, text: string): Parsed {
  const { root, errors } = readTree(text);
  const shape = /\.tfvars\.json$/i.test(path) ? VARIABLES_FILE : CONFIGURATION_FILE;
  if (root && root.type !== "object") errors.push({ ...spanOf(root), message: "Expected a JSON object." });
  const body = root && new Converter(text, errors).body(root, shape);
  return {
    body: { attributes: [], blocks: [], ...body, start: 0, end: text.length },
    comments: [],
    errors: errors.sort((a, b) => a.start - b.start),
  };
}

/** JSON that is only data, as `jsondecode` reads it. */
export function parseJsonData(text: string): Content {
  const { root, errors } = readTree(text);
  if (!root || errors.length > 0) return { isRefused: errors.every(({ message }) => message !== TOO_DEEP) };
  const expression = new Converter(text, errors).expression(root, "literal");
  return errors.length > 0 || walk(expression).some(isReadOtherwise) ? {} : { root: expression };
}

/** Terraform refuses some keys that are given twice, keeps the sign of a zero, and replaces half a surrogate pair. */
function isReadOtherwise(expression: Expression): boolean {
  if (expression.kind === "number") return Object.is(Number(expression.text), -0);
  if (expression.kind === "string") return /\p{Cs}/u.test(expression.value);
  const entries = expression.kind === "object" ? expression.entries : [];
  return new Set(entries.map(({ key }) => literalOf(key))).size < entries.length;
}

function readTree(text: string): { root?: Node; errors: ParseError[] } {
  const found: JsonError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text.replace(/^\uFEFF/, " "), found, { disallowComments: true });
  } catch {
    // The library recurses, and has no limit of its own.
    return { errors: [{ start: 0, end: 1, message: TOO_DEEP }] };
  }
  const errors = found.map(({ error, offset, length }) => ({
    start: offset,
    end: Math.min(offset + length, text.length),
    message: `Not JSON: ${jsonErrorInWords(error)}.`,
  }));
  return { root, errors };
}

export function jsonErrorInWords(error: JsonError["error"]): string {
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
}

function spanOf({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}

/** A half-typed property has no value, and is left out. */
function propertiesOf(node: Node): { key: Node; name: Name; value: Node }[] {
  if (node.type !== "object") return [];
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? [{ key, name: { ...spanOf(key), text: String(key.value) }, value }] : [],
  );
}

class Converter {
  #depth = 0;

  constructor(
    readonly text: string,
    readonly errors: ParseError[],
  ) {}

  body(node: Node, { blocks: shapes = {}, expressions, reading = "template" }: Shape): Body {
    const attributes: Attribute[] = [];
    const blocks: Block[] = [];
    for (const { name, value: child } of this.#enter(node) ? propertiesOf(node) : []) {
      if (name.text === "//") continue;
      const shape = Object.hasOwn(shapes, name.text) ? shapes[name.text] : undefined;
      if (shape) {
        this.#addBlocks(blocks, child, shape, name, []);
        continue;
      }
      const value = this.expression(child, expressions?.includes(name.text) ? "expression" : reading);
      attributes.push({ kind: "attribute", start: name.start, end: spanOf(child).end, name, value });
    }
    this.#depth--;
    return { ...spanOf(node), attributes, blocks };
  }

  /** Each label is one level of objects, and any level may be a list of such objects. */
  #addBlocks(blocks: Block[], node: Node, shape: Shape, type: Name, labels: readonly Name[]): void {
    for (const item of node.type === "array" ? (node.children ?? []) : [node]) {
      if (item.type !== "object") {
        if (item.type !== "null") this.errors.push({ ...spanOf(item), message: "Expected a JSON object." });
      } else if (labels.length < (shape.labels ?? 0)) {
        for (const { name, value } of propertiesOf(item)) {
          if (name.text !== "//") this.#addBlocks(blocks, value, shape, type, [...labels, name]);
        }
      } else {
        const body = this.body(item, shape);
        blocks.push({ kind: "block", start: (labels.at(-1) ?? type).start, end: body.end, type, labels, body });
      }
    }
  }

  expression(node: Node, reading: Reading): Expression {
    const expression: Expression = this.#enter(node)
      ? this.#convert(node, reading)
      : { kind: "invalid", ...spanOf(node) };
    this.#depth--;
    return expression;
  }

  #convert(node: Node, reading: Reading): Expression {
    const span = spanOf(node);
    switch (node.type) {
      case "string":
        return parseString(this.text, { ...span, value: String(node.value), depth: this.#depth }, reading, this.errors);
      case "array":
        return { kind: "tuple", ...span, items: (node.children ?? []).map((item) => this.expression(item, reading)) };
      case "object": {
        const entries = propertiesOf(node).map(({ key, value }) => ({
          start: key.offset,
          end: spanOf(value).end,
          key: this.expression(key, reading === "literal" ? reading : "template"),
          value: this.expression(value, reading),
        }));
        return { kind: "object", ...span, entries };
      }
      default: {
        const kind = node.type === "number" || node.type === "null" ? node.type : "bool";
        return { kind, ...span, text: this.text.slice(span.start, span.end) };
      }
    }
  }

  #enter(node: Node): boolean {
    if (++this.#depth <= MAX_DEPTH) return true;
    this.errors.push({ start: node.offset, end: node.offset + 1, message: TOO_DEEP });
    return false;
  }
}
