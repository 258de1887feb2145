// Small repositories with two environments: plain `fix` for one never changes the other's real plan.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Project } from "./project.mjs";

const PROVIDERS = 'terraform {\n  required_providers {\n    meridian = { source = "examplecorp/meridian" }\n  }\n}\n';

/** What goes wrong in dev. `value` is what both environments were applied with, and `edit` is the author's. */
const FAULTS = {
  normalised: {
    value: '"60m"',
    block: (value) => `resource "meridian_check" "it" {\n  name = "api"\n  url = "u"\n  interval = ${value}\n}\n`,
  },
  reordered: {
    value: '["cy", "ann"]',
    block: (value) => `resource "meridian_team" "it" {\n  name = "ops"\n  members = ${value}\n}\n`,
  },
  shifted: {
    value: '["logs", "cache", "media"]',
    block: (value) =>
      `resource "terraform_data" "it" {\n  count = length(${value})\n  triggers_replace = ${value}[count.index]\n}\n`,
    edit: ['"cache", ', ""],
  },
  renamed: {
    value: '"orders"',
    block: (value) => `resource "meridian_project" "it" {\n  name = ${value}\n}\n`,
    edit: ['"it" {', '"new" {'],
  },
};

const repositories = fc.record({
  layout: fc.constantFrom(
    "var files",
    "var files in a folder",
    "workspaces",
    "called",
    "linked module",
    "linked file",
    "copies",
  ),
  fault: fc.constantFrom(...Object.keys(FAULTS)),
  /** Where the value is written. */
  source: fc.constantFrom("local", "default", "own file", "common file"),
  /** In prod, the value also keys an object that holds data. */
  hasProdReader: fc.boolean(),
});

/** The code that both environments run. */
function sharedCode({ fault, source, hasProdReader }) {
  const { value, block } = FAULTS[fault];
  const reference = source === "local" ? "local.value" : "var.value";
  const declared = {
    local: `locals {\n  value = ${value}\n}\n`,
    default: `variable "value" {\n  default = ${value}\n}\n`,
  };
  const reader = `resource "terraform_data" "archive" {\n  count = var.env == "prod" ? 1 : 0\n  triggers_replace = ${reference}\n}\n`;
  const parts = [declared[source] ?? 'variable "value" {}\n', block(reference), hasProdReader ? reader : ""];
  return [PROVIDERS, 'variable "env" {}\n', ...parts].join("\n");
}

/** The files, the links, and how each environment is run. */
function layOut(repository) {
  const { layout, source, fault } = repository;
  const code = sharedCode(repository);
  const assignment = `value = ${FAULTS[fault].value}\n`;
  const variables = (env) => `env = "${env}"\n${source === "own file" ? assignment : ""}`;
  const files = {};
  const links = {};
  const runs = {};
  for (const env of ["dev", "prod"]) {
    if (layout.startsWith("var files") || layout === "workspaces") {
      const own = `${layout.endsWith("folder") ? "env/" : ""}${env}.tfvars`;
      Object.assign(files, { "app/main.tf": code, [`app/${own}`]: variables(env) });
      if (source === "common file") files["app/common.auto.tfvars"] = assignment;
      // As with a remote backend, driftlens can't see the other environment's state.
      const state = env === "prod" && layout !== "workspaces" ? ["-state=.terraform/prod.state"] : [];
      runs[env] = {
        folder: "app",
        args: [`-var-file=${own}`, ...state],
        workspace: layout === "workspaces" ? env : "default",
      };
      continue;
    }
    runs[env] = { folder: env, args: [], workspace: "default" };
    files[`${env}/terraform.tfvars`] = variables(env);
    if (source === "common file")
      [files["lib/common"], links[`${env}/common.auto.tfvars`]] = [assignment, "lib/common"];
    if (layout === "copies") files[`${env}/main.tf`] = code;
    else files["lib/m/main.tf"] = code;
    if (layout === "linked file") links[`${env}/main.tf`] = "lib/m/main.tf";
    if (layout === "linked module") links[`${env}/modules`] = "lib";
    if (layout === "called" || layout === "linked module") {
      const names = source.endsWith("file") ? ["env", "value"] : ["env"];
      const call = `module "m" {\n  source = "${layout === "called" ? "../lib/m" : "./modules/m"}"\n${names.map((name) => `  ${name} = var.${name}\n`).join("")}}\n`;
      files[`${env}/main.tf`] = names.map((name) => `variable "${name}" {}\n`).join("") + call;
    }
  }
  return { files, links, runs };
}

function play(repository) {
  const { files, links, runs } = layOut(repository);
  const project = new Project("terraform", files);
  const top = project.folder;
  const enter = (env) => {
    project.folder = join(top, runs[env].folder);
    Object.assign(project.env, { TF_WORKSPACE: runs[env].workspace, STANDIN_API: join(project.home, `${env}.json`) });
    return runs[env].args;
  };
  const planOf = (env) => project.plan(...enter(env));
  const effects = ({ json }) =>
    json.resource_changes.map(({ address, change }) => [address, change.actions, change.after]);
  const texts = () => Object.keys(files).map((name) => readFileSync(join(top, name), "utf8"));
  try {
    for (const [name, target] of Object.entries(links)) {
      mkdirSync(dirname(join(top, name)), { recursive: true });
      symlinkSync(relative(dirname(name), target), join(top, name));
    }
    for (const env of ["dev", "prod"]) project.apply(...enter(env));
    const { edit } = FAULTS[repository.fault];
    const edited = Object.keys(files).find((name) => edit && !name.includes("prod") && files[name].includes(edit[0]));
    if (edited) writeFileSync(join(top, edited), files[edited].replace(...edit));

    const before = { prod: effects(planOf("prod")), texts: texts() };
    const run = project.driftlens("fix", "--plan", planOf("dev").file, ...(edit ? [] : ["--after-apply"]));
    expect(run).toMatchObject({ status: 0, stdout: expect.stringMatching(/^(Fixed|Not fixed): /) });
    const isFixed = texts().join() !== before.texts.join();
    expect(isFixed).toBe(run.stdout.startsWith("Fixed"));
    if (isFixed) expect(effects(planOf("prod"))).toEqual(before.prod);
    return isFixed;
  } finally {
    project.remove();
  }
}

test("plain fix for one environment never changes the other's plan", { timeout: 900_000 }, () => {
  const outcomes = [];
  fc.assert(
    fc.property(repositories, (repository) => void outcomes.push(play(repository))),
    { seed: 11, numRuns: 30, endOnFailure: true },
  );
  // To fix nothing would pass too.
  expect(outcomes.filter(Boolean).length).toBeGreaterThanOrEqual(3);
});
