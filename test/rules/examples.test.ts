import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { RULES } from "../../server/src/rules";
import { check } from "../support/engine";

describe.each(RULES)("the manual's example of $id", ({ id, docs: { example } }) => {
  const rulesFound = async (files, plan) => {
    const log = Object.keys(files).find((name) => name.endsWith(".log"));
    const { report } = await check(files, plan ?? files[log], {
      afterApply: example.afterApply ?? false,
      wouldGitTrack: (file) => !files[".gitignore"]?.includes(posix.basename(file)),
    });
    expect(report.problems.filter(({ kind }) => kind === "syntax")).toEqual([]);
    return report.findings.map(({ rule }) => rule);
  };

  test("fails", async () => {
    expect(await rulesFound(example.failing, example.plan)).toContain(id);
  });

  test("passes once fixed", async () => {
    expect(await rulesFound({ ...example.failing, ...example.fixed }, example.fixedPlan ?? example.plan)).not.toContain(
      id,
    );
  });
});
