// What a trial must see though the values look the same, and what it must not stumble over.
import { describe, expect, test } from "vitest";
import { plainText } from "../../server/src/base/text";
import { tryEdits } from "../../server/src/fixes/trial/trial";
import { Config } from "../../server/src/modules/config";
import { readModule } from "../../server/src/modules/module";
import { check, memoryFiles, ROOT } from "../support/engine";
import { update } from "../support/plan";

const raised = (address = "acme_log.a") => update(address, { days: [30, 90, 30] });
const log = (name, days, extra = "") => `resource "acme_log" "${name}" {\n${extra}\n  days = ${days}\n}\n`;
const LOCAL = `locals { days = 30 }\n${log("a", "local.days")}`;

/** The title, or the reason why there is no such fix. */
async function fateOf(code, plan, kind = "accept-remote") {
  const { offered, withheld } = await check(typeof code === "string" ? { "main.tf": code } : code, plan);
  const fix = offered.find((one) => one.kind === kind);
  return fix ? plainText(fix.title) : `withheld: ${plainText(withheld.find((one) => one.kind === kind).reason)}`;
}

test("an expression that fails may still read the value", async () => {
  const other = `locals { none = [] }\n${log("b", "[local.none[0], local.days]")}`;
  expect(await fateOf(LOCAL + other, [raised()])).toMatch(/^withheld: .*`acme_log.b`/);
});

test("an argument that can't be evaluated is no obstacle if it doesn't read the value", async () => {
  const code = `locals { days = 30 }\n${log("a", "local.days", "  zones = range(1e9)")}`;
  expect(await fateOf(code, [raised()])).toMatch(/^Set `days`/);
});

test("a postcondition reads the value through self", async () => {
  const condition = "lifecycle {\n postcondition {\n condition = self.days < 60\n error_message = 1\n }\n}";
  expect(await fateOf(log("a", "30", condition), [raised()])).toContain("if the conditions of `acme_log.a` allow");
});

test("an import of the object, or a trigger on it, is no reader", async () => {
  const trigger = log("b", "1", "lifecycle {\n replace_triggered_by = [acme_log.a]\n}");
  const others = `import {\n to = acme_log.a\n id = "a"\n}\n${trigger}`;
  expect(await fateOf(LOCAL + others, [raised()])).toMatch(/^Set `days`/);
});

test("a new default in a type may reach a value that is unknown", async () => {
  const call = (name, value) => `module "${name}" {\n  source = "./m"\n  log = ${value}\n}\n`;
  const module = `variable "log" {\n  type = object({ days = optional(number, 30) })\n}\n${log("a", "var.log.days")}`;
  const files = memoryFiles({ "main.tf": call("m", "data.acme_x.y.z"), "m/main.tf": module });
  const start = module.indexOf("30");
  const edit = { file: `${ROOT}/m/main.tf`, start, end: start + 2, newText: "90" };
  expect(tryEdits(new Config(ROOT, files), [edit]).alterations).toMatchObject([{ kind: "variable" }]);
});

test.each([
  ["an override file", { "main.tf": log("a", "1"), "override.tf": log("a", "30") }],
  ["JSON syntax", { "main.tf.json": '{"resource":{"acme_log":{"b":{},"a":{"days":30}}}}' }],
  ["the second of two blocks of locals", { "main.tf": `locals { other = 1 }\n${LOCAL}` }],
])("an edit in %s is tried", async (_, files) => {
  expect(await fateOf(files, [raised()])).toMatch(/^Set `days`/);
});

test.each([
  ["a provider opens", '"${path.module}/logs.json"'],
  ["a call with an unknown path may read", "file(data.acme_x.y.z)"],
])("a document that %s is not edited", async (_, value) => {
  const files = { "main.tf": log("a", 'jsondecode(file("logs.json")).days'), "logs.json": '{ "days": 30 }' };
  expect(await fateOf(files, [raised()])).toMatch(/^Set `days`/);
  expect(await fateOf({ ...files, "other.tf": log("b", value) }, [raised()])).toMatch(/^withheld: .*`acme_log.b`/);
});

test("a trial keeps the folder's index, and the blocks that it doesn't touch", () => {
  const files = memoryFiles({ "a.tf": log("b", "1"), "main.tf": LOCAL });
  const code = new Config(ROOT, files);
  const start = LOCAL.indexOf("30");
  const { after } = tryEdits(code, [{ file: `${ROOT}/main.tf`, start, end: start + 2, newText: "90" }]);
  expect(readModule(ROOT, files)).toBe(code.root.module);
  expect(after.root.module.find("acme_log.a")).toBe(code.root.module.find("acme_log.a"));
});

describe("no fix is offered", () => {
  const calls = (to) =>
    ["a", "b"].map((name) => `module "${name}" {\n  source = "${to}"\n  days = var.days\n}\n`).join("");
  const levels = (body) => Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`m${at}/main.tf`, body(at)]));
  const entry = `${LOCAL}module "m" {\n  source = "./m0"\n  days = local.days\n}\n`;
  const bottom = { "main.tf": entry, "m30/main.tf": `variable "days" {}\n${log("z", "var.days")}` };
  const counted = (at) => `module "a" {\n  source = "../m${at + 1}"\n  count = 2\n  days = var.days\n}\n`;

  test.each([
    ["a cycle", { "main.tf": `${LOCAL}locals {\n a = [local.days, local.b]\n b = local.a\n}\n${log("b", "local.b")}` }],
    ["a huge range", { "main.tf": LOCAL + log("b", "length(range(local.days * 1e9))") }],
  ])("through %s", async (_, files) => {
    expect(await fateOf(files, [raised()])).toMatch(/^withheld/);
  });

  test.each([
    ["a diamond of modules", (at) => calls(`../m${at + 1}`)],
    ["counts that double", counted],
  ])("where the search gives up in %s", (_, callsAt) => {
    const files = memoryFiles({ ...bottom, ...levels((at) => `variable "days" {}\n${callsAt(at)}`) });
    const start = entry.indexOf("30");
    const edit = { file: `${ROOT}/main.tf`, start, end: start + 2, newText: "90" };
    expect(tryEdits(new Config(ROOT, files), [edit]).unsearched).toBeDefined();
  });
});

test("half-typed code elsewhere leaves the finding and its fix", async () => {
  const files = { "main.tf": LOCAL, "other.tf": 'resource "acme_log" "b" {\n  days = [1 +\n' };
  expect(await fateOf(files, [raised()])).toMatch(/^Set `days`/);
});

test("a switch to for_each is withheld where a loop's variable would hide `each`", async () => {
  const code = (item) => `locals { names = ["z", "c"] }
resource "acme_user" "u" {
  count = length(local.names)
  name  = local.names[count.index]
  roles = [for ${item} in [{ key = "x" }] : local.names[count.index]]
}
`;
  const plan = [update("acme_user.u[1]", { name: ["b", "c"] }), { address: "acme_user.u[2]", remote: { name: "c" } }];
  expect(await fateOf(code("role"), plan, "moved")).toMatch(/^Turn/);
  expect(await fateOf(code("each"), plan, "moved")).toMatch(/^withheld: `acme_user.u\[0\]` may get another value/);
});
