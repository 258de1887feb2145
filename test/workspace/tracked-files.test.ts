// The indexes here are written by git itself.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { plainText } from "../../server/src/base/text";
import { pathsInIndex } from "../../server/src/workspace/git-index";
import { Workspace } from "../../server/src/workspace/workspace";
import { PASSWORD } from "../detect/samples";
import { MemoryHost } from "./memory-host";

function indexOf(paths, { version = 2, hash = "sha1" } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "index-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  // In a hook, git's variables point at the project's own repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const git = (...words) => execFileSync("git", words, { cwd, env, stdio: "pipe" });
  git("init", `--object-format=${hash}`);
  for (const path of paths) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), "");
  }
  git("add", "--force", ".");
  if (version > 2) git("update-index", "--skip-worktree", paths[0]);
  git("update-index", `--index-version=${version}`);
  return readFileSync(join(cwd, ".git/index"));
}

describe("git's index", () => {
  const lengths = [1, 2, 3, 4, 5, 6, 7, 8].map((length) => `env/${"p".repeat(length)}`);
  const paths = ["a.tf", `${"deep/".repeat(30)}x.tfvars`, "env/größe prod.tfvars", ...lengths];

  test.each([2, 3, 4].flatMap((version) => ["sha1", "sha256"].map((hash) => ({ version, hash }))))(
    "is read in version $version with $hash",
    (format) => {
      const index = indexOf(paths, format);
      expect(index.readUInt32BE(4)).toBe(format.version);
      expect(pathsInIndex(index)).toEqual(new Set(paths));
    },
  );

  test.each([2, 4])("of version %i gives nothing when it is cut off, and never throws when damaged", (version) => {
    const index = indexOf(paths, { version });
    for (let at = 0; at < index.length - 30; at++) {
      expect(pathsInIndex(index.subarray(0, at))).toBeUndefined();
      expect(() => pathsInIndex(Buffer.from(index).fill(0xff, at, at + 3))).not.toThrow();
    }
  });
});

describe("a variable file that .gitignore matches", () => {
  const FILES = {
    "/w/.gitignore": "*.tfvars\n",
    "/w/app/main.tf": 'variable "db_password" {}\n',
    "/w/app/prod.tfvars": `db_password = "${PASSWORD}"\n`,
  };

  async function open(files) {
    const host = new MemoryHost({ ...FILES, ...files });
    const workspace = new Workspace(host, { folders: ["/w"] });
    await workspace.load();
    const findings = workspace
      .analyseAll()
      .flatMap(({ report, details }) =>
        report.findings.map((one) => ({ message: plainText(one.message), fixes: details.fixesOf(one).offered })),
      );
    return { host, findings };
  }

  test.each([
    ["/w/.git/index", {}],
    ["/main/.git/worktrees/w/index", { "/w/.git": "gitdir: /main/.git/worktrees/w\n" }],
    ["/.git/modules/w/index", { "/w/.git": "gitdir: ../.git/modules/w\r\n" }],
  ])("is reported if %s lists it, with no fix that would change nothing", async (index, link) => {
    const { findings } = await open({ ...link, [index]: indexOf(["app/main.tf", "app/prod.tfvars"]) });
    expect(findings).toEqual([{ message: expect.stringContaining("git rm --cached"), fixes: [] }]);
  });

  test("isn't reported if git lacks it, encrypts it, or has an index that can't be read", async () => {
    const encrypted = {
      "/w/.git/index": indexOf(["app/prod.tfvars"]),
      "/w/.gitattributes": "*.tfvars filter=git-crypt",
    };
    for (const files of [{ "/w/.git/index": indexOf(["prod.tfvars"]) }, encrypted, { "/w/.git/index": "DIRC" }]) {
      expect((await open(files)).findings).toEqual([]);
    }
  });

  test("costs no read of the index unless it holds a secret", async () => {
    const { host } = await open({ "/w/.git/index": "DIRC", "/w/app/prod.tfvars": 'region = "north"\n' });
    expect(host.reads).not.toContain("/w/.git/index");
  });
});
