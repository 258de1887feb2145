import { utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PROGRAMS } from "./project.mjs";
import { applied } from "./support";

const FILES = {
  "main.tf": `variable "zone" {}
variable "flag" { default = "unset" }
variable "rules" {
  type    = set(object({ port = number, note = optional(string) }))
  default = [{ port = 443, note = "b" }, { port = "080" }]
}
locals {
  tier  = "gold"
  teams = yamldecode(file("\${path.module}/teams.yaml"))
}
resource "terraform_data" "tier" { input = local.tier }
resource "terraform_data" "zone" { input = var.zone }
resource "terraform_data" "team" {
  for_each = local.teams
  input    = each.value
}
resource "terraform_data" "script" { triggers_replace = templatefile("run.tpl", { port = 80 }) }
resource "terraform_data" "mixed" {
  input = {
    all    = [var.flag, var.rules, toset([10, 9]), toset(["b", "A", "é"]), 1 / 3, 1e30, null, {}, sensitive(local.tier)]
    output = module.pool.sizes
    later  = [terraform_data.zone.id, path.module, terraform.workspace, jsonencode(var.rules)]
  }
  lifecycle { ignore_changes = [triggers_replace] }
}
module "pool" {
  source = "./pool"
  size   = 2
}
`,
  "pool/main.tf": `variable "size" { type = string }
resource "terraform_data" "sized" { input = var.size }
resource "terraform_data" "other" { input = path.module }
output "sizes" { value = tolist(toset([1, "0"])) }
`,
  "teams.yaml": "web: { seats: 3 }\ndb: { seats: 1 }\n",
  "run.tpl": "#!/bin/sh\nserve --port ${port}\n",
  "terraform.tfvars": 'zone = "east"\n',
};

describe.each(PROGRAMS)("with %s", (program) => {
  function planned(...flags) {
    const project = applied(program, FILES);
    expect(project.run("plan", "-out=.tfplan", "-var=flag=set", ...flags).status).toBe(0);
    project.write({ "plan.json": project.run("show", "-json", ".tfplan").stdout });
    const age = (name, days) => {
      const time = new Date(Date.now() - days * 24 * 3_600_000);
      utimesSync(join(project.folder, name), time, time);
    };
    const affected = () => /Affected: (.*)\.$/m.exec(check().stderr)?.[1];
    const check = () => project.driftlens("check", "--plan=plan.json", "--fail-on=never");
    return { project, age, check, affected };
  }

  test("a comment, a rename and a fresh checkout make nothing stale", () => {
    const { project, age, check } = planned();
    project.write({
      "main.tf": `# Ours.\n${FILES["main.tf"].replaceAll("local.tier", "local.rank").replace("tier  =", "rank =")}`,
      "teams.yaml": `# Theirs.\n${FILES["teams.yaml"]}`,
    });
    age("plan.json", 7);
    expect(check()).toMatchObject({ status: 0, stderr: "" });
  });

  test("an edit makes the plan stale for what it reaches, though its file is older", () => {
    const { project, age, affected } = planned();
    for (const [name, from, to, expected, days = 7] of [
      ["main.tf", '"gold"', '"iron"', "`terraform_data.mixed` and `terraform_data.tier`"],
      ["main.tf", "size   = 2", "size   = 3", "`module.pool.terraform_data.sized`"],
      ["teams.yaml", "3", "4", '`terraform_data.team["web"]`'],
      ["teams.yaml", "db:", "ops:", '`terraform_data.team["db"]` and `terraform_data.team["ops"]`'],
      ["run.tpl", "serve", "exec serve", "`terraform_data.script`"],
      // Only its time tells this one from a flag.
      ["terraform.tfvars", "east", "west", "`terraform_data.zone`", -1],
    ] as const) {
      project.write({ [name]: FILES[name].replace(from, to) });
      age(name, days);
      expect(affected()).toBe(expected);
      project.write({ [name]: FILES[name] });
    }
  });

  test("a plan is stale once it is applied", () => {
    const { project, affected } = planned("-replace=terraform_data.tier");
    expect(affected()).toBeUndefined();
    expect(project.run("apply", ".tfplan").status).toBe(0);
    expect(affected()).toBe("`terraform_data.mixed` and `terraform_data.tier`");
  });
});
