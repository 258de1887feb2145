import { cp, mkdtemp, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commands, type ExtensionContext, Uri, window, workspace } from "vscode";
import { FOCUS_VIEW } from "../views/plan-view";

/** Tells the new window that its folder is the example. */
const JUST_OPENED = "example";

/** Opens a new copy, so that the fixes can be tried again and again. */
export async function openExample({ extensionPath, globalState }: ExtensionContext): Promise<void> {
  const copy = Uri.file(join(await mkdtemp(join(tmpdir(), "driftlens-")), "storefront"));
  await cp(join(extensionPath, "examples", "storefront"), copy.fsPath, { recursive: true });
  // A plan that was copied before its code would count as stale.
  const now = new Date();
  await utimes(join(copy.fsPath, "plan.json"), now, now);
  await globalState.update(JUST_OPENED, copy.fsPath);
  const forceNewWindow = workspace.workspaceFolders !== undefined;
  await commands.executeCommand("vscode.openFolder", copy, { forceNewWindow, noRecentEntry: true });
}

/** In the window that `openExample` opened, shows the code beside its plan. */
export async function presentExample({ globalState }: ExtensionContext): Promise<void> {
  const folder = workspace.workspaceFolders?.[0]?.uri;
  if (!folder || folder.fsPath !== globalState.get(JUST_OPENED)) return;
  await globalState.update(JUST_OPENED, undefined);
  await window.showTextDocument(Uri.joinPath(folder, "main.tf"));
  await commands.executeCommand(FOCUS_VIEW);
}
