import { expect, it } from "vitest";
import { driftPlan } from "../cli/support";
import { startEditor } from "./editor";

const FILES = {
  "main.tf": 'resource "a_pool" "web" {\n  size = yamldecode(file("conf/s.yaml")).size\n}\n',
  "conf/s.yaml": "size: 2\n",
  "plan.json": driftPlan([{ address: "a_pool.web", remote: { size: 5 }, planned: { size: 2 } }]),
};
const FINDING = [expect.stringContaining("drift/external-change")];

it("makes a quick fix in a YAML file as it is in the editor, and ends the finding before it is saved", async () => {
  const editor = await startEditor(FILES);
  await editor.open("main.tf");
  await editor.open("conf/s.yaml", "# Unsaved.\nsize: 2\n");
  const action = (await editor.actions("main.tf", 1)).find(({ title }) => title.includes("s.yaml"));
  expect(await editor.apply(action!.edit!)).toBe(true);
  expect(await editor.squiggles("main.tf")).toEqual([]);
  await editor.replace("conf/s.yaml", "size: 5", "size: 2");
  expect(await editor.squiggles("main.tf")).toEqual(FINDING);
});

it("analyses again when the file changes on the disk, and keeps the finding while it is half-typed", async () => {
  const editor = await startEditor(FILES);
  await editor.open("main.tf");
  expect(await editor.squiggles("main.tf")).toEqual(FINDING);
  await editor.write("conf/s.yaml", "size: 5\n");
  expect(await editor.squiggles("main.tf")).toEqual([]);
  await editor.write("conf/s.yaml", "size: [\n");
  expect(await editor.squiggles("main.tf")).toEqual(FINDING);
});
