import { linkSync, mkdirSync, symlinkSync, utimesSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { planJson } from "../support/plan";
import { driftPlan, folderWith, HARDCODED, PASSWORD, SIZE_DRIFT } from "./support";

const CHECK = 'resource "acme_check" "api" {\n  interval = "60m"\n}\n';
const normalised = (address) => driftPlan([{ address, remote: { interval: "1h0m0s" }, planned: { interval: "60m" } }]);
const CALL = 'module "m" {\n  source = "./modules/m"\n}\n';

function linked(files, links, link = symlinkSync) {
  const folder = folderWith(files);
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(folder.path(name)), { recursive: true });
    link(folder.path(target), folder.path(name));
  }
  return folder;
}

test("plain fix keeps a secret's only copy, and so does --address", () => {
  const { run, read } = folderWith({ "main.tf": HARDCODED });
  for (const flags of ["", "--address a_database.main"]) {
    expect(run(`fix ${flags}`).stdout).toContain("`--kind extract-variable --address a_database.main`");
    expect(read("main.tf")).toBe(HARDCODED);
  }
  run("fix --rule secret/hardcoded");
  expect(read("main.tf")).toContain("password = var.");
});

test("plain fix leaves an outside change, and the flags that it prints adopt it", () => {
  const { run, read } = folderWith(SIZE_DRIFT);
  const [, flags] = /`(--kind accept-remote .*?)`/.exec(run("fix").stdout);
  expect(read("main.tf")).toBe(SIZE_DRIFT["main.tf"]);
  expect(run(`fix ${flags}`).status).toBe(0);
  expect(read("main.tf")).toContain("size = 5");
});

test("an instance's key stays text in the printed flags", () => {
  const main = 'resource "a_pool" "web" {\n  for_each = toset(["it\'s $(x)"])\n  size     = 2\n}\n';
  const plan = driftPlan([{ address: 'a_pool.web["it\'s $(x)"]', remote: { size: 5 }, planned: { size: 2 } }]);
  expect(folderWith({ "main.tf": main, "plan.json": plan }).run("fix").stdout).toContain(
    `--address 'a_pool.web["it'\\''s $(x)"]'`,
  );
});

test("a selected fix that is withheld says why, in JSON too, and fails", () => {
  const main = `${SIZE_DRIFT["main.tf"]}data "a_price" "web" {\n  size = a_pool.web.size\n}\n`;
  const { run, read } = folderWith({ ...SIZE_DRIFT, "main.tf": main });
  expect(run("fix --kind accept-remote")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("accept-remote is withheld. The value also feeds `data.a_price.web`"),
  });
  expect(read("main.tf")).toBe(main);
  expect(JSON.parse(run("check --format json").stdout).findings[0].withheld).toContainEqual({
    kind: "accept-remote",
    reason: expect.stringContaining("`data.a_price.web`"),
  });
});

test("another root module's plan is refused, and no file is changed", () => {
  const plan = normalised("acme_check.api");
  const { run, read } = folderWith({ "prod/main.tf": CHECK, "staging/main.tf": CHECK, "staging/plan.json": plan });
  expect(run("fix prod --plan staging/plan.json --after-apply --kind accept-remote")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/staging\/plan.json: .*it lies in another root module, `..\/staging`/),
  });
  expect(read("prod/main.tf")).toBe(CHECK);
});

