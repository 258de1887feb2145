import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { formatHistory, parseHistory } from "../../server/src/history/plans/history-file";
import { bounded } from "../../server/src/history/plans/bounds";
import { PlanMemory } from "../../server/src/workspace/plan-memory";
import { Workspace } from "../../server/src/workspace/workspace";
import { planJson, type TestChange, update } from "../support/plan";
import { MemoryHost } from "../workspace/memory-host";

vi.mock("node:crypto", { spy: true });

const CODE = 'resource "a_log" "main" {\n  days  = 30\n  owner = "search"\n  rule  = { low = 1, high = 9 }\n}\n';
const UUID = "6f1c2a3b-4d5e-4f60-8a7b-9c0d1e2f3a4b";
const DAYS = { days: [14, 30] };
const BOTH = { ...DAYS, owner: ["platform", "search"] };
const APPLIED = { ...DAYS, owner: ["search", "search"] };

const timeOf = (day: number) => Date.UTC(2026, 2, day);
const log = (attributes, id = "main", extra: Partial<TestChange> = {}) =>
  update("a_log.main", { id: [id, id], ...attributes }, extra);
const planOf = (day: number | undefined, changes: TestChange[], extra = {}) =>
  planJson(changes, { timestamp: day && new Date(timeOf(day)).toISOString(), ...extra });
const plan = (day: number | undefined, attributes, extra = {}, id?: string) =>
  planOf(day, [log(attributes, id)], extra);
const variables = (values) => ({
  variables: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
});

/** One history, which each check reads and writes as a new process would. */
class Checker {
  text = formatHistory({ key: "k".repeat(43), plans: [] });

  async open(planText: string, { code = CODE, root = "/w", workspace = undefined } = {}) {
    const host = new MemoryHost({ [`${root}/main.tf`]: code, [`${root}/plan`]: planText });
    const store = { read: () => this.text, update: async (_, change) => void (this.text = change(this.text)) };
    const memory = new PlanMemory(host, store, { fileFor: () => "/history.json", workspaceOf: () => workspace });
    const engine = new Workspace(host, { folders: [root], memory });
    await engine.load();
    const [analysis] = engine.analyseAll();
    expect(await memory.save([analysis.recollection])).toEqual([]);
    return { engine, analysis };
  }

  async check(planText: string, options = {}) {
    const { changes, earlierPlans } = (await this.open(planText, options)).analysis.reporting.context;
    return (...path) => earlierPlans.sightingsOf(changes.all[0].diffAt(path));
  }

  /** What the last of these plans is told of `days`. */
  async days(...plans: string[]) {
    let at;
    for (const one of plans) at = await this.check(one);
    return at("days");
  }
}

const days = (...plans: string[]) => new Checker().days(...plans);
const survives = async (...plans: string[]) => (await days(...plans)).survivedApply;

describe("seen", () => {
  test("counts the plans with this very diff, since the first of them", async () => {
    const other = plan(4, { days: [7, 30] });
    expect(await days(plan(3, DAYS), other, plan(5, BOTH))).toEqual({
      count: 2,
      since: timeOf(3),
      survivedApply: false,
    });
  });

  test.each([3, undefined])("counts a plan once, however it is laid out (day %s)", async (day) => {
    const copy = JSON.stringify(JSON.parse(plan(day, BOTH)), null, 2);
    expect((await days(plan(day, BOTH), copy, plan(day, BOTH))).count).toBe(1);
  });

  test("tells plans with no time apart by their diffs", async () => {
    expect((await days(plan(undefined, BOTH), plan(undefined, DAYS))).count).toBe(2);
  });

  test.each([
    ["plan.json", "plan.txt"],
    ["plan.txt", "plan.json"],
  ])("counts %s and %s of a recorded plan once", async (...names) => {
    const read = (name) =>
      readFileSync(join(import.meta.dirname, "../cases/aws/policy-description-added", name), "utf8");
    const checker = new Checker();
    for (const name of names) await checker.open(read(name), { code: read("main.tf") });
    expect(parseHistory("", checker.text).plans.map(({ form }) => form)).toEqual(["json"]);
  });

  test("keeps root modules apart", async () => {
    const checker = new Checker();
    await checker.check(plan(1, BOTH), { root: "/network" });
    expect((await checker.check(plan(2, APPLIED)))("days")).toMatchObject({ count: 1, survivedApply: false });
  });

  test("says of a whole only what holds for each changed part", async () => {
    const checker = new Checker();
    await checker.check(
      plan(1, {
        ...BOTH,
        rule: [
          { low: 0, high: 9 },
          { low: 1, high: 9 },
        ],
      }),
    );
    const at = await checker.check(
      plan(2, {
        ...APPLIED,
        rule: [
          { low: 0, high: 5 },
          { low: 1, high: 9 },
        ],
      }),
    );
    expect(at("rule", "low")).toMatchObject({ count: 2, survivedApply: true });
    expect(at("rule", "high")).toMatchObject({ count: 1, survivedApply: false });
    expect(at("rule")).toMatchObject({ count: 1, survivedApply: false });
  });
});

