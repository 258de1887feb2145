import { expect, test } from "vitest";
import { plainText } from "../../server/src/base/text";
import { analyse } from "../../server/src/engine/analyse";
import { draftOf } from "../../server/src/engine/draft";
import { check, inputOf, ROOT } from "../support/engine";
import { update } from "../support/plan";

const filler = Array.from({ length: 500 }, (_, index) => `resource "acme_pad" "n${index}" {}\n`).join("");
const main =
  'resource "acme_log" "a" {\n  days = 30\n}\n\nresource "acme_db" "d" {\n  password = "Zq81-xTr0-mmel9"\n}\n';
const files = { "main.tf": main, "other.tf": `resource "acme_log" "b" {\n  days = 30\n}\n${filler}` };
const plan = ["a", "b"].map((name) => update(`acme_log.${name}`, { days: [30, 90, 30] }));

const summaryOf = ({ report: { findings, plan }, details }) => ({
  fixes: findings.filter(({ address }) => address === "acme_log.a").map((finding) => details.fixesOf(finding)),
  findings: findings.map((finding) => [finding.rule, finding.place, plainText(finding.message)]),
  fixed: plan.changes.map(({ attributes }) => attributes.map(({ isFixedInCode }) => isFixedInCode)),
});

test.each([
  ["lines are added above", `# one\n# two\n${main}`],
  ["the fix is typed", main.replace("30", "90")],
  ["a new fault is typed", main.replace("days = 30", "days = 30\n  name = uuid()")],
])("a draft says what a whole analysis does when %s", async (_, text) => {
  const { outcome } = await check(files, plan);
  const next = await inputOf({ ...files, "main.tf": text }, plan);
  const summary = summaryOf(draftOf(outcome, next, `${ROOT}/main.tf`));
  expect(summary).toEqual(summaryOf(analyse(next)));
  expect(summary).not.toEqual(summaryOf(outcome));
});

test("a carried finding offers no fix, since that would edit the old text", async () => {
  const { outcome } = await check(files, plan);
  const { report, details } = draftOf(
    outcome,
    await inputOf({ ...files, "main.tf": `\n${main}` }, plan),
    `${ROOT}/main.tf`,
  );
  expect(
    report.findings.map((finding) => [finding.address, finding.isCarried, details.fixesOf(finding).offered.length > 0]),
  ).toEqual([
    ["acme_log.a", false, true],
    ["acme_db.d", true, false],
    ["acme_log.b", true, false],
  ]);
});

const draftAfter = async (text, changes = plan) =>
  draftOf(
    (await check(files, changes)).outcome,
    await inputOf({ ...files, "main.tf": text }, changes),
    `${ROOT}/main.tf`,
  );

test("a draft masks a secret that the whole analysis found", async () => {
  const { report } = await draftAfter(`\n${main}`, [update("acme_log.a", { days: [30, "of Zq81-xTr0-mmel9", 30] })]);
  expect(plainText(report.findings.find(({ address }) => address === "acme_log.a").message)).toContain("of (sensitive");
});

test.each([
  ["a password", main.replace("Zq81-xTr0-mmel9", "Vk27-pLw4-unno3")],
  ["a local, which another file may use as a password", `${main}locals {\n  note = "plain"\n}\n`],
  ["a mark", `${main}variable "note" {\n  sensitive = true\n}\n`],
])("there is no draft once %s is typed", async (_, text) => {
  expect(await draftAfter(text)).toBeUndefined();
});

test("a small root gets no draft", async () => {
  const { outcome } = await check({ "main.tf": main }, plan);
  expect(draftOf(outcome, await inputOf({ "main.tf": `\n${main}` }, plan), `${ROOT}/main.tf`)).toBeUndefined();
});
