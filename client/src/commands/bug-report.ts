import { Uri, window } from "vscode";
import type { CommandTypes } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";
import { openNewDocument } from "./new-document";
import type { Source } from "./source";

export async function bugReport(server: Server, source: Source): Promise<void> {
  const subject = subjectOf(source);
  if (subject) await openNewDocument(await server.execute("bugReport", subject));
  else void window.showInformationMessage("Put the cursor on a finding first, or right-click one in the plan tree.");
}

function subjectOf(source: Source): CommandTypes["bugReport"]["argument"] | undefined {
  if (source && !(source instanceof Uri)) return source.kind === "more" ? undefined : source.finding;
  const editor = window.activeTextEditor;
  return editor && { uri: editor.document.uri.toString(), line: editor.selection.active.line };
}