describe("a survived apply", () => {
  const otherOwner = { ...DAYS, owner: ["billing", "billing"] };
  const untouched = log({ days: [30, 30] }, "main", { actions: ["no-op"] });

  test("is proved by another change that went through", async () => {
    expect(await days(plan(1, BOTH), plan(2, APPLIED))).toEqual({ count: 2, since: timeOf(1), survivedApply: true });
  });

  test("is proved within one second too, and not for the plan before it", async () => {
    expect(await survives(plan(1, BOTH), plan(1, APPLIED))).toBe(true);
    expect(await survives(plan(1, BOTH), plan(1, APPLIED), plan(1, BOTH))).toBe(false);
  });

  test("holds when the other value has moved on", async () => {
    expect(await survives(plan(1, BOTH), plan(2, APPLIED), plan(3, otherOwner))).toBe(true);
  });

  test("holds when the applied plan is forgotten", async () => {
    const later = Array.from({ length: 105 }, (_, day) => plan(day + 3, otherOwner));
    expect(await days(plan(1, BOTH), plan(2, APPLIED), ...later)).toMatchObject({ count: 101, survivedApply: true });
  });

  test("holds past a targeted plan that leaves the resource out", async () => {
    expect(await survives(plan(1, BOTH), planOf(2, [], { complete: false }), plan(3, APPLIED))).toBe(true);
  });

  test.each(
    Object.entries({
      "the other edit was reverted": [plan(1, BOTH), plan(2, { ...DAYS, owner: ["platform", "platform"] })],
      "someone made the other change outside": [
        plan(1, BOTH),
        plan(2, { ...DAYS, owner: ["platform", "search", "search"] }),
      ],
      "a refresh stored that outside change": [
        plan(1, BOTH),
        plan(2, { ...DAYS, owner: ["platform", "search", "search"] }),
        plan(3, APPLIED),
      ],
      "someone undid their own outside change": [
        plan(1, { ...DAYS, owner: ["search", "platform", "search"] }),
        plan(2, APPLIED),
      ],
      "the state only turned null into a zero": [
        plan(1, { ...DAYS, owner: [null, ""] }),
        plan(2, { ...DAYS, owner: ["", ""] }),
      ],
      "the code doesn't set the other value": [plan(1, { ...DAYS, tier: [1, 2] }), plan(2, { ...DAYS, tier: [2, 2] })],
      "the diff is another one": [plan(1, { ...BOTH, days: [14, 20] }), plan(2, APPLIED)],
      "the diff was gone in between": [plan(1, BOTH), planOf(2, []), plan(3, APPLIED)],
      "a targeted plan found it gone": [plan(1, BOTH), planOf(2, [untouched], { complete: false }), plan(3, APPLIED)],
      "a late plan shows that it was gone": [plan(1, BOTH), plan(3, APPLIED), planOf(2, []), plan(4, otherOwner)],
      "the older plan is checked last": [plan(2, BOTH), plan(1, APPLIED)],
      "the plans have no time to order them": [plan(undefined, BOTH), plan(undefined, APPLIED)],
      "it is the applied plan again": [plan(1, BOTH), plan(2, APPLIED), plan(1, BOTH)],
      "the object is another": [plan(1, BOTH, {}, "staging"), plan(2, APPLIED, {}, "prod")],
      "only variables tell the objects apart": [
        plan(1, BOTH, variables({ stage: "staging" })),
        plan(2, APPLIED, variables({ stage: "prod" })),
      ],
      "only their neighbours tell them apart": [
        planOf(1, [log(BOTH), update("a_net.main", { id: ["vpc-0a1b2c3d", "vpc-0a1b2c3d"] }, { actions: ["no-op"] })]),
        planOf(2, [
          log(APPLIED),
          update("a_net.main", { id: ["vpc-9f8e7d6c", "vpc-9f8e7d6c"] }, { actions: ["no-op"] }),
        ]),
      ],
      "the planned value is unknown": [
        planOf(1, [log(BOTH, "main", { unknown: [["days"]] })]),
        planOf(2, [log(APPLIED, "main", { unknown: [["days"]] })]),
      ],
      "the other change is to another resource": [
        planOf(1, [log(DAYS), update("a_log.other", { size: [1, 2] })]),
        planOf(2, [log(DAYS), update("a_log.other", { size: [2, 3] })]),
      ],
    }),
  )("is not proved when %s", async (_, plans) => {
    expect(await survives(...plans)).toBe(false);
  });

  test.each(["prod", undefined])("is not proved by the workspace staging for %s", async (workspace) => {
    const checker = new Checker();
    await checker.check(plan(1, BOTH), { workspace: "staging" });
    expect((await checker.check(plan(2, APPLIED), { workspace }))("days").survivedApply).toBe(false);
  });

  test("is proved for a unique object, whatever the variables and the other environments do", async () => {
    const elsewhere = plan(2, { owner: ["a", "search"] }, variables({ image: "v1" }), UUID.replace("6f", "70"));
    const [first, last] = [
      plan(1, BOTH, variables({ image: "v1" }), UUID),
      plan(3, APPLIED, variables({ image: "v2" }), UUID),
    ];
    expect(await days(first, elsewhere, last)).toMatchObject({ count: 2, survivedApply: true });
  });
});

