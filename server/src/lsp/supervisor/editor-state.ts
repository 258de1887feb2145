import {
  DidChangeTextDocumentNotification,
  type DidChangeTextDocumentParams,
  DidChangeWorkspaceFoldersNotification,
  DidCloseTextDocumentNotification,
  type DidCloseTextDocumentParams,
  DidOpenTextDocumentNotification,
  type DidOpenTextDocumentParams,
  InitializedNotification,
  type InitializeParams,
  InitializeRequest,
  type MessageConnection,
} from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import { DidGrantTrust } from "../protocol";
import { notify, request } from "./forward";

/** The notifications whose effect lasts, and that an editor never sends again. */
const LASTING = new Set<string>([
  InitializedNotification.method,
  DidChangeWorkspaceFoldersNotification.method,
  DidGrantTrust.method,
]);

/** All that the editor has said and that a new worker can't read from the disk. */
export class EditorState {
  #initialize: InitializeParams | undefined;
  readonly #lasting: { readonly method: string; readonly params: unknown }[] = [];
  readonly #open = new Map<string, TextDocument>();

  get showsProgress(): boolean {
    return this.#initialize?.capabilities.window?.workDoneProgress === true;
  }

  note(method: string, params: unknown): void {
    if (method === InitializeRequest.method) this.#initialize = params as InitializeParams;
    else if (method === DidOpenTextDocumentNotification.method) this.#didOpen(params as DidOpenTextDocumentParams);
    else if (method === DidChangeTextDocumentNotification.method)
      this.#didChange(params as DidChangeTextDocumentParams);
    else if (method === DidCloseTextDocumentNotification.method) this.#didClose(params as DidCloseTextDocumentParams);
    else if (LASTING.has(method)) this.#lasting.push({ method, params });
  }

  replay(worker: MessageConnection): void {
    if (!this.#initialize) return;
    // The editor has its answer already.
    request(worker, InitializeRequest.method, this.#initialize).catch(() => undefined);
    for (const { method, params } of this.#lasting) notify(worker, method, params);
    for (const document of this.#open.values()) {
      const { uri, languageId, version } = document;
      const textDocument = { uri, languageId, version, text: document.getText() };
      notify(worker, DidOpenTextDocumentNotification.method, { textDocument });
    }
  }

  #didOpen({ textDocument: { uri, languageId, version, text } }: DidOpenTextDocumentParams): void {
    this.#open.set(uri, TextDocument.create(uri, languageId, version, text));
  }

  #didChange({ textDocument: { uri, version }, contentChanges }: DidChangeTextDocumentParams): void {
    const document = this.#open.get(uri);
    if (document) TextDocument.update(document, contentChanges, version);
  }

  #didClose({ textDocument: { uri } }: DidCloseTextDocumentParams): void {
    this.#open.delete(uri);
  }
}
