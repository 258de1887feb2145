import { expect, test } from "vitest";
import { Workspace } from "../../server/src/workspace/workspace";
import { check, ROOT } from "../support/engine";
import { MemoryHost } from "../workspace/memory-host";
import { gateOver } from "./reports";
import { KEY } from "./samples";

async function excerptOf(name: string, text: string, others = {}) {
  const outputMask = await gateOver({ ...others, [name]: text });
  return outputMask.excerpt(`${ROOT}/${name}`, 0, 100).join("\n");
}

/** In `marked`, «…» is what must be masked. All else must stay. */
async function expectMasked(marked: string, name = "main.tf", others = {}) {
  for (const ending of ["\n", "\r\n"]) {
    const text = marked.replace(/[«»]/g, "").replaceAll("\n", ending);
    expect(await excerptOf(name, text, others)).toBe(marked.replace(/«.*?»/g, "(sensitive)"));
  }
}

const locals = (...lines: string[]) => `locals {\n${lines.map((line) => `  ${line}\n`).join("")}}`;

test("a second, plain-word secret on the line that a finding quotes is masked too", async () => {
  const { report, details } = await check(
    locals(`a = { admin_password = "${KEY}", api_token = "tulip", region = "eu" }`),
  );
  const { file, range } = report.findings[0].place;
  expect(details.excerpt(file, range.start.line, range.start.line)).toEqual([
    '  a = { admin_password = "(sensitive)", api_token = "(sensitive)", region = "eu" }',
  ]);
});

test.each([
  ["a number", locals("pin = «731»", "port = 732")],
  ["members at any depth", locals('secrets = { a = ["«one»", { b = "«two»" }] }')],
  ["a pair", locals('env = [{ name = "${var.a}_TOKEN", value = "«one»" }, { name = "SIZE", value = "two" }]')],
  ["an option's value", locals('args = ["--password", "«one»", "--size", "two"]')],
  ["the parts of a template", locals('password = "«a-»${var.b}«-c»"')],
  ["a function's arguments", locals('password = join("«-»", ["«a»", lower("«b»")])')],
  ["the branches of a condition", locals('password = var.is_live ? "«a»" : "«b»"')],
  ["a fallback", locals('a = try(var.password, "«one»")', 'b = lookup(var.db, "password", "«two»")')],
  ["a comparison", locals('a = var.password != "«one»"')],
  ["a map that is selected from", locals('password = { prod = "«a»", dev = "«b»" }[var.env]')],
  ["a loop", locals('a = [for n in ["x"] : { name = n, password = "«b»" }]')],
  ["an object in a call", locals('a = templatefile("a.tpl", { token = "«b»", size = "c" })')],
  ["sensitive()", locals('a = sensitive("«b»")', "c = sensitive({ d = «42» })")],
  ["a heredoc", locals("password = <<-EOT", "  «one two»", "  «three»", "EOT")],
  ["YAML in a heredoc", locals("a = <<-EOT", "  size: ${var.b}", "  secrets:", "    stripe: «one»", "EOT")],
  ["escaped JSON", locals(String.raw`a = "{\"secrets\":{\"b\":\"«c»\"}}"`)],
  ["what flows to a password", locals('a = "«one»"', 'b = "two"', "c = trimspace(local.a)", "password = local.c")],
  ["what flows into a script", locals('a = "«one»"', 'b = "echo PASSWORD=${local.a}"')],
  ["a sensitive default", 'variable "a" {\n  description = "b"\n  default = ["«c»"]\n  sensitive = true\n}'],
  [
    "an optional default",
    'variable "a" {\n  type = object({ pw = optional(string, "«b»"), c = optional(number, 1) })\n}',
  ],
  ["a sensitive output", 'output "a" {\n  value = "«b»"\n  sensitive = true\n}'],
  ["what the schema marks", 'resource "aws_secretsmanager_secret_version" "a" {\n  secret_binary = "«b»"\n}'],
  ["a nested block", 'provider "acme" {\n  credentials {\n    first = "«a»"\n  }\n  region = "b"\n}'],
  ["a backend's", 'terraform {\n  backend "pg" {\n    conn_str = "«a»"\n    key = "b/c"\n  }\n}'],
  [
    "what a dynamic block goes over",
    'resource "a" "b" {\n  dynamic "user" {\n    for_each = [{ n = "c", w = "«d»" }]\n    content {\n      password = user.value.w\n    }\n  }\n}',
  ],
  ["what for_each goes over", 'resource "a" "b" {\n  for_each = { c = "«d»" }\n  password = each.value\n}'],
  ["a word that lacks its quotes", locals("password = «Zq9x71Lp»", "a = [for k in var.b : { secret = k }]")],
  ["nothing of a switch", locals('http_tokens = "required"')],
  ["a comment about a password", `# «The old password was»\n# «tulip»\n\n# Sizes\n${locals("a = 1")}`],
  ["a comment beside one", locals("password = var.a // «was tulip»", "size = 2 # was 1")],
  ["the reason of a suppression", locals("# driftlens:ignore secret/hardcoded «the token is tulip»", "a = 1")],
  ["each string of broken code", 'resource "a" "b" {{\n  note = "«one»"\n  text = <<EOT\n«two»\nEOT\n}'],
])("masks %s", (_, marked) => expectMasked(marked));

