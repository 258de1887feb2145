import { expect, test } from "vitest";
import { parseAddress } from "../../server/src/base/address";
import { plannedConfig } from "../../server/src/diff/planned-config";
import { valueIn } from "../../server/src/eval/evaluate";
import { asString } from "../../server/src/value/value";
import { inputOf, ROOT } from "../support/engine";

/** What `basename(path.cwd)` gives, where another resource is named by this expression and planned with this name. */
async function folderGiven(expression, planned, actions = ["update"]) {
  const code = `resource "acme_app" "a" {\n  name = ${expression}\n}\nresource "acme_app" "b" {\n  it = basename(path.cwd)\n}\n`;
  const change = { address: "acme_app.a", remote: { name: planned }, planned: { name: planned }, actions };
  const { files, plan } = await inputOf({ "main.tf": code }, [change]);
  const config = plannedConfig(ROOT, files, plan, () => false);
  return asString(valueIn(config.find(parseAddress("acme_app.b")), ["it"]));
}

test.each([
  ['"ex-${basename(path.cwd)}"', "ex-infra"],
  ['replace(basename(abspath(path.root)), "_", "-")', "infra"],
  ["{ Name = basename(abspath(path.cwd)) }", { Name: "infra" }],
])("the folder's name is known once a planned value holds it: %s", async (expression, planned) => {
  expect(await folderGiven(expression, planned)).toBe("infra");
});

test("an unchanged resource proves it too", async () => {
  expect(await folderGiven("basename(path.cwd)", "infra", ["no-op"])).toBe("infra");
});

test.each([
  ['"ex-${basename(path.cwd)}"', "ex-checkout"],
  ['"infra"', "infra"],
  ["substr(basename(path.cwd), 0, 5)", "infra"],
  ['basename(path.cwd) == "live" ? "live" : "infra"', "infra"],
])("it stays unknown where the plan may come from a folder of another name: %s", async (expression, planned) => {
  expect(await folderGiven(expression, planned)).toBeUndefined();
});
