import { expect, test } from "vitest";
import { unlessCancelled } from "../../server/src/base/cancellation";
import { Workspace } from "../../server/src/workspace/workspace";
import { MemoryHost } from "./memory-host";
import { call, code, LEAKY_CODE, PASSWORD, planJson, planText } from "./samples";

const FILES = {
  "/w/main.tf": code("web", "db") + call("m", "./m"),
  "/w/m/main.tf": LEAKY_CODE,
  "/w/plan.json": planJson(["acme_pool.web", "acme_pool.db"]),
  "/w/ci.log": `${planText("web")}\nexport DB_PASSWORD=${PASSWORD}\n`,
};

async function open() {
  const workspace = new Workspace(new MemoryHost(FILES), { folders: ["/w"] });
  await workspace.load();
  const root = workspace.roots().get("/w")!;
  const analyse = () => workspace.analyse(root);
  const cancelAt = (check: number) => unlessCancelled(() => check-- === 0, analyse);
  return { workspace, root, analyse, cancelAt };
}

test("wherever an analysis is cancelled, no rule takes that for a failure, and the next is as a fresh one", async () => {
  const fresh = await open();
  let checks = 0;
  const { report } = unlessCancelled(() => ++checks < 0, fresh.analyse)!;
  expect(new Set(report.findings.map(({ rule }) => rule))).toEqual(
    new Set(["drift/external-change", "secret/hardcoded", "secret/in-log"]),
  );
  expect(checks).toBeGreaterThan(50);
  for (let check = 0; check < checks; check++) {
    const { workspace, root, analyse, cancelAt } = await open();
    expect(cancelAt(check)).toBeUndefined();
    expect(workspace.isUpToDate(root)).toBe(false);
    expect(analyse().report).toEqual(report);
  }
});

test("a cancelled analysis keeps what it has finished", async () => {
  const checksAfter = async (done: number) => {
    const { workspace, analyse, cancelAt } = await open();
    workspace.setBuffer("/w/large.tf", code(...Array.from({ length: 500 }, (_, index) => `n${index}`)));
    cancelAt(done);
    let checks = 0;
    unlessCancelled(() => ++checks < 0, analyse);
    return checks;
  };
  expect(await checksAfter(1500)).toBeLessThan((await checksAfter(0)) - 900);
});
