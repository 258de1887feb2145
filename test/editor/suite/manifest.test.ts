import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { discardEdits, driftlens, eventually, installed, open, run, uriOf } from "./editor";

suite("the manifest", () => {
  teardown(discardEdits);

  test("each command that it names is there", async () => {
    await driftlens();
    const named = JSON.stringify(installed().packageJSON.contributes).matchAll(/command(?:":"|:)([\w.]+)/gi);
    const known = await vscode.commands.getCommands();
    const missing = [...named].map(([, id]) => id).filter((id) => !known.includes(id));
    assert.deepEqual(missing, []);
  });

  test("each file that it names is packaged, and so is the example", () => {
    const { contributes, icon } = installed().packageJSON;
    const named = JSON.stringify({ contributes, icon }).match(/\b(media|syntaxes|schemas)\/[^"]+/g) ?? assert.fail();
    const files = [...named, "examples/storefront/plan.json", "examples/storefront/modules/alerts/main.tf"];
    const missing = files.filter((file) => !existsSync(join(installed().extensionPath, file)));
    assert.deepEqual(missing, []);
  });

  test("the walkthrough opens", async () => {
    await run("workbench.action.openWalkthrough", "driftlens.driftlens#start");
    await eventually(() =>
      assert.match(vscode.window.tabGroups.activeTabGroup.activeTab?.label ?? "", /Walkthrough|Welcome/),
    );
  });

  test("Terraform files have a language with no other extension installed", async () => {
    assert.equal((await open("storefront/main.tf")).languageId, "terraform");
  });

  test("the settings file completes from its schema", async () => {
    await vscode.workspace.fs.writeFile(uriOf("fleet/.driftlens.json"), Buffer.from("{}"));
    const { uri } = await open("fleet/.driftlens.json");
    await eventually(async () => {
      const list = await run<vscode.CompletionList>(
        "vscode.executeCompletionItemProvider",
        uri,
        new vscode.Position(0, 1),
      );
      assert.ok(list.items.some(({ label }) => label === "rules"));
    });
  });
});
