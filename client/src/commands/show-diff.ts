import { commands, Uri } from "vscode";
import type { Diff } from "../../../server/src/lsp/protocol";

export async function showDiff({ before, after, title }: Diff): Promise<void> {
  await commands.executeCommand("vscode.diff", Uri.parse(before), Uri.parse(after), title, { preview: true });
}
