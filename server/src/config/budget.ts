const MOST_STEPS = 20_000;
const DEEPEST = 200;

export interface Charged<Result> {
  readonly result: Result;
  readonly steps: number;
}

/** Bounds one question about the code, since half-typed code can refer to itself. Past it, the answer is undecidable. */
export class Budget {
  #steps = 0;
  #depth = 0;

  constructor(private readonly mostSteps = MOST_STEPS) {}

  get isSpent(): boolean {
    return this.#steps > this.mostSteps;
  }

  /** Only names and loops count: all other work is bounded by the length of the text. */
  spend(steps: number): void {
    this.#steps += steps;
  }

  /** Does the work once for each key, and charges for it each time, so that a budget runs out where it would have. */
  recall<Key, Result>(known: Map<Key, Charged<Result>>, key: Key, work: () => Result): Result {
    const earlier = known.get(key);
    if (earlier && this.#steps + earlier.steps <= this.mostSteps) {
      this.#steps += earlier.steps;
      return earlier.result;
    }
    const before = this.#steps;
    const result = work();
    if (!this.isSpent) known.set(key, { result, steps: this.#steps - before });
    return result;
  }

  nested<Result>(work: () => Result): Result | undefined {
    if (this.#depth >= DEEPEST) this.#steps = Infinity;
    if (this.isSpent) return undefined;
    this.#depth++;
    const result = work();
    this.#depth--;
    return result;
  }
}
