// How the repository is read, and what happens where it can't be.
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../cli/support";
import { startEditor } from "../lsp/editor";
import { planJson, update } from "../support/plan";
import { git, log, Repository } from "./support";

const DAYS = [update("acme_log.a", { days: [14, 30] })];
const CERTAIN = ["intended certain main.tf:2 raise"];
const raised = () => new Repository({ "main.tf": log("  days = 14") }).edit("14", "30").commit("raise");

function cloneOf(repository, ...options) {
  repository.git("config", "uploadpack.allowFilter", "true");
  git(repository.home, "clone", "-q", ...options, `file://${repository.folder}`, "clone");
  repository.folder = join(repository.home, "clone");
  return repository;
}

test("in a linked work tree, with a detached head", async () => {
  const repository = raised();
  repository.git("worktree", "add", "-q", "--detach", "../linked");
  repository.folder = join(repository.home, "linked");
  expect(await repository.verdicts(DAYS)).toEqual(CERTAIN);
});

test("in a submodule", async () => {
  const outer = new Repository({ "README.md": "" });
  outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", raised().folder, "infra");
  outer.commit("add").folder = join(outer.folder, "infra");
  expect(await outer.verdicts(DAYS)).toEqual(CERTAIN);
});

test.each([
  ["a shallow clone", "--depth=1"],
  ["a clone without old files", "--filter=blob:none"],
])("%s proves nothing, fetches nothing, and says what would help", async (_, option) => {
  const repository = cloneOf(raised(), option);
  const objects = repository.git("count-objects", "-v");
  expect(await repository.verdicts(DAYS)).toEqual(["intended likely"]);
  expect(await repository.advice(DAYS)).toContain("fetch-depth: 0");
  expect(repository.git("count-objects", "-v")).toBe(objects);
});

test("a shallow clone doesn't blame its oldest commit for a create", async () => {
  expect(await cloneOf(raised(), "--depth=1").verdicts([{ address: "acme_log.a", planned: {} }])).toEqual(["create"]);
});

test.each([
  [
    "no repository",
    (repository) => rmSync(join(repository.folder, ".git"), { recursive: true }),
    "Keep this code in git",
  ],
  ["no commit", (repository) => repository.git("update-ref", "-d", "HEAD"), "Commit the code"],
  ["a damaged repository", (repository) => repository.write({ ".git/config": "[" }), "could not read"],
])("with %s, verdicts are likely", async (_, spoil, advice) => {
  const repository = raised();
  spoil(repository);
  expect(await repository.verdicts(DAYS)).toEqual(["intended likely"]);
  expect(await repository.advice(DAYS)).toContain(advice);
});

test("a setting turns it off", async () => {
  const repository = raised().write({ ".driftlens.json": '{ "git": false }' });
  expect([await repository.verdicts(DAYS), await repository.advice(DAYS)]).toEqual([["intended likely"], ""]);
});

test("nothing that the config names is run, and nothing is written", async () => {
  const repository = raised();
  const [program, trace] = [join(repository.home, "program"), join(repository.home, "trace")];
  repository.write({ "../program": `#!/bin/sh\ntouch '${trace}'\ncat\n`, ".gitattributes": "* filter=own diff=own\n" });
  chmodSync(program, 0o755);
  const keys =
    "core.fsmonitor core.pager pager.log core.sshCommand gpg.program diff.external diff.own.textconv diff.own.command filter.own.clean filter.own.smudge";
  for (const key of keys.split(" ")) repository.git("config", key, program);
  repository.git("config", "log.showSignature", "true");
  const stamps = () =>
    readdirSync(repository.folder, { recursive: true }).map((name) => [
      name,
      statSync(join(repository.folder, name)).mtimeMs,
    ]);
  const before = stamps();
  expect(await repository.verdicts(DAYS)).toEqual(CERTAIN);
  expect(stamps()).toEqual(before);
  expect(existsSync(trace)).toBe(false);
  // Git's porcelain does run it.
  repository.git("status");
  expect(existsSync(trace)).toBe(true);
});

test("the CLI names a base that git doesn't have, and works without git or inside another repository's hook", () => {
  const repository = raised().write({ "../plan.json": planJson(DAYS) });
  const { run } = folderWith({});
  const check = (flags, env = {}) =>
    run(`check ${repository.folder} --plan ${repository.home}/plan.json --format json ${flags}`, { env });
  const planOf = ({ stdout }) => JSON.parse(stdout).plans[0];
  expect(planOf(check("", { GIT_DIR: "/nowhere" })).changes[0].attributes[0].edit).toEqual({
    file: "main.tf",
    line: 2,
    column: 10,
    commit: repository.git("rev-parse", "HEAD"),
  });
  expect(check("--base=--output=x")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no commit `--output=x`"),
  });
  expect(planOf(check("", { PATH: "" })).advice).toContain("Put git on the PATH");
});

test("the editor asks git only once it is trusted, after its first findings, and again after a commit", async () => {
  const repository = new Repository({ "main.tf": log("  days = 30") });
  repository.write({ "plan.json": planJson(DAYS), ".gitignore": "plan.json\n" });
  const editor = await startEditor(repository.folder, { options: { isTrusted: false } });
  const rules = async () => (await editor.diagnostics("main.tf")).map(({ code }) => code);
  expect(await rules()).toEqual([]);
  await editor.connection.sendNotification("driftlens/didGrantTrust");
  expect(await rules()).toEqual(["drift/overridden"]);

  const text = readFileSync(join(repository.folder, "main.tf"), "utf8");
  repository.edit("30", "14").commit("lower").write({ "main.tf": text }).commit("raise");
  const changes = [{ uri: editor.uri(".git/logs/HEAD"), type: 2 }];
  await editor.connection.sendNotification("workspace/didChangeWatchedFiles", { changes });
  expect(await rules()).toEqual([]);
});

test("a commit's subject shows no secret of a file that it leaves alone", async () => {
  const repository = new Repository({
    "main.tf": log("  days = 14"),
    "db.tf": log('  password = "winter harbour"', "db"),
  });
  repository.edit("14", "30").commit("Log in with winter harbour").write({ "db.tf": undefined }).commit("drop");
  expect(await repository.verdicts(DAYS)).toEqual(["intended certain main.tf:2 Log in with (sensitive)"]);
});

test("a commit's subject shows no secret that only an old revision has", async () => {
  const [first, second] = ["winter harbour", "Zq81-xTr0-mmel9"];
  const code = (password, days) => ({ "main.tf": log(`  days = ${days}\n  password = ${password}`) });
  const repository = new Repository(code(`"${first}"`, 14));
  repository.write(code(`"${second}"`, 30)).commit(`Swap ${first} for ${second}, and keep logs longer`);
  repository.write(code("var.password", 30)).commit("extract");
  expect(await repository.verdicts(DAYS)).toEqual([
    "intended certain main.tf:2 Swap (sensitive) for (sensitive), and keep logs longer",
  ]);
});

test("a stored value that only old code took from a secret is masked", async () => {
  const secret = "Hz7kq2Lm9xPw4";
  const old = `variable "db_password" {\n  default = "${secret}"\n}\n${log('  command = "run ${var.db_password}"')}`;
  const repository = new Repository({ "main.tf": old }).write({ "main.tf": log('  command = "run"') }).commit("drop");
  const { report } = await repository.analyse([update("acme_log.a", { command: [`run ${secret}`, "run"] })]);
  expect(report.plan.changes[0].attributes[0]).toMatchObject({ cause: "intended", confidence: "certain" });
  expect(JSON.stringify(report)).not.toContain(secret);
});
