import { describe, expect, it } from "vitest";
import { Workspace, type WorkspaceOptions } from "../../server/src/workspace/workspace";
import { MemoryHost } from "./memory-host";
import { call, code, LEAKY_CODE, planJson, planText } from "./samples";

const WEB = planJson(["acme_pool.web"]);
const APPLIED = "acme_pool.web: Modifying... [id=1]\nApply complete! Resources: 0 added, 1 changed, 0 destroyed.\n";

async function open(files: Record<string, string>, options: Partial<WorkspaceOptions> = {}) {
  const host = new MemoryHost(Object.fromEntries(Object.entries(files).map(([path, text]) => [`/w/${path}`, text])));
  const workspace = new Workspace(host, { folders: ["/w"], ...options });
  await workspace.load();
  const write = async (path: string, text: string | undefined, time = 0) => {
    if (text === undefined) host.remove(`/w/${path}`);
    else host.write(`/w/${path}`, text, time);
    workspace.didChangeOnDisk(`/w/${path}`);
    await workspace.load();
  };
  /** Each root, with the file of the plan that it shows. */
  const pairs = () => workspace.analyseAll().map(({ root, plan }) => [root.id, plan?.plan.file].join(" ").trim());
  const analysis = (id = "/w") => workspace.analyse(workspace.roots().get(id)!);
  return { host, workspace, write, pairs, analysis };
}

describe("root modules", () => {
  it("are the folders with code that no other calls", async () => {
    const { pairs } = await open({
      "dev/main.tf": call("pool", "../modules/pool"),
      "modules/pool/main.tf": code("web"),
      "modules/unused/main.tf.json": "{}",
      "docs/notes.txt": "Nothing.",
    });
    expect(pairs()).toEqual(["/w/dev", "/w/modules/unused"]);
  });

  it("include a called folder that has its own plan", async () => {
    const { pairs } = await open({ "main.tf": call("a", "./a"), "a/main.tf": code("web"), "a/out": WEB });
    expect(pairs()).toEqual(["/w", "/w/a /w/a/out"]);
  });

  it("include one of the modules that only call each other", async () => {
    const { pairs } = await open({ "a/main.tf": call("b", "../b"), "b/main.tf": call("a", "../a") });
    expect(pairs()).toEqual(["/w/a"]);
  });

  it("are not sought in caches or excluded folders", async () => {
    const skipped = [".terraform/modules/x", "a/.terragrunt-cache/x", ".git", "node_modules/x", "examples/x"];
    const files = Object.fromEntries(skipped.map((folder) => [`${folder}/main.tf`, code("web")]));
    const { pairs, write } = await open({ ...files, "a/main.tf": "", ".driftlens.json": '{"exclude": ["examples/"]}' });
    expect(pairs()).toEqual(["/w/a"]);
    await write(".driftlens.json", '{"exclude": ["a/"]}');
    expect(pairs()).toEqual(["/w/examples/x"]);
  });

  it("follow folders that come and go, and calls that are typed", async () => {
    const { pairs, write, workspace } = await open({ "a/main.tf": "" });
    await write("deep/b/main.tf", "");
    expect(pairs()).toEqual(["/w/a", "/w/deep/b"]);
    workspace.setBuffer("/w/a/main.tf", call("b", "../deep/b"));
    expect(pairs()).toEqual(["/w/a"]);
    workspace.setBuffer("/w/a/main.tf", undefined);
    await write("a", undefined);
    expect(pairs()).toEqual(["/w/deep/b"]);
  });

  it("report a finding in a module that they share once", async () => {
    const files = { "a/main.tf": call("x", "../m"), "b/main.tf": call("y", "../m"), "m/main.tf": LEAKY_CODE };
    const findings = (await open(files)).workspace.analyseAll().flatMap(({ report }) => report.findings);
    expect(findings.map(({ rule, place }) => [rule, place.file])).toEqual([["secret/hardcoded", "/w/m/main.tf"]]);
  });
});

