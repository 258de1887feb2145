// A new value is tried in each other environment that shares the edited file.
import { describe, expect, test } from "vitest";
import { plainText } from "../../server/src/base/text";
import { safeFix } from "../../server/src/report/report";
import { fixAll } from "../../server/src/workspace/fix-all";
import { Workspace } from "../../server/src/workspace/workspace";
import { planJson, update } from "../support/plan";
import { MemoryHost } from "../workspace/memory-host";

const ROOT = "/repo/dev";
const pathOf = (name) => new URL(name, `file://${ROOT}/`).pathname;

const check = (interval, name = "api", more = "") =>
  `resource "acme_check" "${name}" {\n${more}  interval = ${interval}\n}\n`;
const normalised = (address = "acme_check.api") =>
  update(address, { id: ["c1", "c1", "c1"], interval: ["60m", "1h0m0s", "60m"] });
const plan = (variables = {}, changes = [normalised()]) =>
  planJson(changes, {
    variables: Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, { value }])),
  });
const state = (id) => {
  const instances = [{ attributes: { id, interval: "60m" } }];
  const resources = [{ mode: "managed", type: "acme_check", name: "api", instances }];
  return JSON.stringify({ version: 4, lineage: id, resources });
};

async function analysed(files) {
  const host = new MemoryHost({ "/repo/.git/HEAD": "" });
  for (const [name, text] of Object.entries(files)) host.write(pathOf(name), text);
  const workspace = new Workspace(host, { folders: [ROOT], afterApply: true });
  await workspace.load();
  return workspace.analyse(workspace.roots().get(ROOT));
}

/** "safe", the caution, or the reason why it is withheld. */
async function verdictOn(files) {
  const { report, details } = await analysed(files);
  const { offered, withheld } = details.fixesOf(report.findings[0]);
  const fix = offered.find(({ kind }) => kind === "accept-remote");
  if (fix) return fix.caution ? plainText(fix.caution) : "safe";
  return `withheld: ${plainText(withheld.find(({ kind }) => kind === "accept-remote").reason)}`;
}

const fixedFiles = async (files) => Object.fromEntries(fixAll((await analysed(files)).fixable, safeFix).texts);

