// Whatever lists items between brackets: tuples, objects, the arguments of a call, and `for`.
import { compact } from "../../base/collections";
import type { Call, Expression, For, ObjectEntry } from "../syntax";
import { atNextItem, isCloser, skipBrokenItem, skipElision, takeName } from "./recovery";
import type { ExpressionParser, Scanner } from "./scanner";

/** A name or a comment follows, so this is no key or variable that is called `for`. */
const FOR = /for(?=\s+(?:[A-Za-z_#/]|[^\s -~]))/y;
const AFTER_BARE_KEY = /[ \t]*(?:=(?!=)|:(?!:))/y;

type Closer = "]" | "}" | ")";

export function parseTuple(scanner: Scanner, parseExpression: ExpressionParser): Expression {
  const { at: start, indent } = scanner;
  if (opensFor(scanner)) return parseFor(scanner, parseExpression, start, "tuple");
  const items: Expression[] = [];
  const end = parseItems(scanner, start, indent, "]", () => items.push(parseExpression(scanner)));
  return { kind: "tuple", start, end: Math.max(end, items.at(-1)?.end ?? end), items: compact(items) };
}

export function parseObject(scanner: Scanner, parseExpression: ExpressionParser): Expression {
  const { at: start, indent } = scanner;
  if (opensFor(scanner)) return parseFor(scanner, parseExpression, start, "object");
  const entries: ObjectEntry[] = [];
  const end = parseItems(scanner, start, indent, "}", () => entries.push(parseEntry(scanner, parseExpression)));
  return { kind: "object", start, end: Math.max(end, entries.at(-1)?.end ?? end), entries: compact(entries) };
}

export function parseArguments(scanner: Scanner, parseExpression: ExpressionParser, start: number, name: string): Call {
  const items: Expression[] = [];
  let expandsLast = false;
  const end = parseItems(scanner, scanner.at++, scanner.indent, ")", () => {
    items.push(parseExpression(scanner));
    expandsLast = !scanner.lost && scanner.take("...");
  });
  return {
    kind: "call",
    start,
    end: Math.max(end, items.at(-1)?.end ?? end),
    name,
    arguments: compact(items),
    expandsLast,
  };
}

/** Reads up to the closer, and returns the offset after it. If there is none, it returns the one after the opener. */
function parseItems(scanner: Scanner, opener: number, indent: number, closer: Closer, parseItem: () => void): number {
  const { multiline } = scanner;
  // Inside a block, an opener in the first column may be pasted code that lost its indentation.
  const goesByIndent = indent > 0 || scanner.depth === 1;
  scanner.multiline = closer !== "}";
  let end = opener + 1;
  for (;;) {
    const next = scanner.skip(true);
    const hasLeft = goesByIndent && scanner.hasLeft(indent);
    if (next === closer && !hasLeft) {
      end = ++scanner.at;
      break;
    }
    if (hasLeft || next === "" || isCloser(next) || (scanner.multiline && atNextItem(scanner))) {
      scanner.unclosed("bracket", opener);
      break;
    }
    if ((next === "." || next === "…") && skipElision(scanner)) continue;
    parseItem();
    endItem(scanner);
  }
  scanner.multiline = multiline;
  return end;
}

function endItem(scanner: Scanner): void {
  const next = scanner.lost ? "" : scanner.skip();
  if (next !== "" && next !== "," && next !== "\n" && !isCloser(next)) {
    if (scanner.at !== scanner.firstInLine) scanner.fail("Expected a comma.");
    else if (!atNextItem(scanner)) scanner.report("Expected a comma before this.", scanner.at, scanner.at + 1);
  }
  if (scanner.lost && scanner.multiline && atNextItem(scanner)) scanner.lost = false;
  if (scanner.lost) skipBrokenItem(scanner, ",)]}");
  scanner.take(",");
}

function parseEntry(scanner: Scanner, parseExpression: ExpressionParser): ObjectEntry {
  const start = scanner.at;
  const key = parseKey(scanner, parseExpression);
  if (!scanner.lost && scanner.skip() === ":") scanner.at++;
  else scanner.expect("=");
  const value = parseExpression(scanner);
  return { start, end: value.end, key, value };
}

function parseKey(scanner: Scanner, parseExpression: ExpressionParser): Expression {
  const start = scanner.at;
  const name = scanner.identifier();
  if (name !== "" && scanner.sees(AFTER_BARE_KEY))
    return { kind: "string", start, end: scanner.at, form: "text", value: name };
  scanner.at = start;
  const key = parseExpression(scanner);
  if (key.kind !== "variable") return key;
  return { kind: "string", start: key.start, end: key.end, form: "text", value: key.name };
}

function opensFor(scanner: Scanner): boolean {
  scanner.at++;
  return scanner.skip(true) === "f" && scanner.match(FOR) !== "";
}

/** Reads `key, value in collection`. */
export function parseForClause(
  scanner: Scanner,
  parseExpression: ExpressionParser,
): Pick<For, "keyName" | "valueName" | "collection"> {
  const first = parseLoopName(scanner);
  const second = scanner.skip() === "," && scanner.expect(",") ? parseLoopName(scanner) : undefined;
  scanner.skip();
  if (!scanner.keyword("in")) scanner.fail('Expected "in".');
  const collection = parseExpression(scanner);
  return second === undefined ? { valueName: first, collection } : { keyName: first, valueName: second, collection };
}

function parseLoopName(scanner: Scanner): string {
  scanner.skip();
  const name = takeName(scanner);
  if (name === "") scanner.fail("Expected a name.");
  return name;
}

function parseFor(scanner: Scanner, parseExpression: ExpressionParser, start: number, form: "tuple" | "object"): For {
  const { multiline } = scanner;
  scanner.multiline = true;
  const clause = parseForClause(scanner, parseExpression);
  scanner.expect(":");
  const key = form === "object" ? parseExpression(scanner) : undefined;
  if (key) scanner.expect("=>");
  const value = parseExpression(scanner);
  const groups = !scanner.lost && scanner.take("...");
  const hasCondition = !scanner.lost && scanner.skip() === "i" && scanner.keyword("if");
  const condition = hasCondition ? parseExpression(scanner) : undefined;
  const closer = form === "object" ? "}" : "]";
  if (!scanner.expect(closer) && !atNextItem(scanner)) {
    skipBrokenItem(scanner, ")]}");
    scanner.skip();
    scanner.lost = !scanner.take(closer);
  }
  scanner.multiline = multiline;
  return { kind: "for", start, end: scanner.at, form, ...clause, key, value, groups, condition };
}
