import assert from "node:assert/strict";
import * as vscode from "vscode";
import { driftlens, eventually, installed, open, run, squiggle, squiggles, uriOf } from "./editor";

const write = (path: string, text: string) => vscode.workspace.fs.writeFile(uriOf(path), Buffer.from(text));

suite("beside other projects and extensions", () => {
  test("driftlens sleeps in a workspace with no Terraform", async () => {
    // The harness wakes by the same search for files, so once it has, driftlens has had its chance.
    await eventually(() => assert.ok(vscode.extensions.getExtension("driftlens.harness")?.isActive));
    await open("plan.txt");
    assert.equal((await open("image.pkr.hcl")).languageId, "plaintext");
    assert.equal(installed().isActive, false);
  });

  test("another extension keeps its files, and driftlens still reads them, once", async () => {
    await write("main.tf", 'resource "aws_vpc" "main" {\n  tags = { At = timestamp() }\n}\n');
    await write("dev.tfvars", "");
    assert.equal((await open("dev.tfvars")).languageId, "opentofu-vars");
    assert.equal((await open("main.tf")).languageId, "opentofu");
    await driftlens();
    await squiggle("main.tf", "drift/volatile");
    assert.equal(squiggles("main.tf", "drift/volatile").length, 1);
    assert.deepEqual((await run<unknown[]>("vscode.executeDocumentSymbolProvider", uriOf("main.tf"))) ?? [], []);
  });
});
