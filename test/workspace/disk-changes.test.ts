// Changes that the workspace hears of only in part. After each, it says what a fresh one does.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { disk } from "../../server/src/host/disk";
import { toEnginePath } from "../../server/src/host/paths";
import { Workspace } from "../../server/src/workspace/workspace";
import { planJson, update } from "../support/plan";
import { call, LEAKY_CODE, PASSWORD } from "./samples";

const NOTED = 'resource "acme_log" "a" {\n  note = var.note\n}\n';
const PLAN = planJson([update("acme_log.a", { note: ["mossy-lantern", "tulip-meadow", "mossy-lantern"] })]);
const variable = (line = "") => `variable "note" {\n  default = "mossy-lantern"\n${line}}\n`;

async function open(files: Record<string, string>, links: Record<string, string> = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "driftlens-")));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const pathOf = (name: string) => toEnginePath(join(top, name));
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  for (const [name, target] of Object.entries(links)) symlinkSync(join(top, target), join(top, name));
  const start = () => new Workspace(disk, { folders: [toEnginePath(top)] });
  const workspace = start();
  const said = async (one = workspace) => {
    await one.load();
    const analyses = [...one.roots().values()].map((root) => one.analyse(root));
    return JSON.stringify(analyses.map(({ report, details }) => [report, report.findings.map(details.fixesOf)]));
  };
  return {
    said,
    type: (name: string, text?: string) => workspace.setBuffer(pathOf(name), text),
    save(name: string, text: string) {
      write(name, text);
      workspace.didChangeOnDisk(pathOf(name));
    },
    fresh: () => said(start()),
  };
}

test.each([
  ["a file", { "app/main.tf": NOTED, "app/plan.json": PLAN }, { "app/common.tf": "shared/common.tf" }],
  [
    "a folder",
    {
      "app/main.tf": call("m", "./m"),
      "shared/main.tf": NOTED,
      "app/plan.json": PLAN.replaceAll("acme_log.a", "module.m.acme_log.a"),
    },
    { "app/m": "shared" },
  ],
])("a mark that is saved behind a link to %s masks the value", async (_, files, links) => {
  const { said, save, fresh } = await open({ ...files, "shared/common.tf": variable() }, links);
  expect(await said()).toContain("tulip-meadow");
  save("shared/common.tf", variable("  sensitive = true\n"));
  expect(await said()).not.toContain("tulip-meadow");
  expect(await said()).toBe(await fresh());
});

test("a schema that is saved while it is open masks what it now marks", async () => {
  const schema = (sensitive: boolean) => {
    const block = { attributes: { note: { type: "string", optional: true, sensitive } } };
    const provider = { resource_schemas: { acme_log: { version: 0, block } } };
    return JSON.stringify({ format_version: "1.0", provider_schemas: { "example.net/acme/acme": provider } });
  };
  const { said, save, type } = await open({
    "main.tf": NOTED + variable(),
    "plan.json": PLAN,
    "schema.json": schema(false),
  });
  type("schema.json", schema(false));
  expect(await said()).toContain("tulip-meadow");
  save("schema.json", schema(true));
  expect(await said()).not.toContain("tulip-meadow");
});

test.each([
  ["a root module that calls it", "envs/b/main.tf", call("m", "../../m")],
  ["a file that it reads", "a/conf/new/db.yaml", `password: ${PASSWORD}\n`],
])("%s counts, though only its file in a new folder is heard of", async (_, name, text) => {
  const reader = 'locals {\n  all = [for name in fileset("conf", "**") : file("conf/${name}")]\n}\n';
  const files = { "a/main.tf": call("m", "../m") + reader, "a/conf/empty.yaml": "", "m/main.tf": LEAKY_CODE };
  const { said, save, fresh } = await open(files);
  const before = await said();
  save(name, text);
  expect(await said()).not.toBe(before);
  expect(await said()).toBe(await fresh());
});

test.each([
  ["another root module's call", "b/main.tf", "", {}],
  ["the settings", ".driftlens.json", '{ "exclude": ["b"] }', { ".driftlens.json": "{}" }],
])("an edit to %s leaves no trace once it is discarded", async (_, name, text, more) => {
  const files = { "a/main.tf": call("m", "../m"), "b/main.tf": call("m", "../m"), "m/main.tf": LEAKY_CODE, ...more };
  const { said, type, fresh } = await open(files);
  type(name, text);
  await said();
  type(name, undefined);
  expect(await said()).toBe(await fresh());
});
