import assert from "node:assert/strict";
import * as vscode from "vscode";
import { discardEdits, eventually, open, run, squiggle, uriOf } from "./editor";

const FILE = "storefront/main.tf";

suite("the plan in the code", () => {
  let range: vscode.Range;
  let document: vscode.TextDocument;
  setup(async () => {
    document = await open(FILE);
    ({ range } = await squiggle(FILE, "drift/external-change"));
  });
  teardown(discardEdits);

  test("a code lens names a block's action", () =>
    eventually(async () => {
      const lenses = await run<vscode.CodeLens[]>("vscode.executeCodeLensProvider", uriOf(FILE), 99);
      const onGroup = lenses.filter((lens) => document.lineAt(lens.range.start).text.includes("autoscaling_group"));
      assert.match(onGroup.map(({ command }) => command?.title).join(), /update/i);
    }));

  test("an inlay hint shows old and new", () =>
    eventually(async () => {
      const all = new vscode.Range(0, 0, document.lineCount, 0);
      const hints = await run<vscode.InlayHint[]>("vscode.executeInlayHintProvider", uriOf(FILE), all);
      assert.match(JSON.stringify(hints.find(({ position }) => position.line === range.start.line)?.label), /6 → 2/);
    }));

  test("a hover shows the three values", () =>
    eventually(async () => {
      const hovers = await run<vscode.Hover[]>("vscode.executeHoverProvider", uriOf(FILE), range.start);
      const text = hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value));
      assert.match(text.join(), /state.*2.*6.*2/is);
    }));

  test("ignore_changes completes with the drifting attribute first", async () => {
    const edit = new vscode.WorkspaceEdit();
    const line = range.start.line + 1;
    edit.insert(uriOf(FILE), new vscode.Position(line, 0), "  lifecycle {\n    ignore_changes = []\n  }\n");
    await vscode.workspace.applyEdit(edit);
    const inside = new vscode.Position(line + 1, "    ignore_changes = [".length);
    await eventually(async () => {
      const { items } = await run<vscode.CompletionList>("vscode.executeCompletionItemProvider", uriOf(FILE), inside);
      const label = items[0]?.label;
      assert.equal(typeof label === "object" ? label.label : label, "desired_capacity");
    });
  });
});
