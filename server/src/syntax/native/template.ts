// Reads strings, heredocs and bare templates into flat pieces. `pieces.ts` builds the tree from them.
import type { Expression, StringLiteral, Template } from "../syntax";
import { parseForClause } from "./collection";
import { assemble, removeIndent, type Directive, type Piece, type TextPiece } from "./pieces";
import type { ExpressionParser, Scanner } from "./scanner";

type Form = Template["form"];

const PLAIN_STRING = /"[^"\\$%\n]*"/y;
const QUOTED_TEXT = /[^"\\$%\r\n]+/y;
const RAW_TEXT = /[^$%\n]+/y;
const ESCAPE = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const HEREDOC_SIGN = /<<-?/y;
const LINE_BREAK = /\r?\n/y;
const LINE_INDENT = /[^\S\n]*/y;
const LINE_END = /[^\S\n]*(?:\n|$)/y;

export function parseQuoted(scanner: Scanner, parseExpression: ExpressionParser): StringLiteral | Template {
  const start = scanner.at;
  if (scanner.sees(PLAIN_STRING)) {
    const end = (scanner.at = PLAIN_STRING.lastIndex);
    return { kind: "string", start, end, form: "quoted", value: scanner.text.slice(start + 1, end - 1) };
  }
  scanner.at++;
  const pieces = readPieces(scanner, parseExpression, "quoted", () => '"\r\n'.includes(scanner.peek()));
  if (!scanner.lost && !scanner.take('"')) scanner.unclosed("string", start);
  return assemble(scanner, pieces, "quoted", start);
}

export function parseHeredoc(scanner: Scanner, parseExpression: ExpressionParser): Expression {
  const start = scanner.at;
  const sign = scanner.match(HEREDOC_SIGN);
  const marker = scanner.identifier();
  if (sign === "" || marker === "" || scanner.match(LINE_BREAK) === "") {
    scanner.at = start;
    return scanner.fail("Expected a value.");
  }
  const pieces: Piece[] = [];
  const atEnd = (): boolean => scanner.peek() === "" || atClosingMarker(scanner, marker);
  // After a broken interpolation the rest is still text, and must not be read as code.
  do {
    scanner.lost = false;
    readPieces(scanner, parseExpression, "heredoc", atEnd, pieces);
  } while (!atEnd());
  scanner.lost = false;
  scanner.match(LINE_INDENT);
  if (!scanner.take(marker)) scanner.unclosed("heredoc", start);
  if (sign === "<<-") removeIndent(pieces);
  return assemble(scanner, pieces, "heredoc", start);
}

/** Reads all of the text as a template, as JSON syntax does with a string's content. */
export function parseBareTemplate(scanner: Scanner, parseExpression: ExpressionParser): StringLiteral | Template {
  const pieces = readPieces(scanner, parseExpression, "text", () => scanner.peek() === "");
  return assemble(scanner, pieces, "quoted", 0);
}

function atClosingMarker(scanner: Scanner, marker: string): boolean {
  const lineStart = scanner.at;
  if (scanner.text[lineStart - 1] !== "\n") return false;
  scanner.match(LINE_INDENT);
  const found = scanner.take(marker) && scanner.sees(LINE_END);
  scanner.at = lineStart;
  return found;
}

function readPieces(
  scanner: Scanner,
  parseExpression: ExpressionParser,
  form: Form,
  atEnd: () => boolean,
  pieces: Piece[] = [],
): Piece[] {
  let trimsNext = false;
  while (!scanner.lost && !atEnd()) {
    if (atSequence(scanner)) {
      const previous = pieces.at(-1);
      if (scanner.peek(2) === "~" && previous?.kind === "text") previous.value = previous.value.trimEnd();
      pieces.push(readSequence(scanner, parseExpression));
      trimsNext = scanner.text[scanner.at - 2] === "~";
    } else {
      const piece = readText(scanner, form);
      if (trimsNext) piece.value = piece.value.trimStart();
      pieces.push(piece);
      trimsNext = false;
    }
  }
  return pieces;
}

function atSequence(scanner: Scanner): boolean {
  return scanner.peek(1) === "{" && (scanner.peek() === "$" || scanner.peek() === "%");
}

/** A piece of text ends with its line, as in HCL's own scanner: `~` trims no further than that. */
function readText(scanner: Scanner, form: Form): TextPiece {
  const start = scanner.at;
  const isQuoted = form === "quoted";
  let value = "";
  for (;;) {
    value += scanner.match(isQuoted ? QUOTED_TEXT : RAW_TEXT);
    const next = scanner.peek();
    if (next === "\\") value += readEscape(scanner);
    else if ((next !== "$" && next !== "%") || atSequence(scanner)) break;
    else if (scanner.take(`${next}${next}{`)) value += `${next}{`;
    else value += scanner.text.charAt(scanner.at++);
  }
  if (!isQuoted && scanner.take("\n")) value += "\n";
  return { kind: "text", start, end: scanner.at, value };
}

function readEscape(scanner: Scanner): string {
  const escape = scanner.match(ESCAPE);
  if (escape.length > 2) return String.fromCodePoint(parseInt(escape.slice(2), 16));
  if (escape !== "") return ESCAPED[escape.charAt(1)] ?? escape.charAt(1);
  scanner.report("This is not an escape sequence. A backslash is written twice.", scanner.at, ++scanner.at);
  return "\\";
}

/** Reads `${…}` or `%{…}`. */
function readSequence(scanner: Scanner, parseExpression: ExpressionParser): Piece {
  const { at: start, multiline, indent } = scanner;
  const isDirective = scanner.peek() === "%";
  scanner.at += scanner.peek(2) === "~" ? 3 : 2;
  scanner.multiline = true;
  const content = isDirective ? readDirective(scanner, parseExpression) : parseExpression(scanner);
  if (!scanner.lost && scanner.skip() === "~") scanner.at++;
  if (scanner.hasLeft(indent)) scanner.fail('Expected "}".');
  scanner.expect("}");
  scanner.multiline = multiline;
  const end = scanner.at;
  return "keyword" in content ? { kind: "directive", start, end, content } : { kind: "value", start, end, content };
}

function readDirective(scanner: Scanner, parseExpression: ExpressionParser): Directive | Expression {
  scanner.skip();
  const keyword = scanner.identifier();
  if (keyword === "if") return { keyword, condition: parseExpression(scanner) };
  if (keyword === "for") return { keyword, clause: parseForClause(scanner, parseExpression) };
  if (keyword === "else" || keyword === "endif" || keyword === "endfor") return { keyword };
  return scanner.fail('Expected "if", "else", "endif", "for" or "endfor".');
}