describe.skipIf(process.platform === "win32")("links", () => {
  const plan = { "dev/plan.json": normalised("acme_check.api") };

  test.each([
    ["to a shared file", { "common/x": CHECK, ...plan }, { "dev/main.tf": "common/x", "prod/main.tf": "common/x" }],
    ["from another root module", { "dev/main.tf": CHECK, ...plan }, { "prod/main.tf": "dev/main.tf" }],
    [
      "to a shared module",
      {
        "lib/m/main.tf": CHECK,
        "dev/main.tf": CALL,
        "prod/main.tf": CALL,
        "dev/plan.json": normalised("module.m.acme_check.api"),
      },
      { "dev/modules": "lib", "prod/modules": "lib" },
    ],
  ])("%s keep plain fix away", (_, files, links) => {
    const { stdout } = linked(files, links).run("fix dev --after-apply");
    expect(stdout).toMatch(/`..\/prod` also uses[^]*No fix was applied/);
  });

  test("a hard link keeps plain fix away, and without one it applies", () => {
    const files = { "dev/main.tf": CHECK, ...plan };
    expect(linked(files, { "a/b/c.tf": "dev/main.tf" }, linkSync).run("fix dev --after-apply").stdout).toContain(
      "No fix was",
    );
    expect(folderWith(files).run("fix dev --after-apply").stdout).toContain("Changed 1 file.");
  });

  test.each([symlinkSync, linkSync])("a file that two root modules link is edited once (%#)", (link) => {
    const renamed = planJson([
      { address: "acme_disk.old", remote: { name: "logs" } },
      { address: "acme_disk.new", planned: { name: "logs" } },
    ]);
    const { run, read } = linked(
      {
        "common/x": 'resource "acme_disk" "new" {\n  name = "logs"\n}\n',
        "dev/plan.json": renamed,
        "prod/plan.json": renamed,
      },
      { "dev/main.tf": "common/x", "prod/main.tf": "common/x" },
      link,
    );
    expect(run("fix --kind moved").stdout).toContain("Changed 1 file.");
    expect(read("common/x").match(/^moved/gm)).toHaveLength(1);
  });
});

test("plain fix doesn't take a var file out of git", () => {
  const main = 'variable "password" {\n  sensitive = true\n}\n';
  const { run } = folderWith({ "main.tf": main, "terraform.tfvars": `password = "${PASSWORD}"\n` });
  expect(run("fix").stdout).toMatch(/`--kind gitignore [^]*No fix was applied/);
});

test("a plan with no code, outside the folder and any repository, gets no file beside it", () => {
  const plan = planJson([
    { address: "acme_disk.old", remote: { name: "logs", key: PASSWORD }, sensitive: [["key"]] },
    { address: "acme_disk.new", planned: { name: "logs", key: PASSWORD }, sensitive: [["key"]] },
  ]);
  const { stdout } = folderWith({ "empty/notes": "", "saved/plan.json": plan }).run("fix empty --plan saved/plan.json");
  expect(stdout).toMatch(/moved is withheld[^]*No fix was applied/);
});

test("the printed flags name the rule where another finding of the block has such a fix too", () => {
  const main = 'resource "a_pool" "web" {\n  size = 2\n  at   = timestamp()\n}\n';
  expect(folderWith({ ...SIZE_DRIFT, "main.tf": main }).run("fix").stdout).toContain(
    "`--kind ignore-changes --rule drift/volatile --address a_pool.web`",
  );
});

test("a plan from other code is refused, and after an edit its fixes wait", () => {
  const configuration = {
    root_module: {
      resources: [
        {
          address: "acme_check.api",
          mode: "managed",
          type: "acme_check",
          name: "api",
          schema_version: 0,
          expressions: { interval: { constant_value: "60m" } },
        },
      ],
    },
  };
  const plan = JSON.stringify({ ...JSON.parse(normalised("acme_check.api")), configuration });
  const { run, path } = folderWith({ "main.tf": `${CHECK}resource "acme_disk" "d" {}\n`, "plan.json": plan });
  utimesSync(path("main.tf"), 1000, 1000);
  expect(run("fix --plan plan.json --after-apply")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("`acme_disk.d`"),
  });
  utimesSync(path("plan.json"), 0, 0);
  expect(run("fix --plan plan.json --after-apply").stdout).toMatch(/The plan is stale[^]*No fix was applied/);
  expect(JSON.parse(run("check --format json").stdout)).toMatchObject({ plans: [], skipped: [{ file: "plan.json" }] });
});

test("a plan whose path names another root module is refused", () => {
  const { run } = folderWith({
    "prod/main.tf": CHECK,
    "staging/main.tf": CHECK,
    "plans/staging.json": normalised("acme_check.api"),
  });
  expect(run("fix prod --plan plans/staging.json --after-apply").status).toBe(2);
  expect(run("fix staging --plan plans/staging.json --after-apply").stdout).toContain("Changed 1 file.");
});

test("above several root modules, the printed flags come with the folder", () => {
  const { run } = folderWith({ "dev/main.tf": HARDCODED, "prod/main.tf": HARDCODED });
  expect(run("fix").stdout).toContain("`prod --kind extract-variable --address a_database.main`");
});
