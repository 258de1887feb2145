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
  fixes: findings.filter(({ address }) => address === "acme_log.a").map((finding) => finding.fixes()),
  findings: findings.map((finding) => [finding.rule, finding.place, plainText(finding.message)]),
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

test("a carried finding offers no fix, since that would edit the old text", async () => {
  const { report } = await check(files, plan);
  const { findings } = report.draft(await inputOf({ ...files, "main.tf": `\n${main}` }, plan), `${ROOT}/main.tf`);
  expect(findings.map((finding) => [finding.address, finding.isCarried, finding.fixes().length > 0])).toEqual([
    ["acme_log.a", false, true],
    ["acme_db.d", true, false],
    ["acme_log.b", true, false],
  ]);
});

test.each([
  ["that the whole analysis found", "Zq81-xTr0-mmel9", main],
  ["that has just been typed", "Vk27-pLw4-unno3", main.replace("Zq81-xTr0-mmel9", "Vk27-pLw4-unno3")],
])("a draft masks a secret %s", async (_, secret, text) => {
  const echoing = [update("acme_log.a", { days: [30, `of ${secret}`, 30] })];
  const { report } = await check(files, echoing);
  const draft = report.draft(await inputOf({ ...files, "main.tf": `\n${text}` }, echoing), `${ROOT}/main.tf`);
  const message = plainText(draft.findings.find(({ address }) => address === "acme_log.a").message);
  expect(message).toContain("of (sensitive");
  expect(message).not.toContain(secret);
});

test("a small root gets no draft", async () => {
  const { report } = await check({ "main.tf": main }, plan);
  expect(report.draft(await inputOf({ "main.tf": `\n${main}` }, plan), `${ROOT}/main.tf`)).toBeUndefined();
});
