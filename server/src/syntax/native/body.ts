import { compact } from "../../base/collections";
import { MAX_DEPTH, TOO_DEEP, type Attribute, type Block, type Body, type Name } from "../syntax";
import { parseExpression } from "./expression";
import { atNextItem, skipBrokenItem, skipElision } from "./recovery";
import type { Scanner } from "./scanner";
import { parseQuoted } from "./template";

const BRACE_ON_NEXT_LINE = /[ \t\r\n]*\{/y;

/** Reads an argument or a block. It always moves on, and leaves the scanner ready for the next item. */
export function parseItem(scanner: Scanner): Attribute | Block | undefined {
  const name = parseName(scanner);
  let item: Attribute | Block | undefined;
  if (name) item = scanner.skip(false) === "=" ? parseAttribute(scanner, name) : parseBlock(scanner, name);
  else if (!skipElision(scanner)) scanner.fail("Expected an argument or a block.");
  if (scanner.lost) skipBrokenItem(scanner, scanner.depth > 0 ? "}" : "");
  return item;
}

/** Terraform 0.11 allowed quotes around any name. */
function parseName(scanner: Scanner): Name | undefined {
  const start = scanner.at;
  if (scanner.peek() !== '"') {
    const text = scanner.identifier();
    return text === "" ? undefined : { start, end: scanner.at, text };
  }
  const quoted = parseQuoted(scanner, parseExpression);
  if (quoted.kind === "string") return { start, end: quoted.end, text: quoted.value };
  scanner.report("A name can't hold an interpolation.", start, quoted.end);
  return { start, end: quoted.end, text: scanner.text.slice(start + 1, quoted.end - 1) };
}

function parseAttribute(scanner: Scanner, name: Name): Attribute {
  scanner.at++;
  const value = parseExpression(scanner);
  // A value that lacks its closing bracket ends where the next item starts.
  if (atNextItem(scanner)) scanner.lost = false;
  else if (!scanner.lost && scanner.at !== scanner.firstInLine) endAttribute(scanner);
  return { kind: "attribute", start: name.start, end: value.end, name, value };
}

function endAttribute(scanner: Scanner): void {
  const next = scanner.skip(false);
  // Terraform 0.11 allowed the comma.
  if (next === ",") scanner.at++;
  else if (next !== "\n" && next !== "" && next !== "}") scanner.fail("Expected the line to end after the value.");
}

function parseBlock(scanner: Scanner, type: Name): Block | undefined {
  const labels: Name[] = [];
  while (!scanner.lost && scanner.skip(false) !== "{") {
    const label = parseName(scanner);
    if (label) labels.push(label);
    else if (scanner.sees(BRACE_ON_NEXT_LINE)) scanner.skip(true);
    else scanner.fail(labels.length === 0 ? 'Expected "=" or "{".' : 'Expected "{".');
  }
  if (scanner.depth >= MAX_DEPTH) scanner.fail(TOO_DEEP);
  if (scanner.lost) return undefined;
  const body = parseBody(scanner);
  return { kind: "block", start: type.start, end: body.end, type, labels: compact(labels), body };
}

export function parseBody(scanner: Scanner): Body {
  const attributes: Attribute[] = [];
  const blocks: Block[] = [];
  const { at: start, indent } = scanner;
  let end = ++scanner.at;
  scanner.depth++;
  for (;;) {
    const next = scanner.skip(true);
    // An opener in the first column may be pasted code that lost its indentation.
    if (next === "" || (indent > 0 && scanner.hasLeft(indent))) {
      scanner.unclosed("block", start);
      break;
    }
    if (next === "}") {
      end = ++scanner.at;
      break;
    }
    const item = parseItem(scanner);
    if (item?.kind === "attribute") attributes.push(item);
    else if (item) blocks.push(item);
    end = item?.end ?? scanner.at;
  }
  scanner.depth--;
  return { start, end, attributes: compact(attributes), blocks: compact(blocks) };
}