describe("a plan", () => {
  const twoRoots = { "app/main.tf": code("web"), "data/main.tf": code("db") };

  it("is found by its content, though git ignores it", async () => {
    const { pairs } = await open({ "main.tf": code("web"), "x.dat": WEB, "plan.json": "{}", ".gitignore": "*.dat" });
    expect(pairs()).toEqual(["/w /w/x.dat"]);
  });

  it("is not taken from a README", async () => {
    expect((await open({ "main.tf": code("web"), "README.md": planText("web") })).pairs()).toEqual(["/w"]);
  });

  it("goes with the root that declares its addresses", async () => {
    const { pairs } = await open({ ...twoRoots, "out/1.json": WEB, "app/2.json": planJson(["acme_pool.db"]) });
    expect(pairs()).toEqual(["/w/app /w/out/1.json", "/w/data /w/app/2.json"]);
  });

  it("goes by its name between roots with the same code, or else stands alone", async () => {
    const files = { "dev/main.tf": code("web"), "prod/main.tf": code("web"), "out/prod.json": WEB, "out/x.json": WEB };
    expect((await open(files)).pairs()).toEqual(["/w/dev", "/w/out/x.json /w/out/x.json", "/w/prod /w/out/prod.json"]);
  });

  it("goes with a root whose module isn't downloaded", async () => {
    const plan = planJson(["module.net.acme_pool.web"]);
    const { pairs } = await open({ ...twoRoots, "net/main.tf": call("net", "acme/net/aws"), "out/1.json": plan });
    expect(pairs()).toContain("/w/net /w/out/1.json");
  });

  it("holds its own findings when there is no code", async () => {
    const { report } = (await open({ "plan.json": WEB })).analysis("/w/plan.json");
    expect(report.findings.map(({ rule, place }) => [rule, place.file])).toContainEqual([
      "drift/external-change",
      "/w/plan.json",
    ]);
  });

  it("is placed in the HCL of the bug report that holds it", async () => {
    const text = `It drifts.\n\`\`\`hcl\n${code("web")}\`\`\`\n\`\`\`\n${planText("web")}\`\`\`\n`;
    const { report } = (await open({ "main.tf": code("db"), "issue.md": text })).analysis("/w/issue.md");
    expect(report.plan?.changes[0]?.place).toMatchObject({ file: "/w/issue.md", range: { start: { line: 2 } } });
  });

  it("reports a secret in a bug report's HCL once", async () => {
    const block = 'resource "acme_user" "a" {\n  password = "Hx4!rTq9wLm2"\n}\n';
    const { workspace, analysis } = await open({ "issue.md": block + planText("web") });
    await workspace.addInput({ file: "/w/issue.md" });
    const { report } = analysis("/w/issue.md");
    const rules = report.findings.map(({ rule }) => rule).filter((rule) => rule.startsWith("secret/"));
    expect(rules).toEqual(["secret/hardcoded"]);
  });

  it("goes with its Terragrunt unit, whose code is at its source", async () => {
    const unit = (source: string) => `terraform {\n  source = "${source}"\n}\n`;
    const prefix = (name: string) => `08:41:07.113 STDOUT [${name}] terraform: `;
    const { workspace } = await open({
      "modules/pool/main.tf": code("web"),
      "live/root.hcl": "",
      "live/dev/terragrunt.hcl": unit("../../modules//pool"),
      "live/prod/terragrunt.hcl":
        'include "pool" {\n  path = "${dirname(find_in_parent_folders("root.hcl"))}/pool.hcl"\n}\n',
      "live/pool.hcl": unit("${get_terragrunt_dir()}/../../modules/pool"),
      "run.log": planText("web", prefix("dev")) + planText("web", prefix("prod")),
    });
    const summary = workspace
      .analyseAll()
      .map(({ root, plan, report }) => [root.id, plan?.plan.unit, report.plan?.changes[0]?.place.file]);
    expect(summary).toEqual([
      ["/w/live/dev", "dev", "/w/modules/pool/main.tf"],
      ["/w/live/prod", "prod", "/w/modules/pool/main.tf"],
    ]);
  });

  it("is the only file read when the user names it", async () => {
    const files = { "main.tf": code("web"), "other.json": WEB };
    const { workspace, host, pairs } = await open(files, { findsInputs: false });
    await workspace.addInput({ file: "/elsewhere/<stdin>", chunks: [Buffer.from(WEB)], madeAt: 1 });
    expect(pairs()).toEqual(["/w /elsewhere/<stdin>"]);
    expect(host.reads).not.toContain("/w/other.json");
    const { problem } = await workspace.addInput({ file: "/w/gone.json" });
    expect(problem).toMatchObject({ file: "/w/gone.json", message: "There is no such file." });
  });
});

