// Whether a fix is safe, waits to be asked for, or is withheld, by what lies around its root module.
import { describe, expect, test } from "vitest";
import { plainText } from "../../server/src/base/text";
import { safeFix } from "../../server/src/report/report";
import { fixAll } from "../../server/src/workspace/fix-all";
import { Workspace } from "../../server/src/workspace/workspace";
import { planJson, update } from "../support/plan";
import { MemoryHost } from "../workspace/memory-host";

const ROOT = "/repo/app";
const REMOTE = { "backend.tf": 'terraform {\n  backend "s3" {}\n}\n' };

function plan(changes, variables = {}) {
  return planJson(changes, {
    variables: Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, { value }])),
  });
}

function state(objects) {
  const resources = Object.entries(objects).map(([address, attributes]) => {
    const [, type, name, key] = /^(\w+)\.(\w+)(?:\[(.*)\])?$/.exec(address);
    return { mode: "managed", type, name, instances: [{ index_key: key && JSON.parse(key), attributes }] };
  });
  return JSON.stringify({ version: 4, lineage: "x", resources });
}

/** Only the root module is opened. The files in `later` are written after all the others. */
async function open(files, { later = {}, afterApply = true } = {}) {
  const at = (name) => new URL(name, `file://${ROOT}/`).pathname;
  const host = new MemoryHost({ "/repo/.git/HEAD": "" });
  for (const [name, text] of Object.entries(files)) host.write(at(name), text);
  for (const [name, text] of Object.entries(later)) host.write(at(name), text, 1000);
  const workspace = new Workspace(host, { folders: [ROOT], afterApply });
  await workspace.load();
  const analyse = () => workspace.analyse(workspace.roots().get(ROOT));
  return { host, workspace, analyse };
}

function verdictIn({ report, details }, kind) {
  const fixes = report.findings.map((finding) => details.fixesOf(finding));
  const fix = fixes.flatMap(({ offered }) => offered).find((one) => one.kind === kind);
  if (fix) return fix.caution ? `asks: ${plainText(fix.caution)}` : `safe: ${fix.edits[0].file.slice(ROOT.length + 1)}`;
  const withheld = fixes.flatMap((one) => one.withheld).find((one) => one.kind === kind);
  return `withheld: ${plainText(withheld.reason)}`;
}

const verdictOn = async (kind, files, options?) => verdictIn((await open(files, options)).analyse(), kind);

const check = (interval) => `resource "acme_check" "api" {\n  interval = ${interval}\n}\n`;
const normalised = (address = "acme_check.api") =>
  update(address, { id: ["c1", "c1", "c1"], interval: ["60m", "1h0m0s", "60m"] });
const LITERAL = { "main.tf": check('"60m"'), "plan.json": plan([normalised()]) };
const CHECK_STATE = state({ "acme_check.api": { id: "c1", interval: "60m" } });

const disks = (list) => `resource "acme_disk" "d" {\n  count = length(${list})\n  name  = ${list}[count.index]\n}\n`;
const SHIFT = [
  {
    address: "acme_disk.d[0]",
    remote: { id: "1", name: "logs" },
    planned: { name: "media" },
    replacePaths: [["name"]],
    unknown: [["id"]],
  },
  { address: "acme_disk.d[1]", remote: { id: "2", name: "media" }, reason: "delete_because_count_index" },
];
const SHIFTED = { "main.tf": `locals { disks = ["media"] }\n${disks("local.disks")}`, "plan.json": plan(SHIFT) };
const BEFORE = state({ "acme_disk.d[0]": { id: "1", name: "logs" }, "acme_disk.d[1]": { id: "2", name: "media" } });
const RENAMED = {
  "main.tf": 'resource "acme_disk" "new" {\n  name = "logs"\n}\n',
  "plan.json": plan([
    { address: "acme_disk.old", remote: { id: "1", name: "logs" } },
    { address: "acme_disk.new", planned: { name: "logs" } },
  ]),
};
const NOT_APPLIED = { afterApply: false };

