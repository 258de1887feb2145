// The fixes that write no new value are tried too.
import { describe, expect, test } from "vitest";
import { plainText } from "../../server/src/base/text";
import { Workspace } from "../../server/src/workspace/workspace";
import { KEY, OTHER_KEY } from "../detect/samples";
import { check } from "../support/engine";
import { planJson, update } from "../support/plan";
import { MemoryHost } from "../workspace/memory-host";

const app = (name, line) => `resource "acme_app" "${name}" {\n  ${line}\n}\n`;
const role = (value) => `resource "postgresql_role" "a" {\n  password = ${value}\n}\n`;
const HASHING = app("stamp", 'note = filemd5("main.tf")');
const LOGIN = 'variable "password" {}\n';
const LEAKING = LOGIN + app("a", 'note = "uses ${var.password}"');
const LEAK = update("acme_app.a", { note: [`uses ${OTHER_KEY}`, `uses ${KEY}`] });
const leakingPlan = () => planJson([LEAK], { variables: { password: { value: KEY } } });

function verdictOn(kind, { report, details }) {
  const fixes = report.findings.map((finding) => details.fixesOf(finding));
  if (fixes.some(({ offered }) => offered.some((fix) => fix.kind === kind))) return "offered";
  return plainText(fixes.flatMap(({ withheld }) => withheld).find((fix) => fix.kind === kind).reason);
}

describe.each([
  ["extract-variable", app("a", `password = "${KEY}"`), undefined],
  ["extract-variable", `variable "password" {\n  default = "${KEY}"\n}\n`, undefined],
  ["mark-sensitive", LEAKING, leakingPlan()],
  ["write-only", LOGIN + role("var.password") + "terraform {\n}\n", undefined],
  ["ignore-changes", app("a", "size = 1"), [update("acme_app.a", { size: [1, 2, 1] })]],
  ["ignore-changes", app("a", "made = timestamp()"), undefined],
  [
    "create-before-destroy",
    app("a", 'name = "b"'),
    [update("acme_app.a", { name: ["a", "b"] }, { replacePaths: [["name"]] })],
  ],
  [
    "prevent-destroy",
    'resource "aws_s3_bucket" "a" {\n  bucket = "b"\n}\n',
    [update("aws_s3_bucket.a", { bucket: ["a", "b"] }, { replacePaths: [["bucket"]] })],
  ],
  [
    "moved",
    app("b", 'name = "x"'),
    [
      { address: "acme_app.a", remote: { name: "x" } },
      { address: "acme_app.b", planned: { name: "x" } },
    ],
  ],
])("%s (%#)", (kind, main, plan) => {
  const beside = async (other) => verdictOn(kind, await check({ "main.tf": main, "other.tf": other }, plan));

  test("is offered beside a hash of another file", async () => {
    expect(await beside(HASHING.replace("main.tf", "other.tf"))).toBe("offered");
  });

  test("is withheld where its file is hashed", async () => {
    expect(await beside(HASHING)).toContain("may also change `acme_app.stamp`");
  });

  test("is withheld where its folder is packed", async () => {
    expect(await beside('data "archive_file" "z" {\n  source_dir = path.module\n}\n')).toContain("archive_file.z");
  });
});

describe("a new mark", () => {
  test("is withheld where code asks for it", async () => {
    const asking = app("b", "size = issensitive(local.password) ? 1 : 2");
    const main = `locals {\n  password = "${KEY}"\n}\n${asking}`;
    expect(verdictOn("extract-variable", await check({ "main.tf": main }))).toContain("`acme_app.b`");
  });

  test.each([
    ["local.password", "offered"],
    ["issensitive(local.password)", "`module.m.output.o`"],
  ])("may leave a module that is read whole, if no output changes: %s", async (value, verdict) => {
    const files = {
      "main.tf": `module "m" {\n  source = "./m"\n}\n${app("a", "all = module.m")}`,
      "m/main.tf": `locals {\n  password = "${KEY}"\n}\noutput "o" {\n  value = ${value}\n}\n`,
    };
    expect(verdictOn("extract-variable", await check(files))).toContain(verdict);
  });

  test.each(["module.m", "jsonencode(module.m)"])("is declared on a root output of %s", async (value) => {
    const files = {
      "main.tf": `module "m" {\n  source = "./m"\n}\noutput "all" {\n  value = ${value}\n}\n`,
      "m/main.tf": `locals {\n  password = "${KEY}"\n}\noutput "o" {\n  value = local.password\n}\n`,
    };
    expect((await check(files)).fix("extract-variable").files["main.tf"]).toContain(`${value}\n  sensitive = true`);
  });

  test("may cut a template that stays unknown", async () => {
    const main = app("a", `url = "postgres://app:${KEY}@\${acme_x.y.host}/shop"`);
    expect(verdictOn("extract-variable", await check({ "main.tf": main }))).toBe("offered");
  });

  test("may reach a count, a condition and an unknown value", async () => {
    const readers =
      app("b", 'count = local.password == "" ? 0 : 1') + app("c", 'url = "${acme_x.y.id}/${local.password}"');
    const main = `locals {\n  password = "${KEY}"\n}\n${readers}`;
    expect(verdictOn("extract-variable", await check({ "main.tf": main }))).toBe("offered");
  });
});

describe("in a module that another root module calls", () => {
  const call = (more = "") => `module "m" {\n  source = "../m"\n${more}}\n`;
  const PASSING = LOGIN + call("  password = var.password\n");
  const output = (value) => `output "o" {\n  value = ${value}\n}\n`;

  async function analysed(files) {
    const host = new MemoryHost({ "/repo/.git/HEAD": "" });
    for (const [name, text] of Object.entries(files)) host.write(`/repo/${name}`, text);
    const workspace = new Workspace(host, { folders: ["/repo/dev"] });
    await workspace.load();
    return workspace.analyse(workspace.roots().get("/repo/dev"));
  }

  test("a variable that the other wouldn't pass is not added", async () => {
    const files = { "m/main.tf": app("a", `password = "${KEY}"`), "dev/main.tf": call() };
    expect(verdictOn("extract-variable", await analysed(files))).toBe("offered");
    expect(verdictOn("extract-variable", await analysed({ ...files, "prod/main.tf": call() }))).toContain(
      "may break or change `module.m.acme_app.a` elsewhere",
    );
  });

  test.each([
    ["", "offered"],
    [output("module.m.o"), "may break or change `output.o` elsewhere"],
    [app("b", "for_each = toset([module.m.o])"), "may break or change `acme_app.b` elsewhere"],
  ])("a mark must be one that the other takes: %#", async (reader, verdict) => {
    const files = {
      "m/main.tf": `variable "password" {\n  sensitive = true\n}\n${app("a", "note = nonsensitive(var.password)")}${output("acme_app.a.note")}`,
      "dev/main.tf": PASSING,
      "prod/main.tf": PASSING + reader,
    };
    expect(verdictOn("mark-sensitive", await analysed(files))).toContain(verdict);
  });

  test.each([
    ["", "offered"],
    [output("module.m.o"), "may break or change `output.o` elsewhere"],
  ])("an argument stays readable if the other reads it: %#", async (reader, verdict) => {
    const module = LOGIN + role("var.password") + output("postgresql_role.a.password");
    const files = { "m/main.tf": module, "dev/main.tf": PASSING, "prod/main.tf": PASSING + reader };
    expect(verdictOn("write-only", await analysed(files))).toContain(verdict);
  });
});
