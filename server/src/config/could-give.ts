// Checks a value against code that makes a new one on each run, by the parts of it that stay the same.
import { unicodeEscape } from "../base/escape";
import type { Call } from "../hcl/syntax";
import { isEmpty, isOpaque, type Match } from "../value/compare";
import { decodeJson } from "../value/json";
import { asString, partOf, partsOf, type Value } from "../value/value";
import { evaluate } from "./evaluate";
import { type Member, membersOf } from "./members";
import { type ExpressionTerm, subterm, type Term } from "./term";
import { trace } from "./trace";

/** A stretch of a string: fixed text, the form of a time or an id, or undefined for anything at all. */
type Piece = string | RegExp | undefined;

const TIME = /\d{4}\D?\d\d\D?\d\d\D?\d\d\D?\d\d\D?\d\d\D?/;
const UUID = /[\da-f]{8}(?:\W?[\da-f]{4}){3}\W?[\da-f]{12}/;
const FORMS = new Map([
  ["timestamp", TIME],
  ["plantimestamp", TIME],
  ["timeadd", TIME],
  ["uuid", UUID],
]);

/** `same` when the code is sure to have given such a value, and `different` when a part of it rules the value out. */
export function couldGive(term: Term, value: Value): Match {
  const { end, rest } = trace(term);
  if (isOpaque(value) || value.kind === "secret") return "undecidable";
  const encoded = end.kind === "expression" && rest.length === 0 ? argumentOf(end, "jsonencode") : undefined;
  if (encoded) return couldGive(encoded, decodeJson(value) ?? value);
  const members = membersOf(term);
  if (members) return couldGiveMembers(members, value, end.kind === "expression");

  const written = evaluate(term);
  if (written.kind === "null" || isEmpty(value)) return isEmpty(written) && isEmpty(value) ? "same" : "different";
  const text = asString(value);
  return text === undefined ? "undecidable" : matchPieces(piecesOf(term), text);
}

/** A provider adds attributes to a block, but nothing to a literal. */
function couldGiveMembers(members: readonly Member[], value: Value, isLiteral: boolean): Match {
  const written = new Set(members.map(({ key }) => key));
  if (isLiteral && partsOf(value).some(([key, part]) => !written.has(key) && !isEmpty(part))) return "different";
  const matches = members.map(({ key, term }) => couldGive(term, partOf(value, key)));
  return matches.find((match) => match === "different") ?? matches.find((match) => match === "undecidable") ?? "same";
}

function argumentOf(term: ExpressionTerm, name: string): ExpressionTerm | undefined {
  const { expression } = term;
  const argument = expression.kind === "call" && expression.name === name ? expression.arguments[0] : undefined;
  return argument && subterm(term, argument);
}

function piecesOf(term: Term, depth = 0): Piece[] {
  const constant = asString(evaluate(term));
  const { end, rest } = trace(term);
  if (constant !== undefined || end.kind !== "expression" || rest.length > 0 || depth > 10) return [constant];
  const { expression } = end;
  if (expression.kind === "template")
    return expression.parts.flatMap((part) => piecesOf(subterm(end, part), depth + 1));
  return expression.kind === "call" ? piecesOfCall(end, expression, depth + 1) : [undefined];
}

function piecesOfCall(term: ExpressionTerm, { name, arguments: operands }: Call, depth: number): Piece[] {
  const [first, second, third] = operands.map((operand) => asString(evaluate(subterm(term, operand))));
  const inner = operands[0] ? piecesOf(subterm(term, operands[0]), depth) : [];
  if (name === "formatdate" && first !== undefined) {
    const parts = first.match(/'[^']*'|[A-Za-z]+|[^A-Za-z']+/g) ?? [];
    return parts.map((part) => (/^[A-Za-z]/.test(part) ? /[\w:+-]{1,24}?/ : part.replaceAll("'", "")));
  }
  if (name === "substr" && inner.length === 1 && inner[0] === UUID) return [/[\da-f-]{1,36}/];
  if (name === "replace" && second !== undefined && third !== undefined && !second.startsWith("/")) {
    return inner.map((piece) => (typeof piece === "string" ? piece.replaceAll(second, () => third) : piece));
  }
  return [FORMS.get(name)];
}

function matchPieces(pieces: readonly Piece[], text: string): Match {
  if (pieces.includes(undefined)) return holdsInOrder(pieces, text) ? "undecidable" : "different";
  const source = pieces.map((piece) =>
    typeof piece === "string" ? piece.replace(/\W/g, unicodeEscape) : piece?.source,
  );
  if (new RegExp(`^${source.join("")}$`).test(text)) return "same";
  // Where the call is all that there is, the API may have stored its result in another form.
  return pieces.length === 1 && pieces[0] instanceof RegExp ? "undecidable" : "different";
}

/** A pattern with many gaps could take very long to fail, so this looks only for the fixed texts. */
function holdsInOrder(pieces: readonly Piece[], text: string): boolean {
  const first = pieces[0];
  const last = pieces.at(-1);
  let at = 0;
  for (const piece of pieces.filter((fixed) => typeof fixed === "string")) {
    const found = text.indexOf(piece, at);
    if (found === -1) return false;
    at = found + piece.length;
  }
  return (typeof first !== "string" || text.startsWith(first)) && (typeof last !== "string" || text.endsWith(last));
}
