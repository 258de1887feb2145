const MOST_STEPS = 20_000;
const DEEPEST = 200;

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

  nested<Result>(work: () => Result): Result | undefined {
    if (this.#depth >= DEEPEST) this.#steps = Infinity;
    if (this.isSpent) return undefined;
    this.#depth++;
    const result = work();
    this.#depth--;
    return result;
  }
}
