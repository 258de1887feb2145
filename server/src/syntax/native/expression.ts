import type { Expression } from "../syntax";
import { parseArguments, parseObject, parseTuple } from "./collection";
import { takeName } from "./recovery";
import type { Scanner } from "./scanner";
import { parseHeredoc, parseQuoted } from "./template";

const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const DIGITS = /\d+/y;
const FULL_SPLAT = /\[\s*\*\s*\]/y;
const OPERATOR = /\|\||&&|[=!<>]=|[<>+*/-]|%(?!\{)/y;
const PRECEDENCE = new Map(
  [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]].flatMap((operators, level) =>
    operators.map((operator) => [operator, level] as const),
  ),
);

export function parseExpression(scanner: Scanner): Expression {
  return nested(scanner, parseConditional);
}

/** Reads an expression that may span lines, because brackets enclose it. */
export function parseEnclosed(scanner: Scanner, closer: string): Expression {
  const { multiline } = scanner;
  scanner.multiline = true;
  const inner = parseExpression(scanner);
  scanner.expect(closer);
  scanner.multiline = multiline;
  return inner;
}

function nested(scanner: Scanner, parse: (scanner: Scanner) => Expression): Expression {
  if (scanner.lost) return { kind: "invalid", start: scanner.at, end: scanner.at };
  const { deepest } = scanner;
  scanner.deepest = scanner.depth++;
  const expression = scanner.deepen() ? parse(scanner) : nested(scanner, parse);
  scanner.depth--;
  scanner.deepest = Math.max(deepest, scanner.deepest);
  return expression;
}

function parseConditional(scanner: Scanner): Expression {
  const condition = parseBinary(scanner, 0);
  if (scanner.lost || scanner.skip() !== "?" || !scanner.deepen()) return condition;
  scanner.at++;
  const whenTrue = parseExpression(scanner);
  scanner.expect(":");
  const whenFalse = parseExpression(scanner);
  return { kind: "conditional", start: condition.start, end: whenFalse.end, condition, whenTrue, whenFalse };
}

function parseBinary(scanner: Scanner, lowest: number): Expression {
  let left = parseUnary(scanner);
  while (!scanner.lost && scanner.skip() !== "\n") {
    const before = scanner.at;
    const operator = scanner.match(OPERATOR);
    if (operator === "") break;
    const level = PRECEDENCE.get(operator) ?? 0;
    if (level < lowest || !scanner.deepen()) {
      scanner.at = before;
      break;
    }
    const right = nested(scanner, () => parseBinary(scanner, level + 1));
    left = { kind: "operation", start: left.start, end: right.end, operator, operands: [left, right] };
  }
  return left;
}

function parseUnary(scanner: Scanner): Expression {
  const operator = scanner.skip();
  if (operator !== "!" && (operator !== "-" || scanner.sees(NUMBER))) return parseSteps(scanner, parseTerm(scanner));
  const start = scanner.at++;
  const operand = nested(scanner, parseUnary);
  return { kind: "operation", start, end: operand.end, operator, operands: [operand] };
}

function parseTerm(scanner: Scanner): Expression {
  const start = scanner.at;
  switch (scanner.peek()) {
    case '"':
      return parseQuoted(scanner, parseExpression);
    case "[":
      return parseTuple(scanner, parseExpression);
    case "{":
      return parseObject(scanner, parseExpression);
    case "<":
      return parseHeredoc(scanner, parseExpression);
    case "(": {
      scanner.at++;
      const inner = parseEnclosed(scanner, ")");
      return { kind: "parentheses", start, end: scanner.at, inner };
    }
  }
  const name = takeName(scanner);
  if (name !== "") return parseNamed(scanner, start, name);
  const text = scanner.match(NUMBER);
  return text === "" ? scanner.fail("Expected a value.") : { kind: "number", start, end: scanner.at, text };
}

function parseNamed(scanner: Scanner, start: number, first: string): Expression {
  const end = scanner.at;
  let name = first;
  while (scanner.skip() === ":" && scanner.take("::")) {
    scanner.skip();
    name += `::${scanner.identifier()}`;
  }
  if (scanner.peek() === "(") return parseArguments(scanner, parseExpression, start, name);
  if (name !== first) return scanner.fail('Expected "(".');
  if (name === "true" || name === "false") return { kind: "bool", start, end, text: name };
  return name === "null" ? { kind: "null", start, end, text: name } : { kind: "variable", start, end, name };
}

/** Reads `.name`, `[key]` and splats after a term. The legacy splat `.*` reaches only as far as the dots go. */
function parseSteps(scanner: Scanner, term: Expression, dotsOnly = false): Expression {
  let target = term;
  while (!scanner.lost) {
    const next = scanner.skip();
    const isDot = next === "." && scanner.peek(1) !== ".";
    if (!(isDot || (next === "[" && !dotsOnly)) || !scanner.deepen()) break;
    target = isDot ? parseDotStep(scanner, target) : parseBracketStep(scanner, target);
  }
  return target;
}

function parseDotStep(scanner: Scanner, target: Expression): Expression {
  const dot = scanner.at++;
  scanner.skip();
  const name = takeName(scanner);
  if (name !== "") return { kind: "get", start: target.start, end: scanner.at, target, name };
  if (scanner.take("*")) return parseSplat(scanner, target, dot, true);
  const text = scanner.match(DIGITS);
  const end = scanner.at;
  if (text === "") {
    scanner.fail("Expected a name after the dot.");
    return { kind: "invalid", start: target.start, end };
  }
  const key: Expression = { kind: "number", start: end - text.length, end, text };
  return { kind: "index", start: target.start, end, target, key };
}

function parseBracketStep(scanner: Scanner, target: Expression): Expression {
  const bracket = scanner.at;
  if (scanner.match(FULL_SPLAT) !== "") return parseSplat(scanner, target, bracket, false);
  scanner.at++;
  const key = parseEnclosed(scanner, "]");
  return { kind: "index", start: target.start, end: scanner.at, target, key };
}

function parseSplat(scanner: Scanner, target: Expression, start: number, dotsOnly: boolean): Expression {
  const each = parseSteps(scanner, { kind: "splat-item", start, end: scanner.at }, dotsOnly);
  return { kind: "splat", start: target.start, end: each.end, target, each };
}
