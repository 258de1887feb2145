import { commands, languages, Uri, workspace } from "vscode";
import type { Diff } from "../../../server/src/lsp/protocol";

export async function showDiff({ before, after, title }: Diff): Promise<void> {
  const sides = [Uri.parse(before), Uri.parse(after)];
  // The manifest leaves *.hcl to other tools, so the name alone gives no language.
  for (const side of sides) await languages.setTextDocumentLanguage(await workspace.openTextDocument(side), "hcl");
  await commands.executeCommand("vscode.diff", ...sides, title, { preview: true });
}
