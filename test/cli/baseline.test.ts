import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { driftPlan, folderWith, HARDCODED, SIZE_DRIFT } from "./support";

const POOLS = ["web", "api"].map((name) => SIZE_DRIFT["main.tf"].replace("web", name)).join("\n");
const drift = (...names) =>
  driftPlan(names.map((name) => ({ address: `a_pool.${name}`, remote: { size: 5 }, planned: { size: 2 } })));

function setUp(files) {
  const folder = folderWith(files);
  const accept = (args) => {
    expect(folder.run(`check ${args} --write-baseline known.json`).status).toBe(0);
    return JSON.parse(folder.read("known.json")).findings.map(({ root, at }) => `${root} ${at}`);
  };
  const outputMask = (args) => folder.run(`check ${args} --baseline known.json --fail-on warning`).status;
  return { ...folder, accept, outputMask };
}

test("each root's entries are replaced only when it is checked, or gone", () => {
  const { accept, write, path } = setUp({ "a/main.tf": HARDCODED, "b/main.tf": HARDCODED, "c/main.tf": HARDCODED });
  accept("a");
  expect(accept("b")).toEqual(["a a_database.main", "b a_database.main"]);
  write({ "a/main.tf": HARDCODED.replace("main", "other") });
  expect(accept("a")).toEqual(["a a_database.other", "b a_database.main"]);
  rmSync(path("b"), { recursive: true });
  expect(accept(".")).toEqual(["a a_database.other", "c a_database.main"]);
});

test("two environments of one root keep their own entries", () => {
  const { accept, outputMask, write } = setUp({
    "main.tf": POOLS,
    "dev.json": drift("web"),
    "prod.json": drift("api"),
  });
  accept("--plan dev.json");
  expect(accept("--plan prod.json")).toEqual([". a_pool.api", ". a_pool.web"]);
  expect([outputMask("--plan dev.json"), outputMask("--plan prod.json")]).toEqual([0, 0]);
  write({ "dev.json": drift() });
  expect(accept("--plan dev.json")).toEqual([". a_pool.api"]);
  write({ "renamed.json": drift("api") });
  expect(outputMask("--plan renamed.json")).toBe(0);
});

test("a secret that two environments show is accepted once", () => {
  const { accept } = setUp({ "main.tf": HARDCODED, "dev.json": drift(), "prod.json": drift() });
  accept("--plan dev.json");
  expect(accept("--plan prod.json")).toEqual([". a_database.main"]);
});

test("a run with no plan replaces only what it could find", () => {
  const { accept, write, path } = setUp({ "main.tf": POOLS + HARDCODED, "plan.json": drift("web") });
  expect(accept("")).toEqual([". a_database.main", ". a_pool.web"]);
  rmSync(path("plan.json"));
  write({ "main.tf": POOLS });
  expect(accept("")).toEqual([". a_pool.web"]);
});

test("entries that name no plan are read, and replaced by a run with a plan", () => {
  const findings = [{ rule: "drift/external-change", root: ".", at: "a_pool.web", path: "size" }];
  const { accept, outputMask, write } = setUp({
    "main.tf": POOLS,
    "known.json": JSON.stringify({ version: 1, findings }),
  });
  expect(accept("")).toEqual([". a_pool.web"]);
  write({ "plan.json": drift("web") });
  expect(outputMask("")).toBe(0);
  write({ "plan.json": drift("api") });
  expect(accept("")).toEqual([". a_pool.api"]);
});
