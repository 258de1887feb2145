import { languages, window, workspace } from "vscode";
import type { Outcome } from "../../../server/src/lsp/protocol";
import { CODE_FILES, type Server } from "../server";
import { rootTarget, type Source } from "./source";

/** Terraform reads the disk, so the code is saved first. */
export async function plan(
  server: Server,
  command: "runPlan" | "checkDrift" | "verify",
  source: Source,
): Promise<Outcome | null> {
  const target = rootTarget(source);
  for (const document of workspace.textDocuments) {
    if (!document.isDirty || languages.match(CODE_FILES, document) === 0 || (await document.save())) continue;
    void window.showErrorMessage("No plan was run, because an edited Terraform file could not be saved.");
    return null;
  }
  return server.execute(command, target);
}
