// Lists and objects that are written out.
import type { ObjectLiteral, Tuple } from "../../syntax/syntax";
import { convert } from "../convert";
import { ERROR, type Evaluated, isError, makeObject, makeTuple, UNMARKED, withMarks, withOrigin } from "../evaluated";
import { manyLike, undecided } from "../members";
import { via } from "../origin";
import { overlaid } from "../overlay";
import type { Scope } from "../scope";
import { STRING } from "../types";

export function evaluateTuple({ items }: Tuple, scope: Scope): Evaluated {
  const members = items.map((item) => via({ kind: "member", file: scope.file, span: item }, scope.evaluate(item)));
  return members.some(isError) ? ERROR : makeTuple(members);
}

export function evaluateObject(expression: ObjectLiteral, scope: Scope): Evaluated {
  const entries = new Map<string, Evaluated>();
  const unplaced: Evaluated[] = [];
  let marks = UNMARKED;
  for (const entry of expression.entries) {
    const key = convert(scope.evaluate(entry.key), STRING);
    const written = entry.key.kind === "string" ? entry.key.value : undefined;
    const hop = { kind: "member", key: written, expression: entry.value, file: scope.file, span: entry.key } as const;
    const value = via(hop, scope.evaluate(entry.value));
    if (isError(key) || key.data.kind === "null" || isError(value)) return ERROR;
    marks |= key.marks;
    if (key.data.kind === "string") entries.set(key.data.value, value);
    else unplaced.push(manyLike(undecided([value]), { from: [value], by: [key] }));
  }
  const known = withOrigin(makeObject(entries), { kind: "literal", expression, scope });
  // Terraform lets a later key replace an earlier one, but nobody writes one key twice.
  return withMarks(unplaced.length === 0 ? known : overlaid([...unplaced, known], { expression, scope }), marks);
}
