import assert from "node:assert/strict";
import * as vscode from "vscode";
import { discardEdits, eventually, open, read, row, run, squiggle, uriOf } from "./editor";

const FILE = "aks-service-principal/main.tf";

/** Runs a command, and gives the unsaved document that it opens. The active editor lags, and may be an older one. */
async function openedBy(command: string, ...values: unknown[]) {
  const before = new Set(vscode.workspace.textDocuments);
  await run(command, ...values);
  return eventually(() => {
    const document = vscode.window.activeTextEditor?.document;
    assert.ok(document?.isUntitled && !before.has(document));
    return document;
  });
}

suite("sharing", () => {
  const secret = /client_secret\s*= "(.+)"/.exec(read(FILE))?.[1] ?? assert.fail("the case has no secret");
  // VS Code reuses the name of an untitled document, and at first may show its old text, so all stay open until the end.
  suiteTeardown(discardEdits);

  test("redacting opens a copy with no secret, and leaves the file alone", async () => {
    const text = (await openedBy("driftlens.redact", uriOf("aks-service-principal/plan.json"))).getText();
    assert.equal(JSON.parse(text).resource_changes[0].type, "azurerm_kubernetes_cluster");
    assert.ok(!text.includes(secret));
    assert.ok(read("aks-service-principal/plan.json").includes(secret));
  });

  test("a bug report on the finding at the cursor holds the code but not its secret", async () => {
    const { range } = await squiggle(FILE, "lifecycle/secret-forces-replace");
    await vscode.window.showTextDocument(await open(FILE), { selection: range });
    const report = await openedBy("driftlens.bugReport");
    assert.equal(report.languageId, "markdown");
    assert.match(report.getText(), /resource "azurerm_kubernetes_cluster"/);
    assert.ok(!report.getText().includes(secret));
  });

  test("a bug report can start from the tree", async () => {
    const source = await eventually(() => row("cloudflare-token", /cloudflare_api_token/));
    assert.match((await openedBy("driftlens.bugReport", source)).getText(), /permission_groups/);
  });
});
