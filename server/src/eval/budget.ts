import { dependOnEverything, onceOn, revisionNow } from "../base/query";
import type { Config } from "../modules/config";
import type { Expression } from "../syntax/syntax";
import { type Evaluated, UNTRACED } from "./evaluated";

/** Any code may spend this. Few public root modules take a tenth of it. */
const MOST_CREDIT = 1_000_000;
/** Code that has used up one budget would use up that of each trial too. */
const MOST_CREDIT_AFTER_OVERRUN = 100_000;
const CREDIT_PER_QUESTION = 2000;
/** For when the credit is gone. One argument gets at most half of what the others have left. */
const RESERVE = 2_000_000;
/** What an argument gets of the reserve, whatever the others have taken. It pays for a loop of a thousand rounds. */
const LEAST_SHARE = 30_000;
/** In nested expressions. Large public module trees reach 180. This takes up to two thirds of the main thread's stack. */
const DEEPEST = 800;
/** The queries on the way from a name to its argument take as much of the stack as this many expressions. */
const DEPTH_OF_ARGUMENT = 3;
/** It is made once, since nobody reads its stack. */
const SPENT = new Error("The budget is spent.");

/** The budget of the question that is being answered. */
let active: Budget | undefined;

/**
 * Bounds the work on one root module. Each question brings a little credit, and each argument as it is written has a
 * share of a reserve. So huge code costs only its own answers, and the total is linear in the code and the questions.
 */
export class Budget {
  #credit = MOST_CREDIT;
  #reserve = RESERVE;
  /** What each has taken of the reserve, over all instances of its block and its module. */
  readonly #taken = new Map<Expression | undefined, number>();
  #payer: Expression | undefined;
  #depth = 0;
  #interrupted: Budget | undefined;
  readonly #original: Budget;
  /** Each edit brings a new budget. */
  #revision = revisionNow();
  #hasOverrun = false;

  /** `original` is the budget of the code that this is a variant of. */
  constructor(original?: Budget) {
    this.#original = original ? original.#original : this;
  }

  /** False if that much isn't left, and then nothing is spent. */
  afford(steps: number, payer = this.#payer): boolean {
    if (!(steps <= this.#credit)) return this.#drawOnReserve(steps, payer);
    this.#credit -= steps;
    return true;
  }

  /** If it is true, `leave` must follow. */
  enter(expression?: Expression): boolean {
    if (this.#depth === 0) this.#startQuestion(expression);
    if (this.#depth >= DEEPEST || !this.afford(1)) return refuse();
    if (this.#depth++ === 0) this.#interrupted = activate(this);
    return true;
  }

  leave(): void {
    if (--this.#depth === 0) activate(this.#interrupted);
  }

  /** An argument pays for itself, so its value is the same for each reader, however little that reader has left. */
  onOwnAccount(argument: Expression, scope: { evaluate(expression: Expression): Evaluated }): Evaluated {
    if (this.#depth === 0) return scope.evaluate(argument);
    const reader = this.#payer;
    this.#payer = argument;
    this.#depth += DEPTH_OF_ARGUMENT;
    try {
      return scope.evaluate(argument);
    } finally {
      this.#depth -= DEPTH_OF_ARGUMENT;
      this.#payer = reader;
    }
  }

  #drawOnReserve(steps: number, payer: Expression | undefined): boolean {
    const taken = (this.#taken.get(payer) ?? 0) + steps;
    const share = this.#followsOverrun() ? 0 : this.#reserve - steps;
    if (!(taken <= Math.max(LEAST_SHARE, share))) return refuse();
    this.#taken.set(payer, taken);
    this.#reserve -= steps;
    if (this.#reserve < RESERVE / 2 + CREDIT_PER_QUESTION) this.#original.#hasOverrun = true;
    return true;
  }

  #startQuestion(expression: Expression | undefined): void {
    this.#renewAfterEdit();
    this.#payer = expression;
    const most = this.#followsOverrun() ? MOST_CREDIT_AFTER_OVERRUN : MOST_CREDIT;
    this.#credit = Math.min(most, this.#credit + CREDIT_PER_QUESTION);
  }

  #renewAfterEdit(): void {
    if (this.#revision === revisionNow()) return;
    [this.#revision, this.#credit, this.#reserve, this.#hasOverrun] = [revisionNow(), MOST_CREDIT, RESERVE, false];
    this.#taken.clear();
  }

  #followsOverrun(): boolean {
    return this.#original !== this && this.#original.#hasOverrun;
  }
}

/** Returns the one that was active before. */
function activate(budget: Budget | undefined): Budget | undefined {
  const before = active;
  active = budget;
  return before;
}

/** An edit to any other code may leave enough. */
function refuse(): false {
  dependOnEverything();
  return false;
}

export const budgetOf: (config: Config) => Budget = onceOn(
  ({ original }: Config): Budget => new Budget(original && budgetOf(original)),
);

/**
 * For a walk over values or types, which has no scope and no answer for "unknown". Past the budget it throws, so no
 * half of its result is kept, and the expression that it works for is untraced.
 */
export function spend(steps: number): void {
  if (active && !active.afford(steps)) throw SPENT;
}

export function untracedIfSpent(error: unknown): Evaluated {
  if (error !== SPENT) throw error;
  return UNTRACED;
}

/** Rules take values apart too, after the question that gave them has ended. */
const BETWEEN_QUESTIONS = new Budget();

/** Runs a walk that spends. It is part of the question under way, or else a question of its own. */
export function bounded<Argument>(walk: (argument: Argument) => Evaluated, argument: Argument): Evaluated {
  const outer = active;
  const budget = outer ?? BETWEEN_QUESTIONS;
  if (!budget.enter()) {
    if (outer) throw SPENT;
    return UNTRACED;
  }
  try {
    return walk(argument);
  } catch (error) {
    if (outer) throw error;
    return untracedIfSpent(error);
  } finally {
    budget.leave();
  }
}