describe("the plan", () => {
  test("is pending by the local state, so a shift is fixed", async () => {
    expect(await verdictOn("moved", { ...SHIFTED, "terraform.tfstate": BEFORE }, NOT_APPLIED)).toBe("safe: main.tf");
  });

  test("is pending by a state at the local backend's path", async () => {
    const backend = 'terraform {\n  backend "local" {\n    path = "../state/app"\n  }\n}\n';
    const files = { ...SHIFTED, "backend.tf": backend, "../state/app": BEFORE };
    expect(await verdictOn("moved", files, NOT_APPLIED)).toBe("safe: main.tf");
  });

  test.each([
    ["was applied", state({ "acme_disk.d[0]": { id: "3", name: "media" } })],
    ["is another environment's", BEFORE.replace('"1"', '"7"')],
  ])("gives no fix if it %s", async (_, text) => {
    const verdict = await verdictOn("moved", { ...SHIFTED, "terraform.tfstate": text }, NOT_APPLIED);
    expect(verdict).toMatch(/^withheld: .*`terraform.tfstate` doesn't hold what it starts from at `acme_disk.d\[0\]`/);
  });

  test("is not pending by an old backup of the state", async () => {
    const applied = JSON.stringify({ ...JSON.parse(state({ "acme_disk.d[0]": { id: "3" } })), serial: 2 });
    const files = { ...SHIFTED, "backup.tfstate": BEFORE, "terraform.tfstate": applied };
    expect(await verdictOn("moved", files, NOT_APPLIED)).toMatch(/^withheld/);
  });

  test("waits for a test file that reads the shifted block", async () => {
    const files = { ...SHIFTED, "terraform.tfstate": BEFORE, "tests/a.tftest.hcl": "acme_disk.d[0]" };
    expect(await verdictOn("moved", files, NOT_APPLIED)).toMatch(/^asks: `tests\/a.tftest.hcl` reads/);
  });

  test("gives no fix if the state is newer, though it holds the same values", async () => {
    expect(await verdictOn("accept-remote", { ...LITERAL, "terraform.tfstate": CHECK_STATE })).toBe("safe: main.tf");
    const later = { "terraform.tfstate": CHECK_STATE };
    expect(await verdictOn("accept-remote", LITERAL, { later })).toMatch(/^withheld: .*is newer/);
  });

  test("gives no fix if it has another value than the automatic var file", async () => {
    const files = { ...LITERAL, ...REMOTE, "env.tf": 'variable "env" {}', "terraform.tfvars": 'env = "prod"' };
    const madeFor = (env) => verdictOn("accept-remote", { ...files, "plan.json": plan([normalised()], { env }) });
    expect(await madeFor("prod")).toBe("safe: main.tf");
    expect(await madeFor("staging")).toMatch(/^withheld: .*another value for `var.env`/);
  });

  test("with a remote state, only a fix that does harm after the apply waits", async () => {
    expect(await verdictOn("moved", { ...RENAMED, ...REMOTE }, NOT_APPLIED)).toBe("safe: main.tf");
    expect(await verdictOn("accept-remote", { ...LITERAL, ...REMOTE })).toBe("safe: main.tf");
    const leftOver = { ...SHIFTED, ...REMOTE, "terraform.tfstate": BEFORE };
    expect(await verdictOn("moved", leftOver, NOT_APPLIED)).toMatch(/^asks: It does harm once this plan is applied/);
  });
});

describe("another environment", () => {
  const variables = {
    "env.tf": 'variable "env" { default = "dev" }',
    "plan.json": plan([normalised()], { env: "dev" }),
  };

  test.each([
    ["a workspace's state", { "terraform.tfstate": CHECK_STATE, "terraform.tfstate.d/prod/terraform.tfstate": BEFORE }],
    ["a var file", { ...variables, "prod.tfvars": 'env = "prod"' }],
    ["a var file in a subfolder", { ...variables, "env/prod.tfvars": 'env = "prod"' }],
    ["a var file elsewhere in the repository", { ...variables, "../config/eu/prod.tfvars": 'env = "prod"' }],
    ["a flag", { ...variables, "plan.json": plan([normalised()], { env: "test" }) }],
    ["terraform.workspace", { "name.tf": "locals { name = terraform.workspace }" }],
    ["a selected workspace", { ...REMOTE, ".terraform/environment": "prod" }],
    ["workspace tags", { "cloud.tf": 'terraform {\n cloud {\n workspaces {\n tags = ["app"]\n }\n }\n}' }],
    ["another plan", { ...variables, "other.json": plan([], { env: "prod" }) }],
    [
      "backend settings of any name",
      { ...REMOTE, "../backends/dev.hcl": 'key = "dev"', "../backends/prod.conf": 'key = "prod"' },
    ],
    ["backend settings", { ...REMOTE, "dev.tfbackend": "", "backends/prod.tfbackend": "" }],
  ])("shows in %s", async (_, files) => {
    expect(await verdictOn("accept-remote", { ...LITERAL, ...files })).toMatch(
      /^asks: It may change other environments/,
    );
  });

  test("doesn't show in another root module's var file, or an empty workspace", async () => {
    const others = {
      "../db/main.tf": "",
      "../db/prod.tfvars": 'env = "prod"',
      "../db/envs/test.tfvars": 'env = "test"',
      "backup.tfstate": CHECK_STATE,
      "terraform.tfstate.d/new/terraform.tfstate": state({}),
    };
    const files = { ...LITERAL, ...variables, ...others, "terraform.tfstate": CHECK_STATE };
    expect(await verdictOn("accept-remote", files)).toBe("safe: main.tf");
  });

  test("may give a variable another list, so a shift waits even where none is in sight", async () => {
    const code = `variable "disks" { default = ["media"] }\n${disks("var.disks")}`;
    const files = { "main.tf": code, "plan.json": plan(SHIFT, { disks: ["media"] }), "terraform.tfstate": BEFORE };
    expect(await verdictOn("moved", files, NOT_APPLIED)).toMatch(
      /^asks: .*a variable of the root module gives the list/,
    );
  });

  test("may still use the address that a variable moved an object away from", async () => {
    const code =
      'variable "names" { default = { web = "logs" } }\nresource "acme_disk" "d" {\n  for_each = var.names\n  name = each.value\n}\n';
    const changes = [
      { address: 'acme_disk.d["www"]', remote: { name: "logs" } },
      { address: 'acme_disk.d["web"]', planned: { name: "logs" } },
    ];
    const files = { "main.tf": code, "plan.json": plan(changes, { names: { web: "logs" } }) };
    expect(await verdictOn("moved", files, NOT_APPLIED)).toMatch(/^asks: .*decides these instances/);
  });

  test("shares a default", async () => {
    const code = `variable "interval" { default = "60m" }\n${check("var.interval")}`;
    const files = { "main.tf": code, "plan.json": plan([normalised()], { interval: "60m" }) };
    expect(await verdictOn("accept-remote", files)).toMatch(/^asks: .*the default of `var.interval`/);
  });
});

describe("var files that hold one value", () => {
  const vars = (env) => `env      = "${env}"\ninterval = "60m"\n`;
  const madeWith = (env, files) => ({
    "main.tf": `variable "env" {}\nvariable "interval" {}\n${check("var.interval")}`,
    "plan.json": plan([normalised()], { env, interval: "60m" }),
    ...files,
  });

  test.each([
    ["dev", { "terraform.tfvars": vars("dev") }, "terraform.tfvars"],
    ["dev", { "terraform.tfvars": vars("dev"), "prod.tfvars": vars("prod") }, "terraform.tfvars"],
    ["prod", { "terraform.tfvars": vars("dev"), "prod.tfvars": vars("prod") }, "prod.tfvars"],
    ["prod", { "dev.tfvars": vars("dev"), "prod.tfvars": vars("prod") }, "prod.tfvars"],
  ])("the plan of %s edits its own, and then nothing more", async (env, files, edited) => {
    const { analyse, host, workspace } = await open(madeWith(env, files));
    const { texts } = fixAll(analyse().fixable, safeFix);
    expect(texts).toEqual(new Map([[`${ROOT}/${edited}`, vars(env).replace("60m", "1h0m0s")]]));
    for (const [file, text] of texts) {
      host.write(file, text, 1000);
      workspace.didChangeOnDisk(file);
    }
    expect(analyse().report.findings).toEqual([]);
  });

  test.each([
    ["lies in a subfolder", { "terraform.tfvars": vars("dev"), "env/prod.tfvars": vars("prod") }],
    ["has a twin", { "terraform.tfvars": vars("dev"), "a.tfvars": vars("prod"), "b.tfvars": vars("prod") }],
    ["is none of them", { "dev.tfvars": vars("dev") }],
  ])("none is edited if the plan's own %s", async (_, files) => {
    expect(await verdictOn("accept-remote", madeWith("prod", files))).toMatch(/^withheld: It isn't sure which file/);
  });

  test("one that several environments load waits", async () => {
    const files = { "common.tfvars": 'interval = "60m"', "dev.tfvars": 'env = "dev"', "prod.tfvars": 'env = "prod"' };
    expect(await verdictOn("accept-remote", madeWith("prod", files))).toMatch(
      /^asks: It may change other environments/,
    );
  });
});

describe("a module", () => {
  const call = (source) => `module "m" {\n  source = "${source}"\n}\n`;
  const inModule = {
    "main.tf": call("./m"),
    "m/main.tf": check('"60m"'),
    "plan.json": plan([normalised("module.m.acme_check.api")]),
  };

  test("is this root module's own until another calls it, even one that isn't open", async () => {
    const { analyse, host, workspace } = await open(inModule);
    expect(verdictIn(analyse(), "accept-remote")).toBe("safe: m/main.tf");
    host.write("/repo/prod/main.tf", call("../app/m"));
    workspace.didChangeOnDisk("/repo/prod");
    expect(verdictIn(analyse(), "accept-remote")).toMatch(/^asks: .*`..\/prod` also uses `m\/main.tf`/);
  });

  test.each([
    ["has a backend of its own", { "m/backend.tf": REMOTE["backend.tf"] }],
    ["is called by an absolute path", { "../prod/main.tf": call("/repo/app/m") }],
    ["may be called by an expression", { "../prod/main.tf": call("${local.base}/m") }],
    [
      "is called from around its submodule",
      { ".git": "gitdir: x", "../.gitmodules": "", "../a/b/c/main.tf": call("../../../app/m") },
    ],
  ])("is shared if it %s", async (_, files) => {
    expect(await verdictOn("accept-remote", { ...inModule, ...files })).toMatch(
      /^asks: It may change other root modules/,
    );
  });

  test("outside the root module's folder may serve other repositories", async () => {
    const files = { ...inModule, "main.tf": call("../m"), "../m/main.tf": check('"60m"') };
    expect(await verdictOn("accept-remote", files)).toMatch(/^asks: .*lies outside this root module/);
  });
});

describe("a person decides", () => {
  const outside = {
    "main.tf": 'resource "acme_log" "a" {\n  days = 30\n}\n',
    "plan.json": plan([update("acme_log.a", { days: [30, 90, 30] })]),
  };

  test.each([false, true])("whether to adopt an outside change (after an apply: %s)", async (afterApply) => {
    expect(await verdictOn("accept-remote", outside, { afterApply })).toMatch(/^asks: It adopts/);
  });

  test("on a finding that is only likely", async () => {
    const files = { ...LITERAL, "plan.json": plan([update("acme_check.api", { interval: ["1h0m0s", "60m"] })]) };
    expect(await verdictOn("accept-remote", files, NOT_APPLIED)).toMatch(/^asks: The finding is only likely/);
  });

  test("on a plan that isn't whole", async () => {
    const files = { ...LITERAL, "plan.json": planJson([normalised()], { complete: false }) };
    expect(await verdictOn("accept-remote", files)).toMatch(/^asks: The plan isn't whole/);
  });
});
