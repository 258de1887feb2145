import { expect, test } from "vitest";
import { analyse } from "../../server/src/analysis/analyse";
import { plainText } from "../../server/src/base/text";
import { check, inputOf, ROOT } from "../support/engine";
import { update } from "../support/plan";

const filler = Array.from({ length: 500 }, (_, index) => `resource "acme_pad" "n${index}" {}\n`).join("");
const main =
  'resource "acme_log" "a" {\n  days = 30\n}\n\nresource "acme_db" "d" {\n  password = "Zq81-xTr0-mmel9"\n}\n';
const files = { "main.tf": main, "other.tf": `resource "acme_log" "b" {\n  days = 30\n}\n${filler}` };
const plan = ["a", "b"].map((name) => update(`acme_log.${name}`, { days: [30, 90, 30] }));

const summaryOf = ({ findings, plan }) => ({
  findings: findings.map((finding) => [finding.rule, finding.place, plainText(finding.message), finding.fixes()]),
  fixed: plan.changes.map(({ attributes }) => attributes.map(({ isFixedInCode }) => isFixedInCode)),
});

test.each([
  ["lines are added above", `# one\n# two\n${main}`],
  ["the fix is typed", main.replace("30", "90")],
  ["a new fault is typed", main.replace("days = 30", "days = 30\n  name = uuid()")],
])("a draft says what a whole analysis does when %s", async (_, text) => {
  const { report } = await check(files, plan);
  const next = await inputOf({ ...files, "main.tf": text }, plan);
  const summary = summaryOf(report.draft(next, `${ROOT}/main.tf`));
  expect(summary).toEqual(summaryOf(analyse(next)));
  expect(summary).not.toEqual(summaryOf(report));
});

test("a small root gets no draft", async () => {
  const { report } = await check({ "main.tf": main }, plan);
  expect(report.draft(await inputOf({ "main.tf": `\n${main}` }, plan), `${ROOT}/main.tf`)).toBeUndefined();
});
