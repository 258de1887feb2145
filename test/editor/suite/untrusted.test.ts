import assert from "node:assert/strict";
import * as vscode from "vscode";
import { driftlens, eventually, row, run, squiggle, terraformRuns, uriOf } from "./editor";

suite("an untrusted workspace", () => {
  suiteSetup(() => assert.equal(vscode.workspace.isTrusted, false));

  test("still shows saved plans", async () => {
    await squiggle("storefront/main.tf", "drift/external-change");
    await eventually(() => row("storefront", "aws_autoscaling_group.web"));
  });

  test("starts no program, for a command or for the binary plan that lies there", async () => {
    await driftlens();
    for (const command of ["runPlan", "checkDrift", "verifyFix"]) {
      assert.equal(await run(`driftlens.${command}`, uriOf("live/main.tf")), null);
    }
    assert.deepEqual(terraformRuns(), []);
  });
});
