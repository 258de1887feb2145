import { expect, test } from "vitest";
import { check, hcl } from "../../support/engine";
import { planJson, update } from "../../support/plan";

const code = `
  resource "acme_token" "ci" {
    groups = [local.read, local.write]
  }
  locals {
    read  = "r"
    write = "w"
  }`;
const swapped = (name) =>
  update("acme_token.ci", {
    [name]: [
      ["r", "w"],
      ["w", "r"],
      ["r", "w"],
    ],
  });

test("moves the expressions into the API's order", async () => {
  const checked = await check(code, [swapped("groups")]);
  expect(checked.findings).toEqual(["drift/reordered likely acme_token.ci groups main.tf:2"]);
  const fixed = checked.fix("reorder");
  expect(fixed.files["main.tf"]).toContain("groups = [local.write, local.read]");
  expect(fixed.findings).toEqual([]);
  expect(fixed.report.plan.changes[0].attributes[0].isFixedInCode).toBe(true);
});

test("a repeated element is a real change", async () => {
  const checked = await check(code, [
    update("acme_token.ci", {
      groups: [
        ["r", "w"],
        ["w", "r", "r"],
        ["r", "w"],
      ],
    }),
  ]);
  expect(checked.causes).toEqual({ groups: "drift/external-change" });
});

test("where order has a meaning, another order from the refresh is an outside change", async () => {
  expect((await check(code.replace("groups", "command"), [swapped("command")])).causes).toEqual({
    command: "drift/external-change",
  });
});

test("where nothing says whether order matters, only a refresh that sorts makes it likely", async () => {
  const checkWith = (written, remote) => check("", [update("acme_token.ci", { things: [written, remote, written] })]);
  const sorted = await checkWith(["w", "r"], ["r", "w"]);
  expect(sorted.findings).toEqual(["drift/reordered likely acme_token.ci things plan.json:1"]);
  expect(sorted.messages[0]).toContain("unless someone reordered them");
  expect((await checkWith(["r", "w"], ["w", "r"])).causes).toEqual({ things: "drift/external-change" });
});

test("with no drift, a list whose order is free counts only if the API's is sorted", async () => {
  const causesOf = async (remote, planned) =>
    (await check("", [update("acme_token.ci", { groups: [remote, planned] })])).causes;
  expect(await causesOf(["r", "w"], ["w", "r"])).toEqual({ groups: "drift/reordered" });
  expect(await causesOf(["w", "r"], ["r", "w"])).toEqual({ groups: "intended" });
});

test("the author's own reordering of such a list is intended, until --after-apply says otherwise", async () => {
  const plan = [
    update("acme_token.ci", {
      things: [
        ["w", "r"],
        ["r", "w"],
      ],
    }),
  ];
  expect((await check(code.replace("groups", "things"), plan)).causes).toEqual({ things: "intended" });
  expect((await check(code.replace("groups", "things"), plan, { afterApply: true })).causes).toEqual({
    things: "drift/reordered",
  });
});

test("elements that can't be evaluated are known by the plan's references, so the fix is never applied twice", async () => {
  const expressions = {
    groups: { references: ["data.acme_group.r.id", "data.acme_group.r", "data.acme_group.w.id", "data.acme_group.w"] },
  };
  const configuration = { root_module: { resources: [{ address: "acme_token.ci", expressions }] } };
  const plan = JSON.stringify({ ...JSON.parse(planJson([swapped("groups")])), configuration });
  const checked = await check(
    'resource "acme_token" "ci" {\n  groups = [data.acme_group.r.id, data.acme_group.w.id]\n}',
    plan,
  );
  expect(checked.fix("reorder").findings).toEqual([]);
});

test("with no trace of the old order, an edited list gets no reorder fix", async () => {
  const opaque = 'resource "acme_token" "ci" {\n  groups = [provider::acme::id("R"), provider::acme::id("W")]\n}';
  const checked = await check(opaque, [swapped("groups")]);
  expect(checked.fix("reorder").fixKinds).toEqual(["ignore-changes"]);
});

test("a list that another resource uses too isn't reordered", async () => {
  const shared = hcl(`
    locals { groups = ["r", "w"] }
    resource "acme_token" "ci" { groups = local.groups }
    resource "acme_job" "run" { command = local.groups }`);
  expect((await check(shared, [swapped("groups")])).fixKinds).toEqual(["ignore-changes"]);
});

test("a policy whose principals come back in another order", async () => {
  const policy = (...accounts) => JSON.stringify({ Statement: [{ Effect: "Allow", Principal: { AWS: accounts } }] });
  const causeOf = async (planned) =>
    (await check("", [update("acme_role.r", { policy: [policy("b", "a"), planned] })])).causes.policy;
  expect(await causeOf(policy("a", "b"))).toBe("drift/reordered");
  expect(await causeOf(policy("a", "c"))).toBe("intended");
});
