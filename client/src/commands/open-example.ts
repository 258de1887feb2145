import { cp, mkdtemp, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commands, Uri, workspace } from "vscode";

/** Opens a new copy, so that the fixes can be tried again and again. */
export async function openExample(extensionPath: string): Promise<void> {
  const copy = join(await mkdtemp(join(tmpdir(), "driftlens-")), "storefront");
  await cp(join(extensionPath, "examples", "storefront"), copy, { recursive: true });
  // A plan that was copied before its code would count as stale.
  const now = new Date();
  await utimes(join(copy, "plan.json"), now, now);
  const forceNewWindow = workspace.workspaceFolders !== undefined;
  await commands.executeCommand("vscode.openFolder", Uri.file(copy), { forceNewWindow, noRecentEntry: true });
}
