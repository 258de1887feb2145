import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PROGRAMS } from "./project.mjs";
import { applied } from "./support";

const database = (name, size = "2") =>
  `resource "nimbus_database" "${name}" {\n  name = "${name}"\n  size = ${size}\n}\n`;

function drifted(program, files) {
  const project = applied(program, files);
  project.changeRemotely("nimbus_database", (object) => (object.size = 5));
  const { file, binary } = project.plan();
  const verify = (...flags) =>
    project.driftlens("fix", "--plan", file, "--kind", "accept-remote", "--verify", "--program", program, ...flags);
  return { project, binary, verify };
}

describe.each(PROGRAMS)("%s", (program) => {
  test("only the fix that held is written, and nothing else changes", () => {
    const { project, verify } = drifted(program, { "main.tf": `${database("a")}\n${database("b")}` });
    project.changeRemotely("nimbus_database", (object) => object.name === "b" && (object.size = 9));
    const snapshot = () => [readdirSync(project.folder, { recursive: true }).sort(), project.read("terraform.tfstate")];
    const before = snapshot();
    const run = verify();
    expect(run.stdout).toMatch(/^Held: .*\nDid not hold: .*\n.*the diff is still in the plan/);
    expect(run.status).toBe(1);
    expect(project.read("main.tf")).toBe(`${database("a", "5")}\n${database("b")}`);
    expect(snapshot()).toEqual(before);
  });

  test("a binary plan is read through the program", () => {
    const { project, binary } = drifted(program, { "main.tf": database("a") });
    const run = project.driftlens("check", "--plan", binary, "--program", program, "--format", "json");
    expect(JSON.parse(run.stdout).findings).toMatchObject([{ rule: "drift/external-change", path: "size", line: 3 }]);

    rmSync(join(project.folder, ".terraform"), { recursive: true });
    const failed = project.driftlens("check", "--plan", binary, "--program", program);
    expect(failed).toMatchObject({ status: 2, stderr: expect.stringContaining(`Run \`${program} init\``) });
  });
});

test("the copy has modules and files from above the root, the variable file and the workspace", () => {
  const project = applied("terraform", { "main.tf": "" });
  project.write({
    "main.tf": 'variable "label" {}\n\nmodule "db" {\n  source = "../modules/db"\n  label  = var.label\n}\n',
    "env/prod.tfvars": 'label = "prod"\n',
    "../name.txt": "orders",
    "../modules/db/versions.tf": project.read("versions.tf"),
    "../modules/db/main.tf": `variable "label" {}\n\n${database("a").replace('name = "a"', 'name = "${var.label}${file("${path.module}/../../name.txt")}"')}`,
  });
  project.run("workspace", "new", "prod");
  project.init();
  expect(project.run("apply", "-auto-approve", "-var-file=env/prod.tfvars").status).toBe(0);
  project.changeRemotely("nimbus_database", (object) => (object.size = 5));
  const { file } = project.plan("-var-file=env/prod.tfvars");
  project.run("workspace", "select", "default");
  const verify = (...flags) =>
    project.driftlens("fix", "--plan", file, "--kind", "accept-remote", "--verify", ...flags);

  expect(verify()).toMatchObject({ status: 2, stderr: expect.stringContaining("A required variable has no value") });
  expect(verify("--var-file", "env/prod.tfvars").stdout).toContain("Did not hold");
  expect(verify("--var-file", "env/prod.tfvars", "--workspace", "prod").stdout).toMatch(/^Held/);
  expect(project.read("../modules/db/main.tf")).toContain("size = 5");
});

test("TF_CLI_ARGS can't switch the refresh off", () => {
  const { project, verify } = drifted("terraform", { "main.tf": database("a") });
  project.env.TF_CLI_ARGS_plan = "-refresh=false";
  expect(verify().stdout).toMatch(/^Held/);
});

test("a fix that changes another resource doesn't hold", () => {
  // It reads main.tf by a path that the evaluator can't work out, so only a real plan shows the tie.
  const follower =
    'resource "terraform_data" "copy" {\n  input = md5(file(textdecodebase64("bWFpbi50Zg==", "ISO-8859-1")))\n}\n';
  const { project, verify } = drifted("terraform", { "main.tf": database("a"), "copy.tf": follower });
  expect(verify().stdout).toContain("it changes terraform_data.copy too");
  expect(project.read("main.tf")).toBe(database("a"));
});
