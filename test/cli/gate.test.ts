import { utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { planJson } from "../support/plan";
import { folderWith, PASSWORD } from "./support";

const MINUTE = 60_000;
const MONTH = 30 * 24 * 60 * MINUTE;
const APP = 'resource "a_pool" "web" {\n  size = 2\n}\n';
const UPDATE = { address: "a_pool.web", remote: { size: 1 }, planned: { size: 2 } };
const DESTROY = {
  address: "aws_db_instance.orders",
  remote: { id: "orders" },
  reason: "delete_because_no_resource_config",
};
const block = (size) => ({ address: "a_pool.web", expressions: { size: { constant_value: size } }, schema_version: 0 });
const madeFrom = (...resources) => ({ configuration: { root_module: { resources } } });
const HARMLESS = planJson([UPDATE], madeFrom(block(2)));
const HARMFUL = planJson([UPDATE, DESTROY], madeFrom(block(2)));
const DIFF = '# a_pool.web will be updated in-place\n~ resource "a_pool" "web" {\n~ size = 1 -> 2\n}\n';
const TEXT = `Terraform will perform the following actions:\n${DIFF}Plan: 0 to add, 1 to change, 0 to destroy.\n`;
const ERROR = "a_pool.web: Refreshing state... [id=1]\n\nError: Invalid reference\n\n  on main.tf line 2:\n";
const event = (level, rest) =>
  `${JSON.stringify({ "@level": level, "@message": "", "@module": "terraform.ui", ...rest })}\n`;
const EVENTS = event("info", { type: "version" });
const BINARY = `PK\u0003\u0004${"\0".repeat(26)}tfplan`;

function project(files, ages = {}) {
  const folder = folderWith({ "main.tf": APP, ...files });
  for (const [name, age] of Object.entries(ages)) {
    const time = new Date(Date.now() - age);
    utimesSync(folder.path(name), time, time);
  }
  return folder;
}

describe("a plan that is not whole fails, named or found", () => {
  test.each([
    ["a failed log", ERROR, "stopped at an error", ["errored"]],
    ["failed JSON", planJson([UPDATE], { errored: true }), "stopped at an error", ["errored"]],
    [
      "a failed event stream",
      EVENTS + event("error", { diagnostic: { summary: "No" } }),
      "stopped at an error",
      ["errored"],
    ],
    ["text without its end", TEXT.slice(0, TEXT.indexOf("Plan:")), "is cut off", ["partial"]],
    ["text without its middle", TEXT.replace("0 to destroy", "1 to destroy"), "is cut off", ["partial"]],
    ["a log that ends while refreshing", ERROR.split("\n")[0], "ends before its plan", []],
    ["targeted text", `${TEXT}Warning: Resource targeting is in effect\n`, "was targeted", ["partial"]],
    ["targeted JSON", planJson([UPDATE], { complete: false }), "was targeted", ["partial"]],
  ])("%s", (_, plan, reason, statuses) => {
    const { run } = project({ out: plan });
    for (const flags of ["--plan out", ""]) {
      const { status, stdout, stderr } = run(`check ${flags} --fail-on never --format json`);
      expect([status, JSON.parse(stdout).plans.map((one) => one.status)]).toEqual([1, statuses]);
      expect(stderr).toMatch(new RegExp(`out: The check fails, because .*${reason}`));
    }
  });

  test("in one unit of a log, whose error stands in that unit's code alone", () => {
    const unit = (name, text) => text.replace(/^(?=.*\n)/gm, `10:00:00.000 STDOUT [${name}] terraform: `);
    const { run } = folderWith({ "a/main.tf": APP, "b/main.tf": APP, out: unit("a", TEXT) + unit("b", ERROR) });
    const { status, stdout } = run("check --format json");
    expect([status, JSON.parse(stdout).problems.map(({ file }) => file)]).toEqual([1, ["b/main.tf", "out"]]);
  });

  test("with a baseline too", () => {
    const { run } = project({ out: ERROR });
    expect(["--write-baseline", "--baseline"].map((flag) => run(`check ${flag} known.json`).status)).toEqual([1, 1]);
  });

  test("JSON that lacks its start is refused, though a whole plan follows", () => {
    const { status, stderr } = project({ out: `${HARMFUL.slice(160)}\n${HARMLESS}` }).run("check --plan out");
    expect([status, stderr]).toEqual([2, expect.stringContaining("start is cut off")]);
  });
});

describe("JSON that can't say that it was targeted", () => {
  const state = (...addresses) => ({
    prior_state: { values: { root_module: { resources: addresses.map((address) => ({ address, mode: "managed" })) } } },
  });
  const withSecond = madeFrom(block(2), { address: "a_pool.db" });
  test.each([
    ["lists the whole state", "", state("a_pool.web"), "complete"],
    ["leaves out an object of the state", "", state("a_pool.web", "a_pool.db[1]"), "partial"],
    ["leaves out a new block", 'resource "a_pool" "db" {}', withSecond, "partial"],
    [
      "has a block that is turned off",
      'resource "a_pool" "db" {\nlifecycle { enabled = false }\n}',
      withSecond,
      "complete",
    ],
  ])("and %s", (_, more, sections, status) => {
    const { run } = project({ "more.tf": more, "plan.json": planJson([UPDATE], sections) });
    expect(JSON.parse(run("check --format json").stdout).plans).toMatchObject([{ status }]);
  });
});

describe("every plan is judged", () => {
  const PLANS = { "prod.json": HARMFUL, "staging.json": HARMLESS };

  test.each(["", "--plan prod.json --plan staging.json", "--plan staging.json --plan prod.json"])(
    "by `check %s`",
    (flags) => {
      const { status, stdout } = project(PLANS, { "prod.json": MINUTE }).run(`check ${flags} --format json`);
      expect([status, JSON.parse(stdout).plans.map(({ file }) => file)]).toEqual([1, ["prod.json", "staging.json"]]);
    },
  );

  test("by `explain`", () => {
    const { stdout } = project(PLANS).run("explain aws_db_instance.orders --plan prod.json --plan staging.json");
    expect(stdout).toContain("will be destroyed");
  });

  test.each([
    ["its file", { "build/plan.json": HARMFUL }, "--plan build/plan.json"],
    [
      "its module",
      {
        "main.tf": 'module "db" {\n  source = "./build"\n}\n',
        "build/main.tf": 'resource "aws_db_instance" "orders" {}\n',
        "plan.json": planJson([{ address: "module.db.aws_db_instance.orders", remote: { id: "orders" } }]),
      },
      "",
    ],
  ])("though %s is excluded", (_, files, flags) => {
    const { status, stdout } = project({ ...files, ".driftlens.json": '{ "exclude": ["build/"] }' }).run(
      `check ${flags}`,
    );
    expect([status, stdout]).toEqual([1, expect.stringContaining("lifecycle/data-loss")]);
  });

  test("though it is older than the code that it matches", () => {
    const { status, stdout } = project({ "plan.json": HARMFUL }, { "plan.json": MONTH }).run("check --format json");
    expect([status, JSON.parse(stdout).plans]).toMatchObject([1, [{ stale: false, destroy: 1 }]]);
  });

  test("though a fix has been applied since", () => {
    const fixed = { "main.tf": APP.replace("2", "1"), "plan.json": HARMFUL };
    const { status, stdout } = project(fixed, { "plan.json": MINUTE }).run("check --format json");
    expect([status, JSON.parse(stdout).plans]).toMatchObject([1, [{ stale: true, destroy: 1 }]]);
  });
});

describe("a stale plan", () => {
  const EDITED = APP.replace("2", "3");

  test("fails when it is named, however new its file is", () => {
    const { run } = project({ "main.tf": EDITED, "plan.json": HARMLESS }, { "main.tf": MONTH });
    const { status, stdout, stderr } = run("check --plan plan.json --fail-on never --format json");
    expect([status, JSON.parse(stdout).plans]).toMatchObject([1, [{ stale: true, staleResources: ["a_pool.web"] }]]);
    expect(stderr).toContain(
      "this plan is stale: the code's `size` of `a_pool.web` is not the one that was planned. Affected: `a_pool.web`.",
    );
  });

  test("names a few of the affected resources, and counts the rest", () => {
    const changes = Array.from({ length: 8 }, (_, index) => ({ ...UPDATE, address: `a_pool.web[${index}]` }));
    const plan = planJson(changes, madeFrom({ ...block(2), count_expression: { constant_value: 8 } }));
    const { stderr } = project({ "main.tf": EDITED.replace("{", "{\n  count = 8"), "plan.json": plan }).run("check");
    expect(stderr).toMatch(/Affected: `a_pool.web\[0\]`, .*`a_pool.web\[4\]` and 3 more\./);
  });

  test("is still judged where a provider may have kept the value", () => {
    const code = 'resource "a_pool" "web" {\n  tier = local.tier\n}\nlocals {\n  tier = "iron"\n}\n';
    const kept = { address: "a_pool.web", remote: { tier: "gold" }, planned: { tier: "gold" }, actions: ["no-op"] };
    const plan = planJson(
      [kept, DESTROY],
      madeFrom({ ...block(2), expressions: { tier: { references: ["local.tier"] } } }),
    );
    const { status, stdout } = project({ "main.tf": code, "plan.json": plan }).run("check --format json");
    expect([status, JSON.parse(stdout).plans]).toMatchObject([1, [{ stale: true, destroy: 1 }]]);
  });

  test.each([
    ["what the plan starts from", { id: "1", size: 1 }, 0],
    ["another environment's object", { id: "2", size: 2 }, 0],
    ["what the plan would leave", { id: "1", size: 2 }, 1],
  ])("beside a local state that holds %s", (_, attributes, expected) => {
    const resources = [{ mode: "managed", type: "a_pool", name: "web", instances: [{ attributes }] }];
    const change = { ...UPDATE, remote: { id: "1", size: 1 }, planned: { id: "1", size: 2 } };
    const { status, stderr } = project({
      "plan.json": planJson([change], madeFrom(block(2))),
      "terraform.tfstate": JSON.stringify({ version: 4, serial: 1, lineage: "l", resources }),
    }).run("check --plan plan.json");
    expect([status, stderr.includes("it was applied already. Affected: `a_pool.web`")]).toEqual([
      expected,
      expected === 1,
    ]);
  });

  test.each([
    ["JSON", HARMFUL],
    ["JSON with no configuration", planJson([DESTROY])],
    ["text", TEXT],
    ["a failed log", ERROR],
    ["an event stream", EVENTS],
    ["a binary plan", BINARY],
  ])("is skipped when it was only found: %s", (_, plan) => {
    const { status, stdout, stderr } = project({ "main.tf": EDITED, out: plan }, { out: MONTH }).run("check");
    expect([status, stdout]).toEqual([0, expect.stringContaining("Skipped 1 stale plan.")]);
    expect(stderr).toContain("out: This plan was skipped, because it is stale: ");
  });

  test("hides no finding of a fresh one, and is still searched for secrets", () => {
    const old = planJson(
      [{ ...DESTROY, remote: { password: PASSWORD }, sensitive: [["password"]] }],
      madeFrom(block(9)),
    );
    const { findings } = JSON.parse(project({ "a.json": old, "b.json": HARMFUL }).run("check --format json").stdout);
    expect(findings).toMatchObject(
      [
        { rule: "lifecycle/data-loss", file: "b.json" },
        { rule: "secret/plan-file", file: "a.json" },
      ].sort((one, other) => one.file.localeCompare(other.file)),
    );
  });

  test("is still explained", () => {
    const { stdout } = project({ "main.tf": EDITED, "plan.json": HARMLESS }).run("explain a_pool.web");
    expect(stdout).toContain("will be updated in place");
  });
});

test.each([
  ["an event stream", "out", EVENTS],
  ["a binary plan", "build/tfplan", BINARY],
])("%s that was found fails until its JSON is saved", (_, name, content) => {
  const { run, write } = project({ [name]: content });
  expect(run("check")).toMatchObject({ status: 1, stderr: expect.stringContaining(`${name}: The check fails`) });
  write({ "plan.json": HARMLESS });
  expect(run("check")).toMatchObject({ status: 0, stderr: "" });
});

test("a warning that quotes an error fails nothing", () => {
  const { run } = project({ out: `${TEXT}╷\n│ Warning: Check block assertion failed\n│ \n│ Error: no answer\n╵\n` });
  expect(run("check --plan out")).toMatchObject({ status: 0, stderr: "" });
});

test("a found destroy is judged, though another object that left the code was already gone", () => {
  const destroy =
    '# aws_db_instance.orders will be destroyed\n- resource "aws_db_instance" "orders" {\n- id = "orders" -> null\n}\n';
  const out = `a_pool.gone: Refreshing state... [id=1]\n${destroy}Plan: 0 to add, 0 to change, 1 to destroy.\n`;
  const { status, stdout } = project({ out, ".terraform.lock.hcl": "" }).run("check");
  expect([status, stdout]).toEqual([1, expect.stringContaining("lifecycle/data-loss")]);
});

test.each([
  ["a failed plan", [UPDATE], { errored: true }, 0],
  ["a targeted plan", [UPDATE], { complete: false }, 0],
  ["a targeted plan that destroys", [UPDATE, DESTROY], { complete: false }, 1],
])("%s that was found, after an edit", (_, changes, rest, expected) => {
  const out = planJson(changes, { ...madeFrom(block(2)), ...rest });
  const { run } = project({ out, "other.tf": "" }, { out: MINUTE, "other.tf": 2 * MINUTE });
  const { status, stderr } = run("check --fail-on never");
  expect([status, stderr.includes("was skipped")]).toEqual([expected, expected === 0]);
  expect(run("check --plan out --fail-on never").status).toBe(1);
});
