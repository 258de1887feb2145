import { dependOnEverything, oncePer, revisionNow } from "../base/query";
import type { Config } from "../modules/config";

/** About a second's work, and many times what the largest public root modules take. */
const MOST_CREDIT = 2_000_000;
/** Code that has used up one budget would use up that of each trial too. */
const MOST_CREDIT_AFTER_OVERRUN = 100_000;
const CREDIT_PER_QUESTION = 2000;
/** Well within the call stack. */
const DEEPEST = 600;

/**
 * Bounds the work on one root module. Each question brings a little credit of its own, so code that has used up the
 * rest costs only its own answers, and the total stays linear in the questions.
 */
export class Budget {
  #credit = MOST_CREDIT;
  #depth = 0;
  readonly #original: Budget;
  #hasOverrun = false;
  /** Each edit brings a new budget. */
  #revision = revisionNow();

  /** `original` is the budget of the code that this is a variant of. */
  constructor(original?: Budget) {
    this.#original = original ? original.#original : this;
  }

  /** False if that much isn't left, and then nothing is spent. */
  afford(steps: number): boolean {
    if (!(steps <= this.#credit)) return refuse();
    this.#credit -= steps;
    if (this.#credit < CREDIT_PER_QUESTION) this.#original.#hasOverrun = true;
    return true;
  }

  /** If it is true, `leave` must follow. */
  enter(): boolean {
    if (this.#depth === 0) this.#startQuestion();
    if (this.#depth >= DEEPEST || !this.afford(1)) return refuse();
    this.#depth++;
    return true;
  }

  leave(): void {
    this.#depth--;
  }

  #startQuestion(): void {
    if (this.#revision !== revisionNow())
      [this.#revision, this.#credit, this.#hasOverrun] = [revisionNow(), MOST_CREDIT, false];
    this.#credit = Math.min(this.#mostCredit(), this.#credit + CREDIT_PER_QUESTION);
  }

  #mostCredit(): number {
    return this.#original !== this && this.#original.#hasOverrun ? MOST_CREDIT_AFTER_OVERRUN : MOST_CREDIT;
  }
}

/** An edit to any other code may leave enough. */
function refuse(): false {
  dependOnEverything();
  return false;
}

export const budgetOf: (config: Config) => Budget = oncePer(
  ({ original }: Config): Budget => new Budget(original && budgetOf(original)),
);
