// The recorded cases whose provider has a stand-in: their labelled fixes must end the diff, from the recorded state.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { PROGRAMS, Project } from "./project.mjs";

const CASES = join(import.meta.dirname, "../cases");

const cases = readdirSync(CASES, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith("expected.json") && existsSync(join(CASES, dirname(path), "state.json")))
  .map((path) => ({ name: dirname(path), ...JSON.parse(readFileSync(join(CASES, path), "utf8")) }))
  .map((one) => ({ ...one, labels: one.findings.filter(({ converges, fix }) => converges !== undefined && fix) }))
  .filter(({ provider, labels }) => provider?.includes("stand-in") && labels.length > 0);

describe.each(PROGRAMS)("%s", (program) => {
  test.each(cases)("$name", ({ name, labels, env }) => {
    const project = new Project(program, join(CASES, name));
    onTestFinished(() => project.remove());
    Object.assign(project.env, env);
    for (const recording of ["fixed", ".terraform.lock.hcl"])
      rmSync(join(project.folder, recording), { recursive: true, force: true });
    renameSync(join(project.folder, "state.json"), join(project.folder, "terraform.tfstate"));
    const wasFormatted = project.isFormatted();

    for (const { rule, address, fix } of labels) {
      const flags = [...[rule].flat().map((id) => `--rule=${id}`), ...[address].flat().map((at) => `--address=${at}`)];
      expect(
        project.driftlens("fix", "--plan=plan.json", "--schema=schema.json", `--kind=${fix}`, ...flags).status,
      ).toBe(0);
    }

    project.init();
    const recorded = JSON.parse(project.read("plan.json")).resource_changes;
    const converging = labels.filter(({ converges }) => converges).flatMap(({ address }) => address);
    const allowed = recorded.filter(
      ({ address, change }) => change.actions[0] !== "no-op" && !converging.includes(address),
    );
    const changing = Object.keys(project.plan("-refresh=false").changes);
    expect(allowed.map(({ address }) => address)).toEqual(expect.arrayContaining(changing));
    expect(changing).toEqual(
      expect.arrayContaining(labels.filter(({ converges }) => !converges).flatMap(({ address }) => address)),
    );
    expect(project.isFormatted() || !wasFormatted).toBe(true);
  });
});
