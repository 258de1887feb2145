import { expect, test } from "vitest";
import { indexOfPlan } from "../../server/src/diff/plan-index";
import { inputOf } from "../support/engine";

test("finds instances by their block and by each call above it, whatever their keys spell", async () => {
  const odd = String.raw`module.a["x].module.b\"["].acme_log.l[0]`;
  const nested = "module.a[1].module.b.acme_log.l";
  const { plan } = await inputOf({}, [
    { address: odd, remote: {}, planned: {}, actions: ["no-op"] },
    { address: nested, remote: {} },
    { address: "module.a[2].acme_log.l", planned: {} },
  ]);
  const index = indexOfPlan(plan);
  expect(index.unchangedIn("module.a")).toEqual([odd]);
  expect(index.existingIn("module.a")).toEqual([odd, nested]);
  expect(index.existingIn("module.a.acme_log.l")).toEqual([odd]);
  expect(index.existingIn("module.a.module.b")).toEqual([nested]);
  expect(index.existingIn("module.b")).toEqual([]);
});