describe("another var file", () => {
  const both = (code, more = {}) => ({
    "main.tf": `variable "env" {}\n${code}`,
    "dev.tfvars": 'env = "dev"\n',
    "prod.tfvars": 'env = "prod"\n',
    "plan.json": plan({ env: "dev" }),
    ...more,
  });
  const BY_ENV = `locals { all = { dev = "60m", prod = "60m" } }\n${check("local.all[var.env]")}`;

  test.each([
    ["takes its own entry", BY_ENV],
    ["takes the other branch", check('var.env == "dev" ? "60m" : "5m"')],
    ["makes no instance", `module "m" {\n  source = "./m"\n  count = var.env == "dev" ? 1 : 0\n}\n`],
  ])("needs no caution if it %s", async (_, code) => {
    const address = code.startsWith("module") ? "module.m[0].acme_check.api" : "acme_check.api";
    const more = { "m/main.tf": check('"60m"'), "plan.json": plan({ env: "dev" }, [normalised(address)]) };
    expect(await verdictOn(both(code, more))).toBe("safe");
  });

  test.each([
    ["in a block that only it has", check("local.all.dev", "b", '  count = var.env == "prod" ? 1 : 0\n')],
    ["in a branch that only it takes", check('var.env == "prod" ? local.all.dev : "1m"', "b")],
    ["behind an unknown value", check('var.env == "prod" ? md5("${data.acme_x.y.z}${local.all.dev}") : "1m"', "b")],
  ])("is named with what reads the value %s", async (_, other) => {
    expect(await verdictOn(both(BY_ENV + other))).toMatch(/`prod.tfvars`.*`acme_check.b.*` can change there/);
  });

  test("proves nothing where a flag gives a value", async () => {
    const files = both(`variable "zone" {}\n${BY_ENV}`, { "plan.json": plan({ env: "dev", zone: "a" }) });
    expect(await verdictOn(files)).toMatch(/may change other environments/);
  });

  test("proves nothing where there are more states than var files", async () => {
    const states = { "terraform.tfstate": state("c1"), "b.tfstate": state("b"), "c.tfstate": state("c") };
    expect(await verdictOn(both(BY_ENV, states))).toMatch(/may change other environments/);
  });

  test("may lie over a third one", async () => {
    const other = check('var.env == "prod" && var.big ? local.all.dev : "1m"', "b");
    const more = { "big.tfvars": "big = true\n", "plan.json": plan({ env: "dev", big: false }) };
    const files = both(`variable "big" { default = false }\n${BY_ENV}${other}`, more);
    expect(await verdictOn(files)).toMatch(/may change other environments/);
  });

  describe("and a default", () => {
    const code = `variable "interval" { default = "60m" }\n${check("var.interval")}`;
    const files = both(code, { "plan.json": plan({ env: "dev", interval: "60m" }) });

    test.each([
      ['env = "dev"\n', 'env      = "dev"\ninterval = "1h0m0s"\n'],
      ['env = "dev" # here\r\n', 'env      = "dev" # here\r\ninterval = "1h0m0s"\r\n'],
    ])("the plan's own var file gets the variable (%#)", async (before, after) => {
      expect(await fixedFiles({ ...files, "dev.tfvars": before })).toEqual({ [pathOf("dev.tfvars")]: after });
    });

    test("so does one in JSON syntax", async () => {
      const rest = Object.fromEntries(Object.entries(files).filter(([name]) => name !== "dev.tfvars"));
      expect(await fixedFiles({ ...rest, "dev.tfvars.json": '{\n  "env": "dev"\n}\n' })).toEqual({
        [pathOf("dev.tfvars.json")]: '{\n  "env": "dev",\n  "interval": "1h0m0s"\n}\n',
      });
    });

    test("a map is copied whole", async () => {
      const map = `variable "all" {\n  default = { a = "60m", b = "5m" }\n}\n${check("var.all.a")}`;
      const fixed = await fixedFiles(both(map, { "plan.json": plan({ env: "dev", all: { a: "60m", b: "5m" } }) }));
      expect(fixed).toEqual({ [pathOf("dev.tfvars")]: 'env = "dev"\nall = {\n  a = "1h0m0s"\n  b = "5m"\n}\n' });
    });
  });
});

test("another local workspace is tried by its name", async () => {
  const files = (entries) => ({
    "main.tf": `locals { all = { ${entries} } }\n${check("lookup(local.all, terraform.workspace, local.all.default)")}`,
    "plan.json": plan(),
    "terraform.tfstate": state("c1"),
    "terraform.tfstate.d/prod/terraform.tfstate": state("c2"),
  });
  expect(await verdictOn(files('default = "60m", prod = "60m"'))).toBe("safe");
  expect(await verdictOn(files('default = "60m"'))).toMatch(/workspace `prod`, and `acme_check.api` can change/);
});

test("with none in sight, only a branch that a variable can switch on calls for caution", async () => {
  const files = (count) => ({
    "main.tf": `variable "on" { default = false }\nlocals { every = "60m" }\n${check("local.every")}`,
    "other.tf": check("local.every", "b", `  count = ${count}\n`),
    "plan.json": plan({ on: false }),
  });
  expect(await verdictOn(files("0"))).toBe("safe");
  expect(await verdictOn(files("var.on ? 1 : 0"))).toMatch(/`acme_check.b` reads the value in a run with other/);
});

