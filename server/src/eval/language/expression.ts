// The one place that takes an expression to its value.
import type { ModuleInstance } from "../../modules/instances";
import type { Expression, SourceFile } from "../../syntax/syntax";
import { type Budget, untracedIfSpent } from "../budget";
import { ERROR, type Evaluated, makeBool, makeNumber, makeString, NULL, UNTRACED, withOrigin } from "../evaluated";
import { callFunction } from "../functions/call";
import { select, unknownFrom } from "../members";
import { parseNumber } from "../numbers";
import type { Names, Scope } from "../scope";
import { evaluateObject, evaluateTuple } from "./collections";
import { evaluateConditional } from "./conditional";
import { evaluateFor } from "./loops";
import { evaluateOperation } from "./operators";
import { evaluateIndex, evaluateSplat, SPLAT_ITEM } from "./selection";
import { evaluateTemplate } from "./templates";

export class ExpressionScope implements Scope {
  constructor(
    readonly file: SourceFile,
    readonly module: ModuleInstance,
    readonly budget: Budget,
    readonly names: Names,
    readonly functions?: Scope["functions"],
  ) {}

  with(name: string | undefined, value: () => Evaluated): Scope {
    return this.within(this.file, (wanted) => (wanted === name ? value() : this.names(wanted)));
  }

  within(file: SourceFile, names: Names, module = this.module): Scope {
    return new ExpressionScope(file, module, this.budget, names, this.functions);
  }

  evaluate(expression: Expression): Evaluated {
    if (!this.budget.enter(expression)) return UNTRACED;
    try {
      return valueOf(expression, this);
    } catch (error) {
      return untracedIfSpent(error);
    } finally {
      this.budget.leave();
    }
  }
}

function valueOf(expression: Expression, scope: Scope): Evaluated {
  const literal = (value: Evaluated): Evaluated => withOrigin(value, { kind: "literal", expression, scope });
  const unreadable = (): Evaluated => unknownFrom({ site: { expression, scope }, from: [] });
  switch (expression.kind) {
    case "null":
      return literal(NULL);
    case "bool":
      return literal(makeBool(expression.text === "true"));
    case "number": {
      const digits = parseNumber(expression.text);
      return digits === undefined ? unreadable() : literal(makeNumber(digits));
    }
    case "string":
      return literal(makeString(expression.value));
    case "tuple":
      return literal(evaluateTuple(expression, scope));
    case "object":
      return literal(evaluateObject(expression, scope));
    case "template":
      return evaluateTemplate(expression, scope);
    case "variable":
      return scope.names(expression.name) ?? ERROR;
    case "splat-item":
      return scope.names(SPLAT_ITEM) ?? ERROR;
    case "get":
      return select(scope.evaluate(expression.target), expression.name);
    case "index":
      return evaluateIndex(expression, scope);
    case "splat":
      return evaluateSplat(expression, scope);
    case "call":
      return callFunction(expression, scope);
    case "for":
      return evaluateFor(expression, scope);
    case "conditional":
      return evaluateConditional(expression, scope);
    case "operation":
      return evaluateOperation(expression, scope);
    case "parentheses":
      return scope.evaluate(expression.inner);
    case "invalid":
      return unreadable();
  }
}
