// The recorded cases use little of the language, so these root modules use the parts that the evaluator remembers.
import { expect, test } from "vitest";
import { planJson, update } from "../support/plan";
import { seeded } from "../support/random";
import { afterRandomEdits } from "./random-edits";

const drifted = (...addresses: string[]) =>
  planJson(addresses.map((address) => update(address, { days: [30, 90, 30] })));
const block = (header: string, ...lines: string[]) => `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const log = (name: string, ...lines: string[]) => block(`resource "acme_log" "${name}"`, ...lines);

const MODULE =
  block('variable "days"', "default = 30") + log("m", "days = var.days") + block('output "days"', "value = var.days");

const ROOTS = {
  terraform: {
    "/w/locals.tf": block(
      "locals",
      'file = yamldecode(file("logs.yaml"))',
      "days = try(local.file.days, var.days)",
      'note = "plain"',
    ),
    "/w/logs.yaml": "days: 30\nlogs:\n  a: 30\n",
    "/w/variables.tf": block('variable "days"', "default = 7") + block('variable "token"', 'default = "none"'),
    "/w/terraform.tfvars": 'days = 30\ntoken = "Kq83-mmTr0-xel9"\n',
    "/w/call.tf": block('module "m"', 'source = "./m"', "for_each = local.file.logs", "days = each.value"),
    "/w/m/main.tf": MODULE,
    "/w/a.tf": log("a", "days = local.days", "password = var.token") + log("n", "count = var.days / 30", "days = 30"),
    "/w/b.tf": log("b", 'days = module.m["a"].days', "note = local.note") + log("c", "days = acme_log.a.days"),
    "/w/b_override.tf": log("c", "days = 30"),
    "/w/.gitignore": "*.log\n",
    "/w/plan.json": drifted("acme_log.a", "acme_log.b", "acme_log.c", "acme_log.n[0]", 'module.m["a"].acme_log.m'),
  },
  terragrunt: {
    "/w/root.hcl":
      block("locals", 'common = yamldecode(file("/w/common.yaml"))') + "inputs = {\n  days = local.common.days\n}\n",
    "/w/common.yaml": "days: 30\n",
    "/w/live/terragrunt.hcl":
      block('include "root"', 'path = find_in_parent_folders("root.hcl")') +
      block("terraform", 'source = "../m"') +
      'inputs = {\n  password = "Kq83-mmTr0-xel9"\n}\n',
    "/w/m/main.tf": MODULE,
    "/w/live/plan.json": drifted("acme_log.m"),
  },
};

test.each(Object.keys(ROOTS).flatMap((name) => [1, 2, 3, 4].map((seed) => [name, seed] as const)))(
  "after each random edit to the %s root (seed %i), the report and its details are those of a fresh analysis",
  async (name, seed) => {
    const reports = new Set<string>();
    for await (const { kept, fresh } of afterRandomEdits(ROOTS[name], 20, seeded(seed))) {
      expect(kept).toEqual(fresh);
      reports.add(JSON.stringify(fresh));
    }
    expect(reports.size).toBeGreaterThan(5);
  },
);
