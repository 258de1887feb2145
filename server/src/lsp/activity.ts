import { posix } from "node:path";
import { NotificationType } from "vscode-languageserver-protocol";
import type { Reading } from "../api/engine";
import type { Client } from "./client";

/** From the worker to its supervisor, which shows the progress: a busy thread can't. No status means idle. */
export const DidChangeActivity = new NotificationType<{ readonly status?: string }>("driftlens/didChangeActivity");

/** What the worker is busy with. */
export class Activity {
  #status: string | undefined;

  constructor(private readonly client: Client) {}

  begin(reading?: Reading): void {
    this.#tell(
      reading ? `Reading ${posix.basename(reading.file)} (${Math.floor(reading.fraction * 100)}%)` : "Analysing",
    );
  }

  end(): void {
    this.#tell(undefined);
  }

  #tell(status: string | undefined): void {
    if (status === this.#status) return;
    this.#status = status;
    this.client.background(this.client.connection.sendNotification(DidChangeActivity, { status }));
  }
}
