// Takes only types from the protocol's library, since the first worker starts before that is loaded.
import type { Message } from "vscode-languageserver-protocol";

/** After one of these, nobody wants the result of the analysis that is running. */
const URGENT = new Set<unknown>(["textDocument/didChange", "shutdown", "exit"]);

const ALL = 0;
const ONLY_URGENT = 1;

/** Counts the messages that wait for the worker, in memory that both threads share, so that busy code can look. */
export class Inbox {
  readonly #counts: Int32Array;

  constructor(readonly memory = new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT)) {
    this.#counts = new Int32Array(memory);
  }

  get hasMessage(): boolean {
    return Atomics.load(this.#counts, ALL) > 0;
  }

  get hasUrgentMessage(): boolean {
    return Atomics.load(this.#counts, ONLY_URGENT) > 0;
  }

  willSend(message: Message): void {
    this.#count(message, 1);
  }

  willHandle(message: Message): void {
    this.#count(message, -1);
  }

  #count(message: Message, change: number): void {
    Atomics.add(this.#counts, ALL, change);
    if ("method" in message && URGENT.has(message.method)) Atomics.add(this.#counts, ONLY_URGENT, change);
  }
}
