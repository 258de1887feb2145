import { commands, env } from "vscode";
import type { Outcome } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";
import { FOCUS_VIEW } from "../views/plan-view";

export async function inspectClipboard(server: Server): Promise<Outcome | null> {
  const outcome = await server.execute("inspectText", { text: await env.clipboard.readText() });
  if (outcome) await commands.executeCommand(FOCUS_VIEW);
  return outcome;
}
