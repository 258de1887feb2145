// A real git repository, and the engine's verdicts on a plan for it.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { expect, onTestFinished } from "vitest";
import { Engine } from "../../server/src/api/engine";
import { plainText } from "../../server/src/base/text";
import { disk } from "../../server/src/host/disk";
import { openGit } from "../../server/src/host/git";
import { planJson } from "../support/plan";

const SETTINGS = ["user.name=author", "user.email=author@example.com", "commit.gpgsign=false", "core.autocrlf=false"];

export function git(folder, ...args) {
  const options = SETTINGS.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...options, ...args], { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
}

export class Repository {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "history-")));
  folder = join(this.home, "repository");

  /** With its first commit, whose subject is "start". */
  constructor(files) {
    onTestFinished(() => rmSync(this.home, { recursive: true, force: true }));
    mkdirSync(this.folder);
    this.git("init", "-q", "-b", "main");
    this.write(files).commit("start");
  }

  git(...args) {
    return git(this.folder, ...args);
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      if (text === undefined) rmSync(join(this.folder, name));
      else writeFileSync(join(this.folder, name), text);
    }
    return this;
  }

  edit(before, after, name = "main.tf") {
    const text = readFileSync(join(this.folder, name), "utf8");
    expect(text).toContain(before);
    return this.write({ [name]: text.replace(before, () => after) });
  }

  commit(subject) {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", subject);
    return this;
  }

  /** Does the work on a branch, and merges it after another commit to this one. */
  merge(work, beside = () => this.commit("beside")) {
    const [from, branch] = [
      this.git("branch", "--show-current"),
      `b${this.git("rev-list", "--all", "--count")}x${Date.now()}`,
    ];
    this.git("switch", "-q", "-c", branch);
    work();
    this.git("switch", "-q", from);
    beside();
    this.git("merge", "-q", "--no-ff", "-m", "merge", branch);
    return this;
  }

  /** `plan` is changes in short form, or a plan's text. */
  async analyse(plan, { root = ".", variables = {}, base = undefined, ...options } = {}) {
    const recorded = Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, { value }]));
    const folder = join(this.folder, root);
    const engine = new Engine(disk, {
      folders: [folder],
      findsInputs: false,
      isSnapshot: true,
      git: { open: openGit, base },
      ...options,
    });
    await engine.workspace.load();
    const text = typeof plan === "string" ? plan : planJson(plan, { variables: recorded });
    await engine.addInput({
      file: join(this.home, "plan"),
      chunks: [Buffer.from(text)],
      madeAt: Date.now() + 1000,
      root: folder,
    });
    const result = engine.analyse(folder);
    expect(result.report.problems).toEqual([]);
    return result;
  }

  /** For each change or attribute: its cause and its confidence, and the edit's place and its commit's subject. */
  async verdicts(plan, options = {}) {
    const { report, details } = await this.analyse(plan, options);
    const editOf = ({ edit }) =>
      edit
        ? [
            `${relative(this.folder, edit.place.file)}:${edit.place.range.start.line + 1}`,
            edit.commit ? details.commitOf(edit.commit).subject : "uncommitted",
          ]
        : [];
    return report.plan.changes
      .flatMap((change) =>
        change.attributes.length === 0
          ? [[change.action, ...editOf(change)]]
          : change.attributes
              .filter(({ cause }) => cause !== "computed")
              .map((one) => [one.cause, one.confidence, ...editOf(one)]),
      )
      .map((words) => words.join(" "));
  }

  async advice(plan, options = {}) {
    return plainText((await this.analyse(plan, options)).report.plan.history.advice ?? []);
  }
}

export const log = (lines, name = "a") => `resource "acme_log" "${name}" {\n${lines}\n}\n`;
