// A new mark or a write-only argument updates its object in place, and some code reacts to any update.
import { describe, expect, test } from "vitest";
import { plainText } from "../../server/src/base/text";
import { KEY, OTHER_KEY } from "../detect/samples";
import { check } from "../support/engine";
import { planJson, update } from "../support/plan";

const block = (header, ...lines) => `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const role = (line) => block('resource "postgresql_role" "a"', line);
const app = (name, ...lines) => block(`resource "acme_app" "${name}"`, ...lines);
const triggered = (reference) => app("b", block("lifecycle", `replace_triggered_by = [${reference}]`));
const lookup = (...lines) => block('data "postgresql_role" "a"', ...lines);
const call = (source, line) => block('module "m"', `source = "${source}"`, line);
const READER = app("b", "size = data.postgresql_role.a.size");
const LOCAL = block("locals", "name = postgresql_role.a.name");
const CONDITION = block("lifecycle", block("postcondition", "condition = self.ok", 'error_message = "No."'));
const LOGIN = 'variable "password" {}\n';
const LEAK = update("postgresql_role.a", { note: [`uses ${OTHER_KEY}`, `uses ${KEY}`] });

describe.each([
  ["extract-variable", role(`password = "${KEY}"`), undefined],
  [
    "mark-sensitive",
    LOGIN + role('note = "uses ${var.password}"'),
    planJson([LEAK], { variables: { password: { value: KEY } } }),
  ],
  ["write-only", LOGIN + role("password = var.password"), undefined],
])("%s", (kind, main, plan) => {
  const checkWith = (other) => check({ "main.tf": main, "other.tf": other, "m/main.tf": lookup() + READER }, plan);

  test.each([
    ["a trigger", triggered("postgresql_role.a"), "acme_app.b"],
    ["a trigger on an attribute", triggered("postgresql_role.a.password"), "acme_app.b"],
    ["a data source", lookup("name = postgresql_role.a.name") + READER, "acme_app.b"],
    ["depends_on", lookup("depends_on = [postgresql_role.a]") + READER, "acme_app.b"],
    ["a data source with a condition", LOCAL + lookup("name = local.name", CONDITION) + READER, "acme_app.b"],
    ["a call's depends_on", call("./m", "depends_on = [postgresql_role.a]"), "module.m.acme_app.b"],
    ["a module out of sight", call("acme/m/aws", "depends_on = [postgresql_role.a]"), "module.m"],
  ])("is withheld for %s", async (_, other, name) => {
    const { offered, withheld } = await checkWith(other);
    expect(offered.map((fix) => fix.kind)).not.toContain(kind);
    const reason = plainText(withheld.find((fix) => fix.kind === kind).reason);
    expect(reason).toMatch(new RegExp(`update in place.*\`${name}\`|Other code may read`));
  });

  test.each([
    ["a trigger on the id", triggered("postgresql_role.a.id")],
    ["a data source that reads through a local", LOCAL + lookup("name = local.name") + READER],
    ["a data source of the same name", lookup() + READER + block('data "acme_x" "y"', "a = data.postgresql_role.a.b")],
    [
      "a data source that only an output reads",
      lookup("name = postgresql_role.a.name") + block('output "o"', "value = data.postgresql_role.a.size"),
    ],
    ["a resource's depends_on", app("c", "depends_on = [postgresql_role.a]") + lookup() + READER],
  ])("stands beside %s", async (_, other) => {
    expect((await checkWith(other)).offered.map((fix) => fix.kind)).toContain(kind);
  });
});

test("a data source waits for the module that holds the object", async () => {
  const main = call("./m", "") + lookup("depends_on = [module.m]") + READER;
  const checked = await check({ "main.tf": main, "m/main.tf": role(`password = "${KEY}"`) });
  expect(checked.withheld.map(({ kind }) => kind)).toContain("extract-variable");
});

test("a value that has its mark already updates nothing", async () => {
  const variable = block('variable "password"', `default = "${KEY}"`, "sensitive = true");
  const checked = await check(variable + role("note = var.password") + triggered("postgresql_role.a"));
  expect(checked.offered.map(({ kind }) => kind)).toContain("extract-variable");
});
