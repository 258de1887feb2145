import {
  CodeActionKind,
  createConnection,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { FIX_ALL_KIND, provideCodeActions } from "./features/code-actions";
import { provideCodeLenses } from "./features/code-lens";
import { provideCommands } from "./features/commands";
import { provideCompletion } from "./features/completion";
import { provideDiagnostics } from "./features/diagnostics";
import { provideDocuments } from "./features/documents";
import { provideHover } from "./features/hover";
import { provideInlayHints } from "./features/inlay-hints";
import { provideRedraws } from "./features/redraws";
import { provideStatus } from "./features/status";
import { provideTree } from "./features/tree";
import { Commands, SCHEME } from "./protocol";
import { Session } from "./session";

const FEATURES: readonly ((session: Session) => void)[] = [
  provideDiagnostics,
  provideCodeActions,
  provideHover,
  provideCodeLenses,
  provideInlayHints,
  provideCompletion,
  provideDocuments,
  provideStatus,
  provideTree,
  provideRedraws,
  provideCommands,
];

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL_KIND] },
  hoverProvider: true,
  codeLensProvider: {},
  inlayHintProvider: true,
  completionProvider: { triggerCharacters: ["["] },
  executeCommandProvider: { commands: Object.values(Commands) },
  workspace: {
    workspaceFolders: { supported: true, changeNotifications: true },
    textDocumentContent: { schemes: [SCHEME] },
  },
};

/** Serves one editor over standard input and output, until it says to exit or goes away. */
export function startLanguageServer(): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => {
    const session = new Session(connection, params);
    // Node would print the message, which may quote a secret, and end the server.
    process.on("uncaughtException", (error) => session.client.logFailure(error));
    connection.onInitialized(() => {
      for (const provide of FEATURES) provide(session);
      session.start();
    });
    return { capabilities: CAPABILITIES, serverInfo: { name: "driftlens" } };
  });
  connection.listen();
}