describe("no byte depends on a secret", () => {
  const marked = (secret) => update("a_key.main", { value: ["old", secret] }, { sensitive: [["value"]] });
  const PLANTED = {
    "that is marked": (secret) => planOf(1, [log(DAYS), marked(secret)]),
    "in a protected place": (secret) => plan(1, { ...DAYS, password: ["old", secret.slice(-3)] }),
    "in an instance's key": (secret) =>
      planOf(1, [log(DAYS), marked(secret), update(`a_user.all["${secret}"]`, { size: [1, 2] })]),
    "in an id": (secret) =>
      planOf(1, [log(DAYS), marked(secret), update("a_user.one", { id: [secret, secret], size: [1, 2] })]),
    "in a map's key": (secret) => planOf(1, [log({ ...DAYS, rule: [{}, { [secret]: 1 }] }), marked(secret)]),
    "in a variable that is named as one": (secret) => plan(1, DAYS, variables({ api_token: secret })),
    "in a short variable that flows into one": (secret) => plan(1, DAYS, variables({ word: secret.slice(-3) })),
    "whose checksum is the id": (secret) => {
      const id = Buffer.from(secret.padEnd(20)).toString("hex");
      return planOf(1, [log({ ...DAYS, content: [secret, secret] }, id, { sensitive: [["content"]] })]);
    },
  };
  const code = `${CODE}variable "word" {}\nresource "a_database" "main" {\n  password = var.word\n}\n`;

  test.each(Object.entries(PLANTED))("%s", async (_, planWith) => {
    const [one, other] = [new Checker(), new Checker()];
    await one.check(planWith("kodarimu-vesatopi"), { code });
    await other.check(planWith("zulefabo-nikurage"), { code });
    expect(one.text).toContain('"asked"');
    expect(one.text).toBe(other.text);
  });

  test("and so a secret's diff has no count", async () => {
    expect((await new Checker().check(planOf(1, [marked("kodarimu-vesatopi")])))("value")).toBeUndefined();
  });
});

test("a history keeps its newest 4 MB", () => {
  const plans = Array.from({ length: 50 }, (_, time) => ({ root: `${time}`, time, outline: "x".repeat(100_000) }));
  expect(bounded(plans)).toEqual(plans.slice(-41));
});

test("typing hashes nothing", async () => {
  const checker = new Checker();
  await checker.check(plan(1, BOTH));
  const { engine, analysis } = await checker.open(plan(2, APPLIED));
  expect(createHmac).toHaveBeenCalled();
  vi.mocked(createHmac).mockClear();
  engine.setBuffer("/w/main.tf", CODE.replace("high = 9", "high = 99"));
  const [{ attributes }] = engine.analyse(analysis.root).report.plan.changes;
  expect(attributes).toMatchObject([{ cause: "drift/overridden", confidence: "certain", seen: { count: 2 } }]);
  expect(createHmac).not.toHaveBeenCalled();
});
