import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { planJson, update } from "../support/plan";
import { folderWith, SIZE_DRIFT } from "./support";

const pool = (name, size) => `resource "a_pool" "${name}" {\n  size = ${size}\n  disk = ${size}\n}\n`;
const GROWN = update("a_pool.web", { size: [1, 2], disk: [1, 2] });
const times = (text, part) => text.split(part).length - 1;

function repository() {
  const folder = folderWith({ "main.tf": pool("web", 1), "old.tf": pool("old", 1) });
  const identity = ["-c", "user.name=author", "-c", "user.email=author@example.com", "-c", "commit.gpgsign=false"];
  const git = (...words) => execFileSync("git", [...identity, ...words], { cwd: folder.path("."), stdio: "pipe" });
  git("init");
  git("add", "-A");
  git("commit", "-m", "Start");
  folder.write({ "main.tf": pool("web", 2), "old.tf": "" });
  git("commit", "-am", "Grow \x1b[2Jthe pool");
  folder.write({ "plan.json": planJson([GROWN, { address: "a_pool.old", remote: { size: 1, disk: 1 } }]) });
  return folder;
}

test.each([
  ["a_pool.web", ["main.tf:2`", "main.tf:3`"]],
  ["a_pool.old", ["old.tf:1`"]],
])("explain %s names each edit and its commit once", (address, edits) => {
  const { stdout } = repository().run(`explain ${address}`);
  expect(stdout).toMatch(/That commit is `Grow .*the pool`, by `author` on \d+ \w+ \d{4}\./);
  for (const part of [...edits, "That commit"]) expect(times(stdout, part), part).toBe(1);
  expect(stdout).not.toContain("\x1b");
});

test("explain says once what would sharpen its verdicts", () => {
  const { run } = folderWith({ "main.tf": pool("web", 2), "plan.json": planJson([GROWN]) });
  expect(times(run("explain a_pool.web").stdout, "Keep this code in git")).toBe(1);
});

test("explain doesn't repeat an attribute's reason in its finding", () => {
  const { stdout } = folderWith(SIZE_DRIFT).run("explain a_pool.web");
  expect(stdout).toContain("warning[drift/external-change]");
  expect(times(stdout, stdout.match(/why +(.*)/)[1])).toBe(1);
});
