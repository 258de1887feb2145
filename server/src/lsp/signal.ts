const THROTTLE_MS = 200;

/** An event that features can listen to. Unlike the protocol library's, it lets a listener's failure through. */
export class Signal<Payload = void> {
  readonly #listeners: ((payload: Payload) => void)[] = [];

  listen(listener: (payload: Payload) => void): void {
    this.#listeners.push(listener);
  }

  fire(payload: Payload): void {
    for (const listener of this.#listeners) listener(payload);
  }
}

/** Calls that come close together become one, a moment later. So views keep still while the user types. */
export function throttled(action: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    timer ??= setTimeout(() => {
      timer = undefined;
      action();
    }, THROTTLE_MS);
  };
}
