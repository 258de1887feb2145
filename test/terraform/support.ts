import { expect, onTestFinished } from "vitest";
import { NIMBUS, Project } from "./project.mjs";

/** A project whose code has been applied, and which goes when the test ends. */
export function applied(program, files) {
  const project = new Project(program, { "versions.tf": NIMBUS, ...files });
  onTestFinished(() => project.remove());
  project.apply();
  return project;
}

export function edit(project, before, after, file = "main.tf") {
  expect(project.read(file)).toContain(before);
  project.write({ [file]: project.read(file).replace(before, after) });
}

/** Plans, and applies the fixes of one kind. `--verify` must agree with what the test then sees for itself. */
export function fix(project, kind, ...flags) {
  const inputs = ["--plan", project.plan().file, "--schema", project.schema()];
  const run = project.driftlens("fix", ...inputs, "--kind", kind, "--verify", "--program", project.program, ...flags);
  expect(run.stdout + run.stderr).toMatch(/^Held: /m);
  expect(run.status).toBe(0);
  expect(project.isFormatted()).toBe(true);
}