describe("another root module", () => {
  const call = (lines) => `module "m" {\n  source = "../m"\n${lines}}\n`;
  const shared = (prod, more = {}) => ({
    "../m/main.tf": `variable "slow" { default = true }\n${check('var.slow ? "60m" : "5m"')}`,
    "main.tf": call(""),
    "../prod/main.tf": prod,
    "plan.json": plan({}, [normalised("module.m.acme_check.api")]),
    ...more,
  });
  const BY_VARIABLE = `variable "slow" { default = false }\n${call("  slow = var.slow\n")}`;

  test.each([
    ["takes the other branch", call("  slow = false\n"), {}],
    ["makes no instance", call("  count = 0\n"), {}],
    ["has a var file that takes the other branch", BY_VARIABLE, { "../prod/terraform.tfvars": "slow = false" }],
  ])("needs no caution if it %s", async (_, prod, more) => {
    expect(await verdictOn(shared(prod, more))).toBe("safe");
  });

  test.each([
    ["takes the same branch", call(""), {}],
    ["has only a default, which a flag may override", BY_VARIABLE, {}],
    ["decides by a data source", call("  slow = data.acme_x.y.z\n"), {}],
    [
      "has one var file of two that takes the same branch",
      BY_VARIABLE,
      { "../prod/terraform.tfvars": "slow = false", "../prod/eu.tfvars": "slow = true" },
    ],
  ])("is named with what changes if it %s", async (_, prod, more) => {
    expect(await verdictOn(shared(prod, more))).toMatch(/`..\/prod` also uses .*`module.m.acme_check.api` can change/);
  });

  test("makes a rewrite give way to one that spares it", async () => {
    const module = `variable "every" { default = null }\nlocals { usual = "60m" }\n${check("coalesce(var.every, local.usual)")}`;
    expect(await fixedFiles(shared(call(""), { "../m/main.tf": module }))).toEqual({
      [pathOf("main.tf")]: call('  every  = "1h0m0s"\n'),
    });
  });

  test("makes it give way even to one that a flag may reach", async () => {
    const module = `variable "every" { default = null }\nlocals { usual = "60m" }\n${check("coalesce(var.every, local.usual)")}`;
    const flagged = { "zone.tf": 'variable "zone" {}', "../m/main.tf": module };
    expect(await verdictOn(shared(call(""), flagged))).toMatch(/may change other environments/);
  });

  describe("that reads the edited file", () => {
    const files = (reader) => ({
      "main.tf": check('jsondecode(file("${path.module}/all.json")).dev'),
      "all.json": '{ "dev": "60m", "prod": "60m" }\n',
      "../prod/main.tf": check(reader),
      "plan.json": plan(),
    });

    test("needs no caution if it takes another value from it", async () => {
      expect(await verdictOn(files('jsondecode(file("../dev/all.json")).prod'))).toBe("safe");
    });

    test.each([
      'jsondecode(file("../dev/all.json")).dev',
      'filemd5("../dev/all.json")',
      'file("../${var.x}/all.json")',
    ])("is named if it has %s", async (reader) => {
      expect(await verdictOn(files(reader))).toMatch(/`..\/prod` also uses `all.json`/);
    });
  });
});

describe("another Terragrunt unit", () => {
  const unit = (inputs) => `terraform {\n  source = "../m"\n}\n\ninputs = {\n${inputs}}\n`;
  const files = (prod) => ({
    "../m/main.tf": `variable "slow" {}\n${check('var.slow ? "60m" : "5m"')}`,
    "terragrunt.hcl": unit("  slow = true\n"),
    "../prod/terragrunt.hcl": unit(prod),
    "plan.json": plan({ slow: true }),
  });

  test("needs no caution if its inputs take the other branch", async () => {
    expect(await verdictOn(files("  slow = false\n"))).toBe("safe");
  });

  test.each(["  slow = true\n", '  slow = get_env("SLOW", "false")\n', ""])("is named if not (%#)", async (inputs) => {
    expect(await verdictOn(files(inputs))).toMatch(/`..\/prod` also uses .*`acme_check.api` can change/);
  });
});
