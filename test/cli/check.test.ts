import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { CLI, driftPlan, folderWith, HARDCODED, PASSWORD, SIZE_DRIFT } from "./support";

const ESCAPE = "\u001b";

function instances(count) {
  const change = (_, index) => ({ address: `a_pool.web[${index}]`, remote: { size: 5 }, planned: { size: 2 } });
  return {
    "main.tf": `resource "a_pool" "web" {\n  count = ${count}\n  size  = 2\n}\n`,
    "plan.json": driftPlan(Array.from({ length: count }, change)),
  };
}

describe("JSON", () => {
  test("has the plan, each attribute's cause, and findings with their edits", () => {
    const { run } = folderWith({ "live/main.tf": SIZE_DRIFT["main.tf"], "live/plan.json": SIZE_DRIFT["plan.json"] });
    const report = JSON.parse(run("check live --format json").stdout);
    const origin = { file: "main.tf", line: 2, column: 10 };
    const attributes = [{ path: "size", cause: "drift/external-change", confidence: "certain", origin }];
    const change = {
      address: "a_pool.web",
      action: "update",
      movedFrom: null,
      importing: false,
      deposed: null,
      attributes,
    };
    expect(report).toMatchObject({
      version: 1,
      plans: [{ file: "plan.json", status: "complete", add: 0, change: 1, destroy: 0, changes: [change] }],
      findings: [{ severity: "warning", address: "a_pool.web", path: "size", file: "main.tf", line: 2, column: 3 }],
    });
    const range = { start: { line: 1, character: 9 }, end: { line: 1, character: 10 } };
    expect(report.findings[0].fixes.find(({ kind }) => kind === "accept-remote").edits).toEqual([
      { file: "main.tf", range, newText: "5" },
    ]);
  });

  test("is made from standard input too", () => {
    const { run } = folderWith({ "main.tf": SIZE_DRIFT["main.tf"] });
    const report = JSON.parse(run("check --plan - --format json", { input: SIZE_DRIFT["plan.json"] }).stdout);
    expect(report).toMatchObject({ plans: [{ file: "<stdin>" }], findings: [{ rule: "drift/external-change" }] });
  });
});

describe("text", () => {
  test("shows the line with a caret, the fixes and a summary", () => {
    const { stdout } = folderWith(SIZE_DRIFT).run("check");
    expect(stdout).toContain(
      "warning[drift/external-change] a_pool.web: size\n --> main.tf:2:3\n  |\n2 |   size = 2\n  |   ^^^^",
    );
    expect(stdout).toContain("= fix (accept-remote");
    expect(stdout).toContain("plan.json: 0 to add, 1 to change, 0 to destroy.\n1 warning.\n");
  });

  test("merges the instances of a block", () => {
    const { stdout } = folderWith(instances(3)).run("check");
    expect(stdout.match(/^warning/gm)).toHaveLength(1);
    expect(stdout).toContain("It is also reported for `a_pool.web[1]` and `a_pool.web[2]`.");
  });

  test("has colour only when asked for it in a pipe", () => {
    const { run } = folderWith(SIZE_DRIFT);
    expect(run("check", { env: { CI: "true" } }).stdout).not.toContain(ESCAPE);
    expect(run("check", { env: { FORCE_COLOR: "1" } }).stdout).toContain(ESCAPE);
  });

  test("sends no control character to the terminal", () => {
    const { run } = folderWith({
      [`a${ESCAPE}[2J.tf`]: `resource "a_pool" "web" {\n  size = "2" # ${ESCAPE}[2J\u009b\n}\n`,
      "plan.json": driftPlan([
        { address: "a_pool.web", remote: { size: `${ESCAPE}]0;x\u0007` }, planned: { size: "2" } },
      ]),
    });
    const { stdout } = run("check");
    expect(stdout).toContain("drift/external-change");
    expect(stdout).not.toMatch(/(?!\n)\p{Cc}/u);
  });

  test("shows neither a secret nor its length", () => {
    const outputs = [PASSWORD, `${PASSWORD}Xy7`, PASSWORD.slice(0, 9)].map(
      (password) => folderWith({ "main.tf": HARDCODED.replace(PASSWORD, password) }).run("check").stdout,
    );
    expect(outputs[0]).toContain('password = "(sensitive)"');
    expect(new Set(outputs).size).toBe(1);
  });
});

