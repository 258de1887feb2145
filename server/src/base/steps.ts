/** Long work in pieces. Each pause is a point at which a caller may do other work, or give up. */
export type Steps<Result = void> = Generator<undefined, Result>;

/** Gives a promise when the work must wait. */
export type Pause = () => Promise<void> | undefined;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function finishSlowly<Result>(steps: Steps<Result>, pause: Pause): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    const paused = pause();
    if (paused) await paused;
  }
}

export function* eachInSteps<Item>(items: Iterable<Item>, work: (item: Item) => void): Steps {
  for (const item of items) {
    work(item);
    yield;
  }
}

export function* filterInSteps<Item>(items: Iterable<Item>, isKept: (item: Item) => boolean): Steps<Item[]> {
  const kept: Item[] = [];
  yield* eachInSteps(items, (item) => isKept(item) && kept.push(item));
  return kept;
}

export function* mapInSteps<Item, Result>(items: Iterable<Item>, work: (item: Item) => Result): Steps<Result[]> {
  const results: Result[] = [];
  yield* eachInSteps(items, (item) => results.push(work(item)));
  return results;
}
