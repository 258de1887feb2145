import type { Connection, TextDocumentContentChangeEvent } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { Signal } from "./signal";
import { isPasted, pathOf, uriOf } from "./uris";

export interface BufferChange {
  readonly path: string;
  /** Undefined once it is closed. */
  readonly text: string | undefined;
  /** Absent when it is opened or closed. */
  readonly edits?: readonly TextDocumentContentChangeEvent[];
}

/** The files that are open in the editor, by the engine's paths. Editors spell one file's URI in different ways. */
export class Buffers {
  readonly didChange = new Signal<BufferChange>();
  readonly #open = new Map<string, TextDocument>();

  constructor(connection: Connection) {
    connection.onDidOpenTextDocument(({ textDocument: { uri, languageId, version, text } }) => {
      const path = pathOf(uri);
      if (path === undefined || isPasted(path)) return;
      this.#open.set(path, TextDocument.create(uri, languageId, version, text));
      this.didChange.fire({ path, text });
    });
    connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges: edits }) => {
      const path = pathOf(uri) ?? "";
      const document = this.#open.get(path);
      if (document) this.didChange.fire({ path, text: TextDocument.update(document, edits, version).getText(), edits });
    });
    connection.onDidCloseTextDocument(({ textDocument: { uri } }) => {
      const path = pathOf(uri) ?? "";
      if (this.#open.delete(path)) this.didChange.fire({ path, text: undefined });
    });
  }

  get paths(): string[] {
    return [...this.#open.keys()];
  }

  get(path: string): TextDocument | undefined {
    return this.#open.get(path);
  }

  /** As the editor spells it, if it is open. */
  uriOf(path: string): string {
    return this.#open.get(path)?.uri ?? uriOf(path);
  }
}
