import { setTimeout } from "node:timers/promises";
import { type MessageConnection, WorkDoneProgressCreateRequest } from "vscode-languageserver-protocol";
import { notify, PROGRESS, request } from "./forward";

/** Work that ends sooner shows no progress. */
const QUIET_MS = 300;
const REPORT_MS = 100;

/** One stretch of work without a rest. */
interface Spell {
  status: string;
}

/** Shows the editor what the worker is busy with. */
export class Progress {
  #spell: Spell | undefined;
  #shown = 0;

  constructor(
    private readonly editor: MessageConnection,
    private readonly isSupported: () => boolean,
  ) {}

  get isBusy(): boolean {
    return this.#spell !== undefined;
  }

  /** Without a status, the worker is idle. */
  update(status: string | undefined): void {
    if (status === undefined) this.#spell = undefined;
    else if (this.#spell) this.#spell.status = status;
    else {
      this.#spell = { status };
      // An editor may refuse to show it.
      this.#show(this.#spell).catch(() => undefined);
    }
  }

  async #show(spell: Spell): Promise<void> {
    await setTimeout(QUIET_MS);
    if (spell !== this.#spell || !this.isSupported()) return;
    const token = `driftlens/activity/${++this.#shown}`;
    const send = (value: object): void => notify(this.editor, PROGRESS, { token, value });
    await request(this.editor, WorkDoneProgressCreateRequest.method, { token });
    send({ kind: "begin", title: "driftlens", cancellable: false });
    let reported = "";
    while (spell === this.#spell) {
      if (spell.status !== reported) send({ kind: "report", message: spell.status });
      reported = spell.status;
      await setTimeout(REPORT_MS);
    }
    send({ kind: "end" });
  }
}
