// A remembered plan shows that another change went through. Git says whether that apply ran today's code.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CLI } from "../cli/support";
import { planJson, update } from "../support/plan";
import { log, Repository } from "./support";

const code = (days, owner) => ({ "main.tf": log(`  days = ${days}\n  owner = "${owner}"`) });

/** What the second plan says of `days`, once the first one's `owner` has been applied. */
function verdictIn(repository, ...flags) {
  const verdicts = ["platform", "search"].map((owner, at) => {
    const timestamp = new Date(Date.now() + (at + 1) * 60_000).toISOString();
    const plan = join(repository.home, `${at}.json`);
    writeFileSync(plan, planJson([update("acme_log.a", { days: [14, 30], owner: [owner, "search"] })], { timestamp }));
    const args = ["check", "--plan", plan, "--history", "../history.json", "--format", "json", ...flags];
    const { stdout } = spawnSync(process.execPath, [CLI, ...args], { cwd: repository.folder, encoding: "utf8" });
    const [{ cause, confidence }] = JSON.parse(stdout).plans[0].changes[0].attributes;
    return `${cause} ${confidence}`;
  });
  return verdicts[1];
}

test("an edit that was applied with its commit has survived", () => {
  const repository = new Repository(code(14, "platform")).write(code(30, "search")).commit("both");
  expect(verdictIn(repository)).toBe("drift/overridden certain");
});

test.each([[[]], [["--base", "HEAD~1"]]])(
  "an edit on top of the code that was applied is still to come: %j",
  (flags) => {
    const repository = new Repository(code(14, "platform")).write(code(14, "search")).commit("owner");
    expect(verdictIn(repository.write(code(30, "search")).commit("days"), ...flags)).toBe("intended certain");
  },
);

test("an edit that isn't committed may never have been applied", () => {
  const repository = new Repository(code(14, "platform")).write(code(30, "search"));
  expect(verdictIn(repository)).toBe("drift/overridden likely");
});
