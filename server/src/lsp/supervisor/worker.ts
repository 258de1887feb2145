import type { Worker } from "node:worker_threads";
import {
  createMessageConnection,
  type Message,
  type MessageConnection,
  PortMessageReader,
  PortMessageWriter,
} from "vscode-languageserver-protocol/node";
import type { Inbox } from "../inbox";
import type { Thread } from "./thread";

export interface WorkerEvents {
  /** It chose to end: it was told to, or it saw that the editor's process is gone. */
  onExit(code: number): void;
  /** As when it runs out of memory. The requests that waited for it have failed. */
  onDeath(error: unknown): void;
}

/** Call it before the event loop turns, or the thread's end may go unheard. */
export function connectToWorker({ worker, inbox }: Thread, events: WorkerEvents): MessageConnection {
  const connection = createMessageConnection(new PortMessageReader(worker), new CountingWriter(worker, inbox));
  const onExit = (code: number): void => events.onExit(code);
  worker.once("exit", onExit).once("error", (error) => {
    worker.off("exit", onExit);
    connection.dispose();
    events.onDeath(error);
  });
  return connection;
}

class CountingWriter extends PortMessageWriter {
  constructor(
    worker: Worker,
    private readonly inbox: Inbox,
  ) {
    super(worker);
  }

  override write(message: Message): Promise<void> {
    this.inbox.willSend(message);
    return super.write(message);
  }
}
