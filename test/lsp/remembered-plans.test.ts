import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { planJson, update } from "../support/plan";
import { scratch, startEditor } from "./editor";

const SLOW = { timeout: 60_000 };
const CODE = 'resource "a_log" "main" {\n  days  = 30\n  owner = "search"\n}\n';
const planOn = (day: number, owner: string) =>
  planJson([update("a_log.main", { days: [14, 30], owner: [owner, "search"] })], {
    timestamp: new Date(Date.UTC(2026, 2, day)).toISOString(),
  });
const eventually = <Result>(check: () => Result) => vi.waitFor(check, { timeout: 20_000 });

/** A workspace and a storage, after an editor has seen one plan and was closed. */
async function afterFirstPlan() {
  const [folder, storagePath] = [scratch({ "main.tf": CODE, "plan.json": planOn(1, "platform") }), scratch()];
  const setup = { options: { storagePath } };
  const editor = await startEditor(folder, setup);
  expect(await editor.squiggles("main.tf")).toEqual([]);
  await editor.connection.sendRequest("shutdown");
  await editor.kill();
  const [name] = readdirSync(join(storagePath, "histories"));
  return { folder, setup, file: join(storagePath, "histories", name) };
}

test("the editor remembers a plan over a restart, outside the workspace", SLOW, async () => {
  const { folder, setup } = await afterFirstPlan();
  const editor = await startEditor(folder, setup);
  await editor.write("plan.json", planOn(2, "search"));
  expect(await editor.squiggles("main.tf")).toEqual(["1 drift/overridden"]);
  expect(readdirSync(folder).sort()).toEqual(["main.tf", "plan.json"]);
});

test("with no storage, it remembers for as long as it runs", SLOW, async () => {
  const editor = await startEditor({ "main.tf": CODE, "plan.json": planOn(1, "platform") });
  expect(await editor.squiggles("main.tf")).toEqual([]);
  await editor.write("plan.json", planOn(2, "search"));
  expect(await editor.squiggles("main.tf")).toEqual(["1 drift/overridden"]);
});

test("a pasted plan is not remembered", SLOW, async () => {
  const { folder, setup, file } = await afterFirstPlan();
  const before = readFileSync(file, "utf8");
  const editor = await startEditor(folder, setup);
  await editor.execute("inspectText", { text: planOn(2, "search") });
  expect(editor.messages.join()).toContain("It goes with");
  expect(await editor.squiggles("main.tf")).toEqual([]);
  await editor.connection.sendRequest("shutdown");
  expect(readFileSync(file, "utf8")).toBe(before);
});

test("the user hears once of a damaged history, which stays as it is", SLOW, async () => {
  const { folder, setup, file } = await afterFirstPlan();
  writeFileSync(file, "{");
  const editor = await startEditor(folder, setup);
  await editor.status();
  await editor.write("plan.json", planOn(2, "search"));
  expect(await editor.squiggles("main.tf")).toEqual([]);
  await editor.connection.sendRequest("shutdown");
  expect(editor.output.match(/\.json\. This history is damaged/g)).toHaveLength(1);
  expect(readFileSync(file, "utf8")).toBe("{");
});

test("the user can start afresh, with the plan at hand", SLOW, async () => {
  const { folder, setup, file } = await afterFirstPlan();
  writeFileSync(file, "{");
  const editor = await startEditor(folder, setup);
  editor.answer = "Start afresh";
  await eventually(() => expect(JSON.parse(readFileSync(file, "utf8")).plans).toHaveLength(1));
  await editor.write("plan.json", planOn(2, "search"));
  expect(await editor.squiggles("main.tf")).toEqual(["1 drift/overridden"]);
});