describe("of several plans", () => {
  it("the newest shows, until another is chosen", async () => {
    const { write, analysis, workspace } = await open({ "main.tf": code("web"), "dev.json": WEB, "prod.json": WEB });
    await write("dev.json", WEB, 5);
    expect(analysis().plan?.plan.file).toBe("/w/dev.json");
    workspace.choosePlan("/w", "/w/prod.json#0");
    expect(analysis().plan?.plan.file).toBe("/w/prod.json");
    await write("prod.json", undefined);
    expect(analysis().plan?.plan.file).toBe("/w/dev.json");
  });

  it("JSON goes before the text of the same plan, but not before a later plan", async () => {
    const { write, analysis } = await open({ "main.tf": code("web", "db"), "plan.json": WEB });
    await write("plan.txt", planText("web"), 3000);
    expect(analysis().plan?.plan.file).toBe("/w/plan.json");
    await write("plan.txt", planText("db"), 4000);
    expect(analysis().plan?.plan.file).toBe("/w/plan.txt");
    await write("plan.txt", planText("web"), 86_400_000);
    expect(analysis().plan?.plan.file).toBe("/w/plan.txt");
  });

  it("each is analysed, but the text of a plan not beside its JSON", async () => {
    const files = {
      "dev.json": WEB,
      "dev.txt": planText("web"),
      "prod.json": WEB,
      "test.txt": planText("web").replace("5", "7"),
    };
    const { pairs } = await open({ "main.tf": code("web"), ...files });
    expect(pairs().sort()).toEqual(["/w /w/dev.json", "/w /w/prod.json", "/w /w/test.txt"]);
  });

  it("the text counts if the code was edited after the JSON", async () => {
    const { write, pairs } = await open({ "main.tf": code("web"), "plan.json": WEB });
    await write("main.tf", code("web", "db"), 1000);
    await write("plan.txt", planText("web"), 2000);
    expect(pairs().sort()).toEqual(["/w /w/plan.json", "/w /w/plan.txt"]);
  });

  it.each([
    ["two plans", planText("web") + planText("db"), [0, 1]],
    ["an apply, and a plan after it", planText("web") + APPLIED + planText("db"), [1]],
    ["a plan, and its apply", planText("web") + planText("web") + APPLIED, [1]],
    ["a plan, and another's apply", planText("db") + planText("web") + APPLIED, [0, 1]],
  ])("a log with %s is analysed without its history", async (_, log, kept) => {
    const { workspace } = await open({ "main.tf": code("web", "db"), "ci.log": log });
    expect(workspace.analyseAll().map(({ plan }) => plan?.id)).toEqual(kept.map((index) => `/w/ci.log#${index}`));
  });
});

describe("a result", () => {
  it.each([
    ["emptied", ""],
    ["half-written", WEB.slice(0, 200)],
  ])("stays, with one problem, while its plan is %s", async (_, broken) => {
    const { write, analysis } = await open({ "main.tf": code("web"), "plan.json": WEB });
    await write("plan.json", broken, 1);
    expect(analysis().report.problems.map(({ file }) => file)).toEqual(["/w/plan.json"]);
    expect(analysis().report.plan?.changes).toHaveLength(1);
    await write("plan.json", planJson([]), 2);
    expect(analysis().report.problems).toEqual([]);
    expect(analysis().report.plan?.changes).toEqual([]);
  });

  it("is stale after an edit, and fresh after an undo, a comment or a touch", async () => {
    const { write, analysis, workspace } = await open({ "main.tf": code("web"), "plan.json": WEB });
    workspace.setBuffer("/w/main.tf", code("web", "db"));
    expect(analysis().report.plan?.isStale).toBe(true);
    workspace.setBuffer("/w/main.tf", code("web"));
    expect(analysis().report.plan?.isStale).toBe(false);
    workspace.setBuffer("/w/main.tf", `# A pool.\n${code("web")}`);
    expect(analysis().report.plan?.isStale).toBe(false);
    await write("main.tf", code("web"), 60_000);
    expect(analysis().report.plan?.isStale).toBe(false);
  });

  it("is made again only for the roots that read the edited file", async () => {
    const { workspace, host } = await open({ "a/main.tf": call("m", "../m"), "b/main.tf": "", "m/main.tf": "" });
    workspace.analyseAll();
    host.reads.length = 0;
    workspace.setBuffer("/w/m/main.tf", code("web"));
    expect([...workspace.roots().values()].map((root) => workspace.isUpToDate(root))).toEqual([false, true]);
    workspace.analyseAll();
    expect(host.reads).toEqual([]);
  });

  it("follows a unit's source when a file that it includes is edited", async () => {
    const sourcing = (folder: string) => `terraform {\n  source = "../${folder}"\n}\n`;
    const unit = 'include {\n  path = "../root.hcl"\n}\n';
    const { workspace } = await open({
      "root.hcl": sourcing("a"),
      "live/terragrunt.hcl": unit,
      "a/main.tf": "",
      "b/main.tf": "",
    });
    expect(workspace.roots().get("/w/live")?.codeFolder).toBe("/w/a");
    workspace.setBuffer("/w/root.hcl", sourcing("b"));
    expect(workspace.roots().get("/w/live")?.codeFolder).toBe("/w/b");
  });

  it("never comes from a read that a newer plan overtook", async () => {
    const host = new MemoryHost({ "/w/main.tf": code("web"), "/w/plan.json": WEB });
    const workspace: Workspace = new Workspace(host, {
      folders: ["/w"],
      pace(reading) {
        if (!reading || host.stat("/w/plan.json")?.modifiedAt) return undefined;
        host.write("/w/plan.json", planJson([]), 1);
        workspace.didChangeOnDisk("/w/plan.json");
        return undefined;
      },
    });
    await workspace.load();
    expect(workspace.analyseAll()[0]?.report).toMatchObject({ plan: { changes: [] }, problems: [] });
  });
});
