import { expect, test } from "vitest";
import { textPlan } from "../detect/samples";
import { planJson, update } from "../support/plan";
import { folderWith } from "./support";

const LOCKED = Buffer.concat([Buffer.from("\0GITCRYPT\0"), Buffer.from([0xff, 0x80, 0x22, 0x0a])]);
const VALUE = "tulip anvil harbour";
const codeWith = (note: string) =>
  `variable "note" {}\nresource "a_pool" "web" {\n  note = ${note}\n  motto = "written in the open"\n}\n`;
const OPEN = "written in the open";
const plan = JSON.parse(
  planJson([update("a_pool.web", { note: [VALUE, "other", VALUE], motto: [OPEN, "other", OPEN] })]),
);
const JSON_PLAN = JSON.stringify({ ...plan, variables: { note: { value: VALUE } } });
const TEXT_PLAN = textPlan(
  "  # a_pool.web will be updated in-place",
  '  ~ resource "a_pool" "web" {',
  '      ~ motto = "other" -> "written in the open"',
  `      ~ note  = "other" -> "${VALUE}"`,
  "    }",
);

test.each([
  ["terraform.tfvars", "var.note", "plan.json", JSON_PLAN],
  ["envs/prod.tfvars", "var.note", "plan.json", JSON_PLAN],
  ["terraform.tfvars", "var.note", "plan.txt", TEXT_PLAN],
  ["keys.tf", "local.note", "plan.json", JSON.stringify(plan)],
  ["note.txt", 'file("note.txt")', "plan.json", JSON.stringify(plan)],
])("what a locked %s gives to %s doesn't show from %s", (locked, note, name, text) => {
  const folder = folderWith({ "main.tf": codeWith(note), [locked]: LOCKED, [name]: text });
  for (const command of [`explain a_pool.web --plan ${name}`, `redact ${name}`]) {
    const { stdout } = folder.run(command);
    expect(stdout).toContain(OPEN);
    expect(stdout).not.toContain("tulip");
  }
});

test("with no locked file, the same value shows", () => {
  const folder = folderWith({ "main.tf": codeWith("var.note"), "plan.json": JSON_PLAN });
  expect(folder.run("explain a_pool.web --plan plan.json").stdout).toContain(VALUE);
});
