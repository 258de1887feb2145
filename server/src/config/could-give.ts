import { isEmpty, isOpaque } from "../value/compare";
import { decodeJson } from "../value/json";
import { asString, partOf, partsOf, type Value } from "../value/value";
import { evaluate } from "./evaluate";
import { membersOf } from "./members";
import { subterm, type Term } from "./term";
import { trace } from "./trace";

/** False when a part that the code decides rules this value out: the code can't be the one that made it. */
export function couldGive(term: Term, value: Value): boolean {
  const { end, rest } = trace(term);
  if (rest.length > 0 || isOpaque(value) || value.kind === "secret") return true;
  if (end.kind === "expression" && end.expression.kind === "template") {
    const parts = end.expression.parts.map((part) => asString(evaluate(subterm(end, part))));
    return fitsTemplate(asString(value) ?? "", parts);
  }
  if (end.kind === "expression" && end.expression.kind === "call" && end.expression.name === "jsonencode") {
    const [encoded] = end.expression.arguments;
    return !encoded || couldGive(subterm(end, encoded), decodeJson(value) ?? value);
  }
  const members = membersOf(end);
  if (members) {
    const written = new Set(members.map(({ key }) => key));
    const isNested = end.kind !== "expression";
    const hasOthers = !isNested && partsOf(value).some(([key, part]) => !written.has(key) && !isEmpty(part));
    return !hasOthers && members.every(({ key, term: member }) => couldGive(member, partOf(value, key)));
  }
  const written = asString(evaluate(end));
  return written === undefined
    ? !isEmpty(value) || end.kind !== "expression" || end.expression.kind !== "call"
    : written === asString(value);
}

/** An undefined part stands for any text. */
function fitsTemplate(text: string, parts: readonly (string | undefined)[]): boolean {
  const [first = "", ...others] = parts.reduce<string[]>(
    (pieces, part) => (part === undefined ? [...pieces, ""] : [...pieces.slice(0, -1), (pieces.at(-1) ?? "") + part]),
    [""],
  );
  const last = others.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of others) {
    const found = text.indexOf(piece, at);
    if (found === -1) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}
