/** A wait that only saves work, and so is cut short when something depends on what follows it. */
export class Pause {
  #end: (() => void) | undefined;
  #skippers = 0;

  constructor(private readonly milliseconds: number) {}

  async wait(): Promise<void> {
    if (this.#skippers > 0) return;
    await new Promise<void>((resolve) => {
      this.#end = resolve;
      setTimeout(resolve, this.milliseconds);
    });
  }

  end(): void {
    this.#end?.();
  }

  async skipDuring(work: () => Promise<void>): Promise<void> {
    this.#skippers++;
    this.end();
    await work().finally(() => this.#skippers--);
  }
}
