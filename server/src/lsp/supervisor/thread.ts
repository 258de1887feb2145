import { Worker } from "node:worker_threads";
import { Inbox } from "../inbox";

export interface Thread {
  /** The script that it runs. */
  readonly program: string;
  readonly worker: Worker;
  readonly inbox: Inbox;
}

/** Runs the program again, with the same arguments, on a thread of its own. */
export function startThread(program: string): Thread {
  const inbox = new Inbox();
  const worker = new Worker(program, { argv: process.argv.slice(2), workerData: inbox.memory });
  return { program, worker, inbox };
}
