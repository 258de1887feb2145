import type { Conditional, Expression, ObjectLiteral } from "../../syntax/syntax";
import { convert } from "../convert";
import { ERROR, type Evaluated, isError, isKnown, SENSITIVE, sizeOf, UNTRACED, withMarks } from "../evaluated";
import { undecided } from "../members";
import { chosen } from "../origin";
import type { Scope } from "../scope";
import { ANY, BOOL, isPrimitive, isSameType, partTypesOf, STRING, type Type, typeOf } from "../types";
import { unify } from "../unify";
import { resultTypeOf } from "./operators";

/** A list or a map of some kind. */
const SOME_COLLECTION: Type = { kind: "any" };

export function evaluateConditional({ condition, whenTrue, whenFalse }: Conditional, scope: Scope): Evaluated {
  const test = convert(scope.evaluate(condition), BOOL);
  if (isError(test)) return test;
  if (test.data.kind === "unknown") return undecided([scope.evaluate(whenTrue), scope.evaluate(whenFalse)], [test]);
  if (test.data.kind !== "bool") return ERROR;
  const [taken, left] = test.data.value ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  const [value, other] = [scope.evaluate(taken), scope.evaluate(left)];
  // The branch that isn't taken still has a say in the result's type, and in whether it is masked.
  const result = withMarks(
    inCommonType(value, typeOfBranch(left, other, scope), sizeOf(other), scope),
    other.marks & SENSITIVE,
  );
  return chosen(result, { by: [test], others: () => [other] });
}

function inCommonType(value: Evaluated, others: Type, size: number, { budget }: Scope): Evaluated {
  if (value.data.kind === "unknown" || value.data.kind === "error") return value;
  const own = typeOf(value);
  if (others === SOME_COLLECTION ? isPrimitive(own) : partTypesOf(others).includes(SOME_COLLECTION))
    return undecided([value]);
  if (others.kind === "any" || own === others) return value;
  if (own.kind === "any") return convert(value, others);
  if (!budget.afford(sizeOf(value) + size)) return UNTRACED;
  const common = unify([own, others]);
  // A value from a plan has lost its declared type, so Terraform may find a common one where this doesn't.
  if (!common) return undecided([value]);
  if (isSameType(common, own)) return value;
  // Beside a collection of no particular type, Terraform forgets to give the members one type, and fails.
  const [first = ANY, ...rest] = partTypesOf(own).filter(({ kind }) => kind !== "any");
  const isUneven = isKnown(value) && rest.some((part) => !isSameType(part, first));
  return "element" in others && others.element === ANY && isUneven ? undecided([value]) : convert(value, common);
}

/** One that fails or is unknown may still show its type by how it is written. */
function typeOfBranch(expression: Expression, value: Evaluated, scope: Scope): Type {
  if (!isError(value) && value.data.kind !== "unknown") return typeOf(value);
  const typeOfPart = (part: Expression): Type => typeOfBranch(part, scope.evaluate(part), scope);
  switch (expression.kind) {
    case "parentheses":
      return typeOfBranch(expression.inner, value, scope);
    case "template":
      return expression.parts.length > 1 ? STRING : ANY;
    case "operation":
      return resultTypeOf(expression);
    case "tuple":
      return { kind: "tuple", items: expression.items.map(typeOfPart) };
    case "object":
      return objectType(expression, typeOfPart);
    case "for":
      return isError(value) && "element" in scope.evaluate(expression.collection).data ? SOME_COLLECTION : ANY;
    case "splat":
      return isError(value) && !isError(scope.evaluate(expression.target)) ? SOME_COLLECTION : ANY;
    default:
      return ANY;
  }
}

function objectType({ entries }: ObjectLiteral, typeOfPart: (part: Expression) => Type): Type {
  const attributes = entries.flatMap(({ key, value }) =>
    key.kind === "string" ? [[key.value, typeOfPart(value)] as const] : [],
  );
  return attributes.length === entries.length ? { kind: "object", attributes: new Map(attributes) } : ANY;
}
