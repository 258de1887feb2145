import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { timed } from "../bench/measure.mjs";
import { assertPlanted } from "../bench/planted.mjs";
import { checkArguments } from "../bench/rows/check.mjs";
import { writeWorkload } from "../bench/workloads/write.mjs";

test.each(["mixed", "renames", "reorder", "cascade", "instances", "monorepo"])(
  "check reports just the findings that are planted in the %s workload",
  (shape) => {
    const folder = mkdtempSync(join(tmpdir(), "driftlens-bench-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const planted = writeWorkload(folder, { shape, resources: 100, changed: 0.3 });
    rmSync(join(folder, "plan.txt"), { force: true });
    const { findings } = JSON.parse(timed(process.execPath, checkArguments(folder), { stdout: "pipe" }).output);

    assertPlanted(findings, planted);
    expect(() => assertPlanted(findings.slice(1), planted)).toThrow(/findings, and \d+ were planted/);
  },
);
