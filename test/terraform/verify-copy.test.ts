// `--verify` plans what `fix` would write, with the same Terraform.
import { chmodSync, linkSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { KEY, OTHER_KEY } from "../detect/samples";
import { Project, PROGRAMS } from "./project.mjs";
import { applied, edit } from "./support";

const data = (name, value) => `resource "terraform_data" "${name}" {\n  triggers_replace = ${value}\n}\n`;
const database = (size) => `resource "nimbus_database" "a" {\n  name = "a"\n  size = ${size}\n}\n`;
const output = (value) => `output "o" {\n  value = ${value}\n}\n`;

function projectWith(files, program = "terraform") {
  const project = new Project(program, files);
  onTestFinished(() => project.remove());
  return project;
}

function verify(project, kind, program = project.program) {
  const run = project.driftlens("fix", "--plan", project.plan().file, "--kind", kind, "--verify", "--program", program);
  return run.stdout + run.stderr;
}

describe("extract-variable", () => {
  const DEFAULT = `variable "deploy_token" {\n  sensitive = true\n  default   = "${KEY}"\n}\n\n${data("a", "sha256(var.deploy_token)")}`;
  const local = (code) => `locals {\n  ${code}\n}\n\n${data("a", `sha256(local.${/^\w+/.exec(code)[0]})`)}`;
  const extract = (files, env = {}, program = "terraform") => {
    const project = projectWith(files, program);
    Object.assign(project.env, env);
    project.apply();
    return { project, said: verify(project, "extract-variable") };
  };

  test.each(PROGRAMS)("holds for a default, with %s", (program) => {
    const { project, said } = extract({ "main.tf": DEFAULT }, {}, program);
    expect(said).toMatch(/^Held/);
    expect(project.read("main.tf")).not.toContain(KEY);
  });

  test.each([
    ["escapes", `password = "${KEY}\\\\\\"\\u00e9"`],
    ["a heredoc", `password = <<-EOT\n    ${KEY}\n  EOT`],
    ["an escape in a longer string", `script = "export DB_PASSWORD=${KEY}\\\\x"`],
    ["a part of a heredoc", `script = <<-EOT\n    export DB_PASSWORD=${KEY}\\x\n  EOT`],
  ])("holds for %s", (_, code) => {
    const { project, said } = extract({ "main.tf": local(code) });
    expect(said).toMatch(/^Held/);
    expect(project.read("main.tf")).not.toContain(KEY);
  });

  test.each([
    ["the environment", {}, { TF_VAR_deploy_token: OTHER_KEY }],
    ["a variable file", { "terraform.tfvars": `deploy_token = "${OTHER_KEY}"\n`, ".gitignore": "*.tfvars\n" }, {}],
  ])("leaves the value that %s gives", (_, files, env) => {
    expect(extract({ "main.tf": DEFAULT, ...files }, env).said).toMatch(/^Held/);
  });

  test("doesn't hold when the new variable is set to something else, even for an object still to be made", () => {
    const project = projectWith({ "main.tf": local(`db_password = "${KEY}"`) });
    project.env.TF_VAR_db_password = OTHER_KEY;
    project.init();
    expect(verify(project, "extract-variable")).toContain("it changes terraform_data.a too");
  });
});

describe("an output", () => {
  function drifted(value) {
    const project = applied("terraform", { "main.tf": database(2), "outputs.tf": output(value) });
    project.changeRemotely("nimbus_database", (object) => (object.size = 5));
    return verify(project, "accept-remote");
  }

  test("that starts to change is a side effect", () => {
    // It reads main.tf by a path that the evaluator can't work out, so only a real plan shows the tie.
    expect(drifted('md5(file(textdecodebase64("bWFpbi50Zg==", "ISO-8859-1")))')).toContain("it changes output.o too");
  });

  test("that differs from run to run is none", () => {
    expect(drifted("plantimestamp()")).toMatch(/^Held/);
  });

  test("that only reads the attribute is named in the title", () => {
    expect(drifted("nimbus_database.a.size")).toMatch(/^Held.*`output.o` will have it too/);
  });
});

test.each(["working folder", "-chdir"])("a version manager finds its file from the %s", (start) => {
  const folder = start === "-chdir" ? "${1#-chdir=}" : "$(pwd -P)";
  const project = projectWith({ "main.tf": data("old", '"orders-7"'), "../.config/pin": "pinned" });
  const [shim, log] = [join(project.home, "shim"), join(project.home, "log")];
  project.write({
    "../shim": `#!/bin/sh\nfolder=${folder}\ncat "\${folder%/*}/.config/pin" >>'${log}'\nexec terraform "$@"\n`,
  });
  chmodSync(shim, 0o755);
  project.apply();
  edit(project, "old", "new");
  expect(verify(project, "moved", shim)).toMatch(/^Held/);
  expect(readFileSync(log, "utf8")).toBe("pinned".repeat(4));
});

describe("links", () => {
  test.each(["relative", "absolute"])("a module behind a link that is %s shows the edit", (kind) => {
    const project = projectWith({
      "main.tf": 'module "m" {\n  source = "./m"\n}\n',
      "../shared/m/main.tf": data("old", 'file("${path.module}/../name")'),
      "../shared/name": "orders-7",
    });
    symlinkSync(kind === "absolute" ? join(project.home, "shared/m") : "../shared/m", join(project.folder, "m"));
    project.apply();
    edit(project, "old", "new", "m/main.tf");
    expect(verify(project, "moved")).toMatch(/^Held/);
    expect(project.plan().changes).toEqual({});
  });

  test.each([symlinkSync, linkSync])("a file shows the edit at its other path, and only in the copy (%#)", (link) => {
    const project = applied("terraform", { "main.tf": database(2) });
    link(join(project.folder, "main.tf"), join(project.folder, "twin"));
    project.write({ "copy.tf": data("copy", 'filesha256("twin")') });
    project.apply();
    project.changeRemotely("nimbus_database", (object) => (object.size = 5));
    expect(verify(project, "accept-remote")).toContain("would then destroy terraform_data.copy");
    expect(project.read("main.tf")).toBe(database(2));
  });
});
