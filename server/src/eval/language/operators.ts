import type { Operation } from "../../syntax/syntax";
import { compute } from "../arithmetic";
import type { Budget } from "../budget";
import { convert } from "../convert";
import {
  ERROR,
  type Evaluated,
  isError,
  makeBool,
  makeNumber,
  marksInAny,
  sizeOf,
  UNKNOWN,
  UNTRACED,
  withMarks,
  withOrigin,
} from "../evaluated";
import { compareNumbers } from "../numbers";
import { equals } from "../order";
import type { Scope } from "../scope";
import { BOOL, NUMBER, type Type } from "../types";

const COMPARISONS: Partial<Record<string, (order: number) => boolean>> = {
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
};
const MINUS_ONE = makeNumber(-1);

export function evaluateOperation(expression: Operation, scope: Scope): Evaluated {
  const operands = expression.operands.map((operand) => scope.evaluate(operand));
  if (!scope.budget.afford(Math.min(...operands.map(sizeOf)))) return UNTRACED;
  const result = apply(expression.operator, operands, scope.budget);
  const marks = marksInAny(operands);
  return withMarks(withOrigin(result, { kind: "derived", site: { expression, scope }, from: operands }), marks);
}

export function resultTypeOf({ operator }: Operation): Type {
  return ["+", "-", "*", "/", "%"].includes(operator) ? NUMBER : BOOL;
}

function apply(operator: string, operands: readonly Evaluated[], budget: Budget): Evaluated {
  if (operator === "&&" || operator === "||" || operator === "!") return logic(operator, operands);
  if (operator !== "==" && operator !== "!=") return arithmetic(operator, operands, budget);
  const [left = ERROR, right = ERROR] = operands;
  if (isError(left) || isError(right)) return ERROR;
  const isEqual = equals(left, right);
  return isEqual === undefined ? UNKNOWN : makeBool(isEqual === (operator === "=="));
}

function logic(operator: "&&" | "||" | "!", operands: readonly Evaluated[]): Evaluated {
  const truths = operands.map((operand) => convert(operand, BOOL).data);
  if (operands.some((operand, index) => !isError(operand) && truths[index]?.kind === "error")) return ERROR;
  const decisive = operator === "||";
  const has = (value: boolean): boolean => truths.some((truth) => truth.kind === "bool" && truth.value === value);
  // Since Terraform 1.12, an operand that decides the result excuses an error in the other.
  if (operator !== "!" && has(decisive)) return makeBool(decisive);
  // It also takes some nulls for false, where earlier versions fail.
  if (truths.some(({ kind }) => kind === "unknown" || (kind === "null" && operator !== "!"))) return UNKNOWN;
  if (truths.some(({ kind }) => kind !== "bool")) return ERROR;
  return makeBool(operator === "!" ? has(false) : !decisive);
}

function arithmetic(operator: string, operands: readonly Evaluated[], budget: Budget): Evaluated {
  const numbers = operands.map((operand) => convert(operand, NUMBER));
  if (numbers.some(({ data }) => data.kind !== "number" && data.kind !== "unknown")) return ERROR;
  const [left = ERROR, right] = numbers;
  if (!right) return compute("*", left, MINUS_ONE, budget);
  const comparison = COMPARISONS[operator];
  if (!comparison) return compute(operator, left, right, budget);
  return left.data.kind === "number" && right.data.kind === "number"
    ? makeBool(comparison(compareNumbers(left.data.digits, right.data.digits)))
    : UNKNOWN;
}
