import assert from "node:assert/strict";
import * as vscode from "vscode";
import { discardEdits, driftlens, eventually, open, row, run, squiggle, uriOf } from "./editor";

const FILE = "storefront/main.tf";

async function comesBackAfter(stop: (pid: number) => unknown) {
  const { server } = await driftlens();
  const pid = server.client.serverProcess?.pid ?? assert.fail("the server has no process");
  await open(FILE);
  const { line } = (await squiggle(FILE, "drift/external-change")).range.start;

  await stop(pid);
  await eventually(() => assert.ok(server.client.isRunning() && server.client.serverProcess?.pid !== pid));

  // Only a live server can move the finding.
  const edit = new vscode.WorkspaceEdit();
  edit.insert(uriOf(FILE), new vscode.Position(0, 0), "\n");
  await vscode.workspace.applyEdit(edit);
  await eventually(async () =>
    assert.equal((await squiggle(FILE, "drift/external-change")).range.start.line, line + 1),
  );
  await eventually(() => row("storefront", "aws_autoscaling_group.web"));
  await discardEdits();
  await eventually(async () => assert.equal((await squiggle(FILE, "drift/external-change")).range.start.line, line));
}

suite("the server", () => {
  test("comes back with its findings when it is killed", () => comesBackAfter((pid) => process.kill(pid, "SIGKILL")));
  test("can be restarted by hand", () => comesBackAfter(() => run("driftlens.restartServer")));
});
