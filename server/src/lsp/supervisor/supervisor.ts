// The server's main thread. It never analyses, so it always hears the editor: it passes messages to and from the
// worker, and keeps what it takes to replace one that dies.
import { constants } from "node:os";
import {
  ExitNotification,
  HoverRequest,
  LogMessageNotification,
  type MessageConnection,
  MessageType,
  ShowMessageNotification,
} from "vscode-languageserver-protocol";
import { describeFailure } from "../../base/stack";
import { catchSignals } from "../../host/signals";
import { DidChangeActivity } from "../activity";
import { EditorState } from "./editor-state";
import { Footprint } from "./footprint";
import { notify, PROGRESS, request } from "./forward";
import { Progress } from "./progress";
import { startThread, type Thread } from "./thread";
import { connectToEditor, type Transport } from "./transport";
import { connectToWorker } from "./worker";

/** While a large root is analysed, the pointer has moved on long before there is an answer. */
const HOVER_PATIENCE_MS = 50;

/** How long a worker gets to stop its programs and remove its files. */
const GRACE_MS = 5000;

/** Whatever kills more workers than this within the period would kill the next one too. */
const MOST_DEATHS = 3;
const DEATHS_PERIOD_MS = 180_000;

const RESTARTED = "driftlens' engine failed, and was started again. Its log says why. Please report this.";
const GAVE_UP = "driftlens' engine keeps failing, so the server stops. Its log says why. Please report this.";

/** Serves one editor, until it says to exit or goes away. */
export function startLanguageServer(thread: Thread, transport: Transport): void {
  const editor = connectToEditor(transport, () => supervisor.stop());
  const supervisor = new Supervisor(thread, editor);
  // Only the main thread gets signals.
  catchSignals((signal) => supervisor.stop(128 + constants.signals[signal]));
  editor.listen();
}

class Supervisor {
  readonly #state = new EditorState();
  readonly #footprint = new Footprint();
  readonly #progress: Progress;
  readonly #program: string;
  #worker: MessageConnection;
  #deaths: number[] = [];
  #stopping: { readonly exitCode?: number } | undefined;

  constructor(
    thread: Thread,
    private readonly editor: MessageConnection,
  ) {
    this.#progress = new Progress(editor, () => this.#state.showsProgress);
    this.#program = thread.program;
    this.#worker = this.#connect(thread);
    editor.onRequest((method, params) => {
      this.#state.note(method, params);
      const answer = request(this.#worker, method, params);
      return method === HoverRequest.method ? this.#unlessLate(answer) : answer;
    });
    editor.onNotification((method, params) => {
      this.#state.note(method, params);
      if (method === ExitNotification.type.method) this.stop();
      else notify(this.#worker, method, params);
    });
  }

  /** The worker ends first, since it may have a program to stop. Without a code, it picks the protocol's. */
  stop(exitCode?: number): void {
    if (this.#stopping) return;
    this.#stopping = { exitCode };
    notify(this.#worker, ExitNotification.type.method);
    setTimeout(() => this.#exit(1), GRACE_MS);
  }

  #connect(thread: Thread): MessageConnection {
    const worker = connectToWorker(thread, {
      onExit: (code) => this.#exit(code),
      onDeath: (error) => void this.#replaceWorker(error),
    });
    const pass = (method: string, params: unknown): void => {
      this.#footprint.note(method, params);
      notify(this.editor, method, params);
    };
    worker.onNotification(DidChangeActivity, ({ status }) => this.#progress.update(status));
    worker.onNotification(pass);
    worker.onUnhandledProgress((params) => pass(PROGRESS, params));
    worker.onRequest((method, params) =>
      this.#footprint.isRepeat(method, params) ? null : request(this.editor, method, params),
    );
    worker.listen();
    return worker;
  }

  async #replaceWorker(error: unknown): Promise<void> {
    if (this.#stopping) this.#exit(1);
    const now = performance.now();
    this.#deaths = [...this.#deaths.filter((time) => now - time < DEATHS_PERIOD_MS), now];
    const givesUp = this.#deaths.length > MOST_DEATHS;
    const say = (method: string, message: string): Promise<void> =>
      this.editor.sendNotification(method, { type: MessageType.Error, message });
    this.#progress.update(undefined);
    this.#footprint.erase(this.editor);
    if (!givesUp) {
      this.#worker = this.#connect(startThread(this.#program));
      this.#state.replay(this.#worker);
    }
    await Promise.allSettled([
      say(LogMessageNotification.method, describeFailure(error)),
      say(ShowMessageNotification.method, givesUp ? GAVE_UP : RESTARTED),
    ]);
    if (givesUp) this.#exit(1);
  }

  /** A worker that is busy with nothing but this answer may take its time. */
  #unlessLate(answer: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const timer = setInterval(() => this.#progress.isBusy && resolve(null), HOVER_PATIENCE_MS);
      void answer.then(resolve, reject).finally(() => clearInterval(timer));
    });
  }

  #exit(code: number): never {
    process.exit(this.#stopping?.exitCode ?? code);
  }
}