test("masks what a module takes as sensitive, or puts into a protected place", () =>
  expectMasked('module "a" {\n  source = "./a"\n  b = "«one»"\n  c = "«two»"\n  d = "three"\n}', "main.tf", {
    "a/main.tf": `variable "b" {\n  sensitive = true\n}\nvariable "c" {}\nvariable "d" {}\n${locals("token = var.c")}`,
  }));

test("masks the part of a variable that flows to a password, in every var file", () =>
  expectMasked('db = { word = "«one»", host = "two" }', "prod.tfvars", {
    "main.tf": `variable "db" {}\n${locals("password = var.db.word")}`,
    "terraform.tfvars": 'db = { word = "three", host = "four" }',
  }));

test.each([
  ["main.tf.json", '{ "locals": { "api_keys": ["«one»"], "size": "two" } }'],
  ["alone.tfvars", 'a = "«one»"\nb = { c = «2» }'],
  ["terragrunt.hcl", 'inputs = {\n  secrets = { a = "«one»" }\n  size = "two"\n}'],
  ["init.yaml.tpl", "users:\n  - name: ${name}\n    passwd: «one two»\n    shell: sh"],
])("masks %s", (name, marked) => expectMasked(marked, name));

test("masks an input of Terragrunt that the module takes as sensitive", () =>
  expectMasked('inputs = {\n  a = "«one»"\n  b = "two"\n}', "terragrunt.hcl", {
    "main.tf": 'variable "a" {\n  sensitive = true\n}',
  }));

test("masks a file as an edit would leave it, line for line", async () => {
  const before = `${locals('a = "x"', 'api_keys = ["y"]', 'size = "z"')}\r\n`;
  const outputMask = await gateOver({ "main.tf": before, "db.tf": locals("password = upper(local.a)") });
  const after = `variable "b" {\r\n  default = 7\r\n  sensitive = true\r\n}\r\n${before}`;
  expect(outputMask.source(`${ROOT}/main.tf`, after)).toBe(after.replace(/\b[7xy]\b/g, "(sensitive)"));
});

test("knows the secrets of a var file in a folder of its own, though git ignores it", async () => {
  const host = new MemoryHost({
    "/infra/main.tf": 'variable "login" {\n  sensitive = true\n}\n',
    "/infra/.gitignore": "envs/\n",
    "/infra/envs/prod.tfvars": 'login = "walnut harbour"\n',
  });
  const workspace = new Workspace(host, { folders: ["/infra"] });
  await workspace.load();
  const { reporting } = workspace.analyseAll().find(({ root }) => root.id === "/infra");
  expect(reporting.outputMask.string("with walnut harbour")).toBe("with (sensitive)");
});

test("masks every literal when a password can't be followed to its end", () => {
  const chain = Array.from({ length: 300 }, (_, at) => `a${at} = lower(local.a${at + 1})`);
  return expectMasked(locals('a300 = "«one»"'), "end.tf", { "main.tf": locals("password = local.a0", ...chain) });
});
