import { expect, test } from "vitest";
import { Budget } from "../../server/src/config/budget";
import { Config } from "../../server/src/config/config";
import { evaluateTruth } from "../../server/src/config/evaluate";
import { argumentTerm, scopeOf } from "../../server/src/config/term";
import { memoryFiles, ROOT } from "../support/engine";

const CODE = "locals {\n  on = true\n  both = local.on && local.on\n  all = local.both && local.both\n}\n";

test("a remembered answer costs as much of a budget as a new one", () => {
  const asker = () => {
    const { root } = new Config(ROOT, memoryFiles({ "main.tf": CODE }));
    return (steps: number) => evaluateTruth(argumentTerm(root.module.local("all"), scopeOf(root)), new Budget(steps));
  };
  const budgets = [100, 6, 5, 1, 6];
  expect(budgets.map((steps) => asker()(steps))).toEqual([true, true, undefined, undefined, true]);
  expect(budgets.map(asker())).toEqual([true, true, undefined, undefined, true]);
});
