import { describe, expect, test } from "vitest";
import { driftPlan, folderWith, PASSWORD } from "./support";

const WORD = ["plum", "tree"].join("");
const pool = (size, extra = "") => `resource "a_pool" "web" {\n  size = ${size}\n${extra}}\n`;
const PLAN = driftPlan([{ address: "a_pool.web", remote: { size: 5 }, planned: { size: 2 } }]);
const SETTINGS = 'locals {\n  settings = yamldecode(file("${path.module}/s.yaml"))\n}\n';
const database = (password) => `resource "a_database" "main" {\n  password = ${password}\n}\n`;
const COMMANDS = ["check", "check --format json", "check --format sarif", "explain a_pool.web"];
const DRY_RUN = "fix --kind accept-remote --dry-run";

test("fix keeps a YAML file's byte order mark and line endings, and check then calls it fixed", () => {
  const text = "\uFEFF# Größe\r\nsize: 2\r\n";
  const { run, read } = folderWith({
    "main.tf": SETTINGS + pool("local.settings.size"),
    "s.yaml": text,
    "plan.json": PLAN,
  });
  const [change] = JSON.parse(run("check --format json").stdout).plans[0].changes;
  expect(change.attributes[0].origin).toEqual({ file: "s.yaml", line: 2, column: 7 });
  run("fix --kind accept-remote");
  expect(read("s.yaml")).toBe(text.replace("2", "5"));
  expect(JSON.parse(run("check --format json").stdout).findings).toEqual([]);
});

test("several fixes land in one file", () => {
  const names = ["a", "b", "c"];
  const { run, read } = folderWith({
    "main.tf": SETTINGS + pool("try(each.value.size, 2)", "  for_each = local.settings\n"),
    "s.yaml": "a:\n  size: 2\nb:\n  zone: x\nc: { size: 2 }\n",
    "plan.json": driftPlan(
      names.map((name, at) => ({ address: `a_pool.web["${name}"]`, remote: { size: 5 + at }, planned: { size: 2 } })),
    ),
  });
  run("fix --kind accept-remote");
  expect(read("s.yaml")).toBe("a:\n  size: 5\nb:\n  zone: x\n  size: 6\nc: { size: 7 }\n");
});

describe("the lines around a fix show no secret", () => {
  const yaml = (code, line) => ({
    "main.tf": SETTINGS + pool("local.settings.size") + code,
    "s.yaml": `size: 2\n${line}\n`,
  });
  const decoded = 'jsondecode(file("s.json"))';
  const rendered = 'yamldecode(templatefile("s.tftpl", {}))';

  test.each([
    ["under a credential's name", yaml("", `password: ${WORD}`)],
    ["in a block of text", yaml("", `password: |\n  ${WORD}`)],
    ["in a comment", yaml("", `# The password is ${WORD}`)],
    ["that flows to a password", yaml(database("local.settings.door"), `door: ${WORD}`)],
    ["that flows there by an alias", yaml(database("local.settings.b"), `a: &a ${WORD}\nb: *a`)],
    ["that the code marks", yaml('output "o" {\n  value = sensitive(local.settings.door)\n}\n', `door: '${WORD}'`)],
    [
      "in JSON",
      {
        "main.tf": pool(`${decoded}.size`) + database(`${decoded}.door`),
        "s.json": `{ "size": 2, "door": "${WORD}" }`,
      },
    ],
    [
      "that Terragrunt gives to a sensitive variable",
      {
        "main.tf": `variable "size" {}\nvariable "door" {\n  sensitive = true\n}\n${pool("var.size")}`,
        "terragrunt.hcl": 'inputs = yamldecode(file("s.yaml"))\n',
        "s.yaml": `size: 2\ndoor: ${WORD}\n`,
      },
    ],
    [
      "that a module takes as a sensitive variable",
      {
        ...yaml('module "m" {\n  source = "./m"\n  door = local.settings.door\n}\n', `door: ${WORD}`),
        "m/main.tf": 'variable "door" {\n  sensitive = true\n}\n',
      },
    ],
    ["in a template", { "main.tf": pool(`${rendered}.size`), "s.tftpl": `size: 2\npassword: ${WORD}\n` }],
    [
      "in a file for each instance",
      {
        "main.tf": `${pool('yamldecode(file("a/x.yaml")).size')}resource "a_user" "u" {
          for_each = fileset(path.module, "a/*")
          password = yamldecode(file("\${path.module}/\${each.value}")).door\n}\n`,
        "a/x.yaml": `size: 2\ndoor: ${WORD}\n`,
      },
    ],
  ])("%s", (_, files) => {
    const { stdout, stderr } = folderWith({ ...files, "plan.json": PLAN }).run(DRY_RUN);
    expect(stdout).toMatch(/^\+.*size"?: 5/m);
    expect(stdout + stderr).not.toContain(WORD);
  });
});

test.each([...COMMANDS, DRY_RUN])("%s shows no secret of a file in a value or in an instance's key", (command) => {
  const { run } = folderWith({
    "main.tf":
      SETTINGS + pool("2", '  for_each = toset(local.settings.tokens)\n  note = "for ${local.settings.password}"\n'),
    "s.yaml": `password: ${WORD}\ntokens:\n  - ${PASSWORD}\n`,
    "plan.json": driftPlan([
      {
        address: `a_pool.web["${PASSWORD}"]`,
        remote: { size: 5, note: "x" },
        planned: { size: 2, note: `for ${WORD}` },
      },
    ]),
  });
  const { stdout, stderr } = run(command);
  expect(stdout + stderr).toContain("a_pool.web");
  for (const secret of [WORD, PASSWORD]) expect(stdout + stderr).not.toContain(secret);
});

test("a password in a file is reported once, and gets no fix that would hold one", () => {
  const { run } = folderWith({
    "main.tf": SETTINGS + database("local.settings.password"),
    "s.yaml": `password: ${PASSWORD}\n`,
    "plan.json": driftPlan([
      { address: "a_database.main", remote: { password: WORD }, planned: { password: PASSWORD } },
    ]),
  });
  const { stdout } = run("check --format json");
  const { findings } = JSON.parse(stdout);
  expect(findings.filter(({ rule }) => rule === "secret/hardcoded").map(({ file }) => file)).toEqual(["s.yaml"]);
  expect(findings.flatMap(({ fixes }) => fixes.map(({ kind }) => kind))).not.toContain("accept-remote");
  for (const secret of [WORD, PASSWORD]) expect(stdout).not.toContain(secret);
});

test("fix leaves a file alone that another root module reads too", () => {
  const files = {
    "a/main.tf": SETTINGS + pool("local.settings.size"),
    "a/s.yaml": "size: 2\n",
    "a/plan.json": PLAN,
    "b/main.tf": pool('yamldecode(file("../a/s.yaml")).size'),
  };
  const { run } = folderWith(files);
  const [{ fixes }] = JSON.parse(run("check --format json").stdout).findings;
  expect(fixes.filter(({ kind }) => kind === "accept-remote").map(({ title }) => title)).toEqual([]);
});
