// Works out constants: literals, collections, templates and what references lead to. Terraform's functions stay
// Terraform's, but for the few that decide which instances and branches exist.
import { isDefined, oncePer } from "../base/collections";
import type { Step } from "../base/path";
import { constantOf } from "../hcl/edit/write";
import type { Expression, Operation } from "../hcl/syntax";
import { compare } from "../value/compare";
import {
  asString,
  boolValue,
  HIDDEN,
  listValue,
  numberValue,
  objectValue,
  stringValue,
  type Value,
} from "../value/value";
import { Budget, type Charged } from "./budget";
import { membersOf } from "./members";
import { type ExpressionTerm, type ModuleInstance, type Selector, subterm, type Term } from "./term";
import { trace } from "./trace";

/** The value at a path. Each part that the code doesn't decide is hidden. */
export function evaluate(term: Term, path: readonly Selector[] = [], budget = new Budget()): Value {
  const traced = trace(term, path, budget);
  const { end, rest } = traced;
  if (rest.length > 0) return HIDDEN;
  if (end.kind === "value") return end.value;
  const value = budget.nested(() => {
    const members = membersOf(end, budget, traced);
    if (!members) return end.kind === "expression" ? evaluateScalar(end, budget) : HIDDEN;
    const parts = members.map(({ key, term: part }) => [String(key), evaluate(part, [], budget)] as const);
    const isObject = end.kind === "body" || (end.kind === "expression" && makesObject(end.expression));
    return isObject ? objectValue(parts) : listValue(parts.map(([, part]) => part));
  });
  return value ?? HIDDEN;
}

export function evaluateKey(term: Term, budget = new Budget()): Step | undefined {
  const value = evaluate(term, [], budget);
  return value.kind === "number" ? Number(value.digits) : asString(value);
}

export function evaluateTruth(term: Term, budget = new Budget()): boolean | undefined {
  const text = asString(evaluate(term, [], budget));
  return text === "true" || text === "false" ? text === "true" : undefined;
}

function makesObject(expression: Expression): boolean {
  if (expression.kind === "for") return expression.form === "object";
  return expression.kind === "object" || (expression.kind === "call" && expression.name === "merge");
}

/** A condition such as `local.create` stands in the way of most values of its module. */
const operationsIn = oncePer<ModuleInstance, Map<Operation, Charged<Value>>>(() => new Map());

function evaluateScalar(term: ExpressionTerm, budget: Budget): Value {
  const { expression } = term;
  switch (expression.kind) {
    case "null":
    case "bool":
    case "number":
    case "string":
      return constantOf(expression) ?? HIDDEN;
    case "template": {
      const parts = expression.parts.map((part) => asString(evaluate(subterm(term, part), [], budget)));
      return parts.every(isDefined) ? stringValue(parts.join("")) : HIDDEN;
    }
    case "operation": {
      const work = (): Value => evaluateOperation(term, expression, budget);
      return term.scope.names.size > 0 ? work() : budget.recall(operationsIn(term.scope.module), expression, work);
    }
    case "call": {
      const counted = expression.name === "length" ? expression.arguments[0] : undefined;
      const members = counted && membersOf(subterm(term, counted), budget);
      return members ? numberValue(members.length) : HIDDEN;
    }
    default:
      return HIDDEN;
  }
}

function evaluateOperation(term: ExpressionTerm, { operator, operands }: Operation, budget: Budget): Value {
  const terms = operands.map((operand) => subterm(term, operand));
  if (operator === "==" || operator === "!=") {
    const [left = HIDDEN, right = HIDDEN] = terms.map((operand) => evaluate(operand, [], budget));
    const match = compare(left, right);
    // A variable's type may have turned "1" into 1.
    const mayConvert = left.kind !== right.kind && asString(left) !== undefined && asString(left) === asString(right);
    return match === "undecidable" || mayConvert ? HIDDEN : boolValue((match === "same") === (operator === "=="));
  }
  if (!["!", "&&", "||"].includes(operator)) return HIDDEN;
  const truths = terms.map((operand) => evaluateTruth(operand, budget));
  const decisive = operator === "||";
  if (operator !== "!" && truths.includes(decisive)) return boolValue(decisive);
  return truths.includes(undefined) ? HIDDEN : boolValue(operator === "!" ? !truths[0] : !decisive);
}
