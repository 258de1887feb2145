import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { noBlames } from "../../server/src/history/history";
import { RULES } from "../../server/src/rules";
import { check } from "../support/engine";
import { planJson } from "../support/plan";

describe.each(RULES)("the manual's example of $id", ({ id, docs: { example } }) => {
  const variables = Object.fromEntries(
    Object.entries(example.variables ?? {}).map(([name, value]) => [name, { value }]),
  );
  const rulesFound = async (files, plan) => {
    const log = Object.keys(files).find((name) => name.endsWith(".log"));
    const { report } = await check(
      files,
      plan && example.variables ? planJson(plan, { variables }) : (plan ?? files[log]),
      {
        blames: example.isUnedited
          ? () => ({ ...noBlames(), at: () => [{ kind: "no-edit", since: "ever" }] })
          : undefined,
        afterApply: example.afterApply ?? false,
        wouldGitTrack: (file) => !files[".gitignore"]?.includes(posix.basename(file)),
      },
    );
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
