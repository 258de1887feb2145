import assert from "node:assert/strict";
import * as vscode from "vscode";
import { discardEdits, eventually, open, read, row, run, squiggle, uriOf } from "./editor";

const FILE = "aks-service-principal/main.tf";

/** The unsaved document that a command has opened. */
const newDocument = () =>
  eventually(() => {
    const document = vscode.window.activeTextEditor?.document;
    assert.ok(document?.isUntitled);
    return document;
  });

suite("sharing", () => {
  const secret = /client_secret\s*= "(.+)"/.exec(read(FILE))?.[1] ?? assert.fail("the case has no secret");
  teardown(discardEdits);

  test("redacting opens a copy with no secret, and leaves the file alone", async () => {
    await run("driftlens.redact", uriOf("aks-service-principal/plan.json"));
    const text = (await newDocument()).getText();
    assert.equal(JSON.parse(text).resource_changes[0].type, "azurerm_kubernetes_cluster");
    assert.ok(!text.includes(secret));
    assert.ok(read("aks-service-principal/plan.json").includes(secret));
  });

  test("a bug report on the finding at the cursor holds the code but not its secret", async () => {
    const { range } = await squiggle(FILE, "lifecycle/secret-forces-replace");
    await vscode.window.showTextDocument(await open(FILE), { selection: range });
    await run("driftlens.bugReport");
    const report = await newDocument();
    assert.equal(report.languageId, "markdown");
    assert.match(report.getText(), /resource "azurerm_kubernetes_cluster"/);
    assert.ok(!report.getText().includes(secret));
  });

  test("a bug report can start from the tree", async () => {
    await run("driftlens.bugReport", await eventually(() => row("cloudflare-token", /cloudflare_api_token/)));
    assert.match((await newDocument()).getText(), /permission_groups/);
  });
});