describe("the exit code", () => {
  test.each([
    ["check", 0],
    ["check --fail-on warning", 1],
    ["check --fail-on info", 1],
    ["check --fail-on never", 0],
  ])("of `%s` on a warning is %i", (args, status) => expect(folderWith(SIZE_DRIFT).run(args).status).toBe(status));

  test("follows the settings file and suppression comments", () => {
    const { run, write } = folderWith({
      ...SIZE_DRIFT,
      ".driftlens.json": '{ "rules": { "drift/external-change": "error" } }',
    });
    expect(run("check").status).toBe(1);
    write({ "main.tf": `# driftlens:ignore drift/external-change by hand\n${SIZE_DRIFT["main.tf"]}` });
    expect(run("check").status).toBe(0);
  });

  test("stays the same when the reader leaves early", async () => {
    const { path } = folderWith(instances(500));
    const child = spawn(process.execPath, [CLI, "check", path("."), "--format=json", "--fail-on=warning"]);
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [1, null]]);
  });
});

describe("bad input and bad usage exit with 2", () => {
  test.each([
    ["check nowhere", {}, "nowhere: There is no such folder."],
    ["check plan.json", {}, "goes with `--plan`"],
    ["check docs", { "docs/a.md": "" }, "docs: This folder holds no Terraform code"],
    ["check --plan none.json", {}, "none.json: There is no such file."],
    ["check --plan empty.json", { "empty.json": "" }, "empty.json: The file is empty."],
    ["check --schema plan.json", {}, "plan.json"],
    ["check", { "broken.tf": "resource {{" }, "broken.tf:1:"],
    ["check", { ".driftlens.json": '{ "rule": {} }' }, ".driftlens.json:1:3: There is no such setting."],
    ["check --baseline plan.json", {}, "plan.json: This is no baseline"],
    ["check --write-baseline main.tf", {}, "main.tf: This is not valid JSON"],
    ["check --format xml", {}, "text, json, sarif, markdown"],
    ["check --plan", {}, "--plan"],
    ["check --verbose", {}, "Unknown option '--verbose'"],
    ["check a b", {}, "`b` is one argument too many"],
    ["chekc", {}, "no command `chekc`"],
    ["lsp", {}, "lsp --stdio"],
  ])("%s", (args, files, message) => {
    const result = folderWith({ ...SIZE_DRIFT, ...files }).run(args);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test("a binary plan runs a program only when it is named", () => {
  const { run } = folderWith({ "main.tf": "", tfplan: `PK\u0003\u0004${"\0".repeat(26)}tfplan` });
  const env = { PATH: "" };
  expect(run("check", { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("only if `--plan` names it"),
  });
  expect(run("check --plan tfplan", { env })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Can't find"),
  });
});

test("a baseline excuses old findings after their lines move, and no new one", () => {
  const { run, write, read } = folderWith({ "main.tf": HARDCODED });
  expect(run("check --write-baseline known.json").stdout).toBe("Wrote 1 finding to known.json.\n");
  expect(read("known.json")).not.toContain(PASSWORD);
  write({ "main.tf": "", "data.tf": `\n\n${HARDCODED}` });
  expect(run("check --baseline known.json")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("holds 1 more"),
  });
  write({ "main.tf": HARDCODED.replace("main", "other") });
  const { status, stdout } = run("check --baseline known.json --format json");
  expect([status, JSON.parse(stdout).findings.map(({ address }) => address)]).toEqual([1, ["a_database.other"]]);
});
