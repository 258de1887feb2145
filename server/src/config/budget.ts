const MOST_STEPS = 200_000;
const DEEPEST = 200;

/** Bounds one question about the code, since half-typed code can refer to itself. Past it, the answer is undecidable. */
export class Budget {
  #steps = 0;
  #depth = 0;

  /** Counts one step, and says whether it may be taken. */
  step(): boolean {
    return ++this.#steps <= MOST_STEPS;
  }

  nested<Result>(work: () => Result): Result | undefined {
    if (this.#depth >= DEEPEST) this.#steps = MOST_STEPS;
    if (!this.step()) return undefined;
    this.#depth++;
    const result = work();
    this.#depth--;
    return result;
  }
}
