import { describe, expect, test } from "vitest";
import { parseAddress } from "../../server/src/base/address";
import { plannedAttributes } from "../../server/src/diff/plan-index";
import { originOf } from "../../server/src/diff/planned-origin";
import { Config } from "../../server/src/modules/config";
import { fromPlain, valueAt } from "../../server/src/value/value";
import { check, hcl, inputOf, memoryFiles, ROOT } from "../support/engine";
import { originsIn } from "../support/opened";
import { planJson, update } from "../support/plan";

const LOCALS = hcl(`
  locals {
    days = 14
    name = "shop"
    rule = { port = 22 }
  }`);
const taking = (expression) => ({ "main.tf": `resource "a_b" "c" {\n  x = ${expression}\n}\n`, "locals.tf": LOCALS });

describe("the origin of a changed attribute", () => {
  test.each([
    ["14", 14, "main.tf:2"],
    ["local.days", 14, "locals.tf:2"],
    ["local.days", "14", "locals.tf:2"],
    ["tostring(local.days)", "14", "locals.tf:2"],
    ["local.days * 24", 336, "locals.tf:2"],
    ['"eu-${local.name}-1"', "eu-shop-1", "locals.tf:3"],
    ["jsonencode(local.rule)", '{"port":22}', "locals.tf:4"],
    ['["b", "a"]', ["a", "b"], "main.tf:2"],
    ['"${local.name}-${local.days}"', "shop-14", undefined],
    ["upper(local.name)", "SHOP", "locals.tf:3"],
    ['"${local.name}-${path.root}"', "shop-.", "locals.tf:3"],
    ['"in-${basename(path.root)}"', "in-.", "main.tf:2"],
    ["local.days > 7 && false", false, "main.tf:2"],
    ["local.days > 7 && true", true, undefined],
    ['"{ \\"a\\": 1 }"', '{"a":1}', "main.tf:2"],
    ["local.days > 7", true, undefined],
    ["local.days", 15, undefined],
    ["a_b.other.id", "i-1", undefined],
  ])("of %s, planned as %j", async (expression, planned, origin) => {
    expect(originsIn(await check(taking(expression), [update("a_b.c", { x: ["old", planned] })]))).toEqual([origin]);
  });

  test.each([
    ["size", "other.tf:2"],
    ["id", undefined],
  ])("of a copy of another resource's %s", async (attribute, origin) => {
    const files = { ...taking(`a_b.other.${attribute}`), "other.tf": 'resource "a_b" "other" {\n  size = 14\n}\n' };
    const other = { address: "a_b.other", planned: { size: 14, id: 14 } };
    expect(originsIn(await check(files, [update("a_b.c", { x: [7, 14] }), other]))).toEqual([origin]);
  });

  test("is in the block that changes, in a set of blocks", async () => {
    const code =
      'resource "a_b" "c" {\n  rule {\n    name = "web"\n    port = 80\n  }\n  rule {\n    name = "ssh"\n    port = 22\n  }\n}\n';
    const rules = (port) => [
      { name: "ssh", port },
      { name: "web", port: 80 },
    ];
    expect(originsIn(await check(code, [update("a_b.c", { rule: [rules(23), rules(22)] })]))).toEqual(["main.tf:8"]);
  });

  test("of a set's item is found by its value", () => {
    const block = new Config(ROOT, memoryFiles(taking('["b", "a"]'))).find(parseAddress("a_b.c"));
    expect(originOf(block, ["x", 0], fromPlain("a")).range.start.character).toBe(12);
  });
});

describe("a data source's values", () => {
  const source = (address, values, marks) => ({ address, mode: "data", values, sensitive_values: marks });
  const planWith = (changes, resources, child = []) =>
    planJson(changes, {
      prior_state: { values: { root_module: { resources, child_modules: [{ resources: child }] } } },
    });
  const attributeOf = async (plan, address, name) => {
    const values = plannedAttributes((await inputOf({}, plan)).plan)(parseAddress(address));
    return values && valueAt(values, [name]);
  };

  test("select the literal", async () => {
    const files = taking("{ us = 7, eu = local.days }[data.a_region.here.name]");
    files["data.tf"] = 'data "a_region" "here" {}\n';
    const plan = planWith([update("a_b.c", { x: [14, 30, 14] })], [source("data.a_region.here", { name: "eu" }, {})]);
    expect((await check(files, plan)).fix("accept-remote").files["locals.tf"]).toContain("days = 30");
  });

  test("keep their marks, in a module too", async () => {
    const address = 'module.m["a"].data.a_b.c[0]';
    const plan = planWith([], [], [source(address, { id: "1", word: "sesame" }, { word: true })]);
    expect(await attributeOf(plan, address, "id")).toEqual(fromPlain("1"));
    expect((await attributeOf(plan, address, "word")).kind).toBe("secret");
  });

  test("are unknown where the plan has no marks, or reads them again at the apply", async () => {
    const old = source("data.a_b.c", { id: "1" }, undefined);
    expect(await attributeOf(planWith([], [old]), old.address, "id")).toBeUndefined();
    const read = { address: old.address, actions: ["read"], planned: {}, unknown: [["id"]] };
    expect((await attributeOf(planWith([read], [{ ...old, sensitive_values: {} }]), old.address, "id")).kind).toBe(
      "unknown",
    );
  });

  test("are left out for a huge one, and kept for those after it", async () => {
    const plan = planWith(
      [],
      [source("data.a_b.huge", { id: "- ".repeat(2_200_000) }, {}), source("data.a_b.c", { id: "1" }, {})],
    );
    const attributesOf = plannedAttributes((await inputOf({}, plan)).plan);
    expect(["huge", "c"].map((name) => attributesOf(parseAddress(`data.a_b.${name}`))?.kind)).toEqual([
      undefined,
      "object",
    ]);
  });
});
