import { describe, expect, test } from "vitest";
import { Config } from "../../server/src/modules/config";
import { evaluatorOf } from "../../server/src/eval/module-evaluator";
import { toValue } from "../../server/src/eval/plain";
import { fromPlain, HIDDEN } from "../../server/src/value/value";
import { hcl, memoryFiles, ROOT } from "../support/engine";
import { opened } from "../support/opened";
import { planJson, update } from "../support/plan";

const UNIT = "live/prod/app/terragrunt.hcl";
const OTHER = "live/prod/web/terragrunt.hcl";
const SOURCE = 'terraform {\n  source = "../../../modules//app"\n}\n';
const include = (lines = "") => `include "root" {\n  path = find_in_parent_folders("root.hcl")\n${lines}}\n`;
const inputs = (...lines) => `inputs = {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

// Each value is the one that Terragrunt 1.0 gave.
describe("a unit gives a variable", () => {
  function given(files, type = "type = any") {
    const all = memoryFiles({ "modules/app/main.tf": `variable "x" {\n  ${type}\n}\n`, ...files });
    const exists = (path) => all.read(path) !== undefined;
    const unit = { folder: `${ROOT}/live/prod/app`, repository: ROOT, exists, mayRead: () => true };
    return toValue(evaluatorOf(new Config(`${ROOT}/modules/app`, { ...all, unit }).root).named("var.x"));
  }

  test.each([
    ["", { l: [2], m: { b: 0, n: null } }],
    ['  merge_strategy = "deep"\n', { l: [1, 2], m: { a: 1, b: 0, n: null } }],
  ])("its input over an included one, with %j", (strategy, value) => {
    const files = {
      "live/root.hcl": inputs('x = { l = [1], m = { a = 1, b = 5, n = "kept" } }'),
      [UNIT]: include(strategy) + inputs("x = { l = [2], m = { b = 0, n = null } }"),
    };
    expect(given(files)).toEqual(fromPlain(value));
  });

  test("the input of the last include that is merged", () => {
    const files = { "a.hcl": inputs("x = 1"), "b.hcl": inputs("x = 2"), "c.hcl": inputs("x = 3") };
    const of = (name, strategy) =>
      `include "${name}" {\n  path = "../../../${name}.hcl"\n  merge_strategy = "${strategy}"\n}\n`;
    expect(given({ ...files, [UNIT]: of("a", "deep") + of("b", "shallow") + of("c", "no_merge") })).toEqual(
      fromPlain(2),
    );
  });

  test.each([
    ["get_terragrunt_dir()", `${ROOT}/live/prod/app`],
    ["get_parent_terragrunt_dir()", `${ROOT}/live`],
    ["path_relative_to_include()", "prod/app"],
    ["path_relative_from_include()", "../.."],
    ["get_repo_root()", ROOT],
    ["get_path_to_repo_root()", "../../.."],
    ["get_path_from_repo_root()", "live/prod/app"],
    ['find_in_parent_folders("none.hcl", "other")', "other"],
    ['read_terragrunt_config("../env.hcl").locals.own', `${ROOT}/live/prod`],
    ['read_terragrunt_config("../env.hcl").locals.first', `${ROOT}/live/prod/app`],
    ['read_terragrunt_config("none.hcl", { locals = { a = "b" } }).locals.a', "b"],
  ])("%s in an included file", (expression, value) => {
    const env = "locals {\n  own = get_terragrunt_dir()\n  first = get_original_terragrunt_dir()\n}\n";
    const files = { "live/root.hcl": inputs(`x = ${expression}`), "live/prod/env.hcl": env, [UNIT]: include() };
    expect(given(files, "type = string")).toEqual(fromPlain(value));
  });

  test("an exposed local, as a string where it has no type", () => {
    const unit = include("  expose = true\n") + inputs("x = include.root.locals.n");
    expect(given({ "live/root.hcl": "locals {\n  n = 14\n}\n", [UNIT]: unit }, "")).toEqual(fromPlain("14"));
  });

  test("the value of a var file: the unit's before the module's, and an extra argument's before those", () => {
    const files = { [UNIT]: inputs("x = 1"), "modules/app/terraform.tfvars": "x = 2\n" };
    const own = { ...files, "live/prod/app/terraform.tfvars": "x = 3\n" };
    const extra = hcl(`
      terraform {
        extra_arguments "files" {
          commands           = get_terraform_commands_that_need_vars()
          optional_var_files = ["../a.tfvars", "../none.tfvars"]
          required_var_files = ["../b.tfvars"]
        }
      }`);
    const named = {
      ...own,
      [UNIT]: extra + files[UNIT],
      "live/prod/a.tfvars": "x = 4\n",
      "live/prod/b.tfvars": "x = 5\n",
    };
    expect([files, own, named].map((one) => given(one))).toEqual([2, 3, 4].map(fromPlain));
  });

  const flags = (words) =>
    `terraform {\n  extra_arguments "a" {\n    commands  = ["plan"]\n    arguments = ${words}\n  }\n}\n`;

  test.each([
    ["the environment", inputs('x = [get_env("X", "1")][0]')],
    ["a dependency", inputs("x = dependency.vpc.outputs.id")],
    ["a flag", flags('["-var", "x=2"]') + inputs("x = 1")],
    ["an unknown var file", flags('["-var-file=${get_env("STAGE")}.tfvars"]') + inputs("x = 1")],
    ["a missing include", include() + inputs("x = 1")],
    ["a cycle of locals", `locals {\n  a = local.b\n  b = local.a\n}\n${inputs("x = local.a")}`],
    ["a file that reads itself", inputs('x = read_terragrunt_config("terragrunt.hcl").inputs.x')],
    ["half-typed code", `${inputs("x = 1")}locals {\n  a = \n`],
  ])("nothing known from %s", (_, unit) => {
    expect(given({ [UNIT]: unit })).toEqual(HIDDEN);
  });
});

describe("accept-remote in a unit", () => {
  const MODULE = hcl(`
    variable "size" {
      type    = number
      default = 2
    }
    variable "net" {
      type    = map(string)
      default = {}
    }
    resource "a_pool" "web" {
      size = var.size
      net  = var.net
    }`);
  const recorded = (values) => ({
    variables: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
  });
  const planOf = (net = {}) => planJson([update("a_pool.web", { size: [2, 5, 2] })], recorded({ size: "2", net }));
  const open = (files, later?) =>
    opened({ "modules/app/main.tf": MODULE, "live/prod/app/plan.json": planOf(), ...files }, later);
  const ENV = 'locals {\n  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))\n}\n';

  test.each([
    ["changes an input", inputs("size = 2"), inputs("size = 5")],
    [
      "changes a local",
      `locals {\n  n = 2\n}\n${inputs("size = local.n")}`,
      `locals {\n  n = 5\n}\n${inputs("size = local.n")}`,
    ],
    ["adds an input, and leaves the module's default", inputs("net = {}"), inputs("net  = {}", "size = 5")],
    ["adds the inputs", "", `\n${inputs("size = 5")}`],
  ])("%s", async (_, before, after) => {
    const { accepted, caution } = await open({ [UNIT]: SOURCE + before });
    expect(accepted).toEqual({ [UNIT]: SOURCE + after });
    expect(caution).toMatch(/^It adopts a value/);
  });

  test("is seen in the code afterwards", async () => {
    const { report } = await open({}, { [UNIT]: SOURCE + inputs("size = 5") });
    expect(report.findings).toEqual([]);
  });

  test("edits an included file that no other unit uses, and else overrides it", async () => {
    const files = { "live/root.hcl": inputs("size = 2"), [UNIT]: SOURCE + include() + inputs("net = {}") };
    expect(await open(files)).toMatchObject({
      origins: ["live/root.hcl:2"],
      accepted: { "live/root.hcl": inputs("size = 5") },
    });
    const { accepted } = await open({ ...files, [OTHER]: SOURCE + include() });
    expect(accepted).toEqual({ [UNIT]: SOURCE + include() + inputs("net  = {}", "size = 5") });
  });

  test("adopts nothing in a file that another unit reads", async () => {
    const unit = SOURCE + ENV + inputs("size = local.env.locals.size");
    const files = { "live/prod/env.hcl": "locals {\n  size = 2\n}\n", [UNIT]: unit };
    expect(Object.keys((await open(files)).accepted)).toEqual(["live/prod/env.hcl"]);
    expect(await open({ ...files, [OTHER]: unit })).toMatchObject({
      accepted: undefined,
      refusal: expect.stringContaining("../web"),
    });
  });

  test("edits the var file that beats the input", async () => {
    const { accepted } = await open({
      [UNIT]: SOURCE + inputs("size = 2"),
      "live/prod/app/terraform.tfvars": "size = 2\n",
    });
    expect(accepted).toEqual({ "live/prod/app/terraform.tfvars": "size = 5\n" });
  });

  test("takes a dependency's output from the plan", async () => {
    const unit = SOURCE + inputs("size = 2", "net  = { id = dependency.vpc.outputs.id }");
    const { accepted } = await open({ [UNIT]: unit, "live/prod/app/plan.json": planOf({ id: "vpc-1" }) });
    expect(accepted).toEqual({ [UNIT]: unit.replace("size = 2", "size = 5") });
  });

  test("lands in the unit where Terragrunt downloads the module", async () => {
    const source = 'terraform {\n  source = "git::https://example.com/modules.git//app?ref=v1"\n}\n';
    const { report, accepted } = await open({
      [UNIT]: source,
      "live/prod/app/.terragrunt-cache/a/b/app/main.tf": MODULE,
      "live/prod/app/.terragrunt-cache/a/b/other/main.tf": "",
    });
    expect(accepted).toEqual({ [UNIT]: `${source}\n${inputs("size = 5")}` });
    expect([report.root, report.findings[0].place.file]).toEqual([`${ROOT}/live/prod/app`, `${ROOT}/${UNIT}`]);
  });

  test("waits where another input was edited after the plan", async () => {
    const later = { [UNIT]: SOURCE + inputs("size = 2", 'net  = { id = "b" }') };
    const { caution } = await open({}, later);
    expect(caution).toContain("`terragrunt.hcl` gives another `var.net`");
  });

  const LOCAL = `${SOURCE}locals {\n  n = 2\n}\n`;

  test.each([
    ["the shell gave the planned value", SOURCE + inputs("size = 3")],
    [
      "the local names the state",
      `${LOCAL}remote_state {\n  config = { key = "pool-\${local.n}" }\n}\n${inputs("size = local.n")}`,
    ],
    [
      "the local is part of an unknown input",
      LOCAL + inputs("size = local.n", 'net = { id = "${dependency.vpc.outputs.id}-${local.n}" }'),
    ],
    [
      "generated code reads the variable",
      `${SOURCE}generate "p" {\n  contents = "provider \\"a\\" { retries = var.size }"\n}\n${inputs("size = 2")}`,
    ],
  ])("is withheld where %s", async (_, unit) => {
    const { accepted, refusal } = await open({
      [UNIT]: unit,
      "live/prod/app/plan.json": planOf(unit.includes("net") ? { id: "vpc-2" } : {}),
    });
    expect([accepted, refusal]).toEqual([undefined, expect.any(String)]);
  });
});
