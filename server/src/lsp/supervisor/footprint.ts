import {
  type MessageConnection,
  type ProgressToken,
  PublishDiagnosticsNotification,
  type PublishDiagnosticsParams,
  type RegistrationParams,
  RegistrationRequest,
} from "vscode-languageserver-protocol";
import { notify, PROGRESS } from "./forward";

interface ProgressParams {
  readonly token: ProgressToken;
  readonly value: { readonly kind: "begin" | "report" | "end" };
}

/** What workers have left in the editor. A new worker knows nothing of it. */
export class Footprint {
  readonly #diagnosed = new Set<string>();
  readonly #inProgress = new Set<ProgressToken>();
  readonly #registered = new Set<string>();

  note(method: string, params: unknown): void {
    if (method === PublishDiagnosticsNotification.method) {
      const { uri, diagnostics } = params as PublishDiagnosticsParams;
      include(this.#diagnosed, uri, diagnostics.length > 0);
    } else if (method === PROGRESS) {
      const { token, value } = params as ProgressParams;
      include(this.#inProgress, token, value.kind !== "end");
    }
  }

  /** Whether a request registers what an earlier one did. The editor would then send each event twice. */
  isRepeat(method: string, params: unknown): boolean {
    if (method !== RegistrationRequest.method) return false;
    const known = this.#registered.size;
    for (const registration of (params as RegistrationParams).registrations) this.#registered.add(registration.method);
    return this.#registered.size === known;
  }

  /** Takes back what a dead worker showed. Its registrations serve the next one too. */
  erase(editor: MessageConnection): void {
    for (const uri of this.#diagnosed) notify(editor, PublishDiagnosticsNotification.method, { uri, diagnostics: [] });
    for (const token of this.#inProgress) notify(editor, PROGRESS, { token, value: { kind: "end" } });
    this.#diagnosed.clear();
    this.#inProgress.clear();
  }
}

function include<Item>(set: Set<Item>, item: Item, isIncluded: boolean): void {
  if (isIncluded) set.add(item);
  else set.delete(item);
}
