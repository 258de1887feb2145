import { languages, window, workspace } from "vscode";
import type { NewDocument } from "../../../server/src/lsp/protocol";

/** Opens it unsaved, for the user to read before they share it. */
export async function openNewDocument(document: NewDocument | null): Promise<void> {
  if (!document) return;
  const language = (await languages.getLanguages()).find((id) => id === document.languageId);
  await window.showTextDocument(await workspace.openTextDocument({ content: document.text, language }));
}
