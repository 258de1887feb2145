// Random commits on top of an applied root module. Real plans after each say which commit caused each change.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { git } from "../history/support";
import { seeded } from "../support/random";
import { Project } from "./project.mjs";

const COMMITS = 12;

const START = {
  days: 14,
  tier: "silver",
  zone: "a",
  size: 1,
  isLong: false,
  copies: 1,
  queues: { mail: 5, orders: 9 },
  tags: { Team: "shop" },
  order: ["x", "y"],
  fallback: 3,
  hasExtra: false,
  // These change no value.
  name: "days",
  file: "locals.tf",
  padding: 0,
};

const lines = (map) => Object.entries(map).map(([key, value]) => `    ${key} = ${JSON.stringify(value)}`);

function filesOf(model) {
  const padding = "# A comment\n".repeat(model.padding);
  return {
    [model.file]: `${padding}locals {
  ${model.name} = ${model.days}
  long = ${model.isLong}
  queues = {\n${lines(model.queues).join("\n")}\n  }
  tags = {\n${lines(model.tags).join("\n")}\n  }
  settings = yamldecode(file("settings.yaml"))
}
`,
    "settings.yaml": `${padding}zone: ${model.zone}\norder: ${JSON.stringify(model.order)}\n`,
    "terraform.tfvars": `${padding}tier = "${model.tier}"\n`,
    "pool/main.tf": `${padding}variable "size" {}
variable "spare" { default = ${model.fallback} }
resource "terraform_data" "pool" {
  input = { size = var.size, total = var.size + var.spare }
}
`,
    "main.tf": `${padding}variable "tier" {}
resource "terraform_data" "logs" {
  input = merge(local.tags, { days = local.long ? 365 : local.${model.name}, name = "\${var.tier}-\${local.settings.zone}" })
}
resource "terraform_data" "queue" {
  for_each = local.queues
  input    = { delay = each.value, order = local.settings.order }
}
module "pool" {
  source = "./pool"
  count  = ${model.copies}
  size   = ${model.size}
}
${model.hasExtra ? 'resource "terraform_data" "extra" {}' : ""}
`,
  };
}

function editsOf({ below, pick }) {
  const toggled = (map, key, value) =>
    key in map && below(2)
      ? Object.fromEntries(Object.entries(map).filter(([one]) => one !== key))
      : { ...map, [key]: value };
  return [
    () => ({ days: pick([7, 14, 30, 90]) }),
    () => ({ tier: pick(["silver", "gold", "GOLD"]) }),
    () => ({ zone: pick(["a", "b", "c"]) }),
    () => ({ size: 1 + below(3) }),
    () => ({ fallback: 1 + below(3) }),
    () => ({ copies: below(3) }),
    ({ isLong }) => ({ isLong: !isLong }),
    ({ hasExtra }) => ({ hasExtra: !hasExtra }),
    ({ order }) => ({ order: order.toReversed() }),
    ({ queues }) => ({ queues: toggled(queues, pick(["mail", "orders", "audit"]), below(3)) }),
    ({ tags }) => ({ tags: toggled(tags, pick(["Team", "Cost"]), pick(["shop", "ops"])) }),
    () => ({ name: pick(["days", "keep", "retention"]) }),
    () => ({ file: pick(["locals.tf", "values.tf"]) }),
    () => ({ padding: below(4) }),
  ];
}

/** By address, whether the code makes it; and by address and key, each value of its `input`. */
function outcomeOf({ json }) {
  const made = (json.resource_changes ?? []).filter(({ change }) => change.after);
  return new Map(
    made.flatMap(({ address, change }) => [
      [address, "made"],
      ...Object.entries(change.after.input ?? {}).map(([key, value]) => [`${address} ${key}`, JSON.stringify(value)]),
    ]),
  );
}

test.each([1, 2, 3, 4, 5, 6])("each change is traced to the commit that caused it, with seed %i", (seed) => {
  const random = seeded(seed * 7919);
  const project = new Project("terraform", { ...filesOf(START), ".gitignore": ".terraform*\n*.tfstate*\n" });
  onTestFinished(() => project.remove());
  const run = (...args) => git(project.folder, ...args);
  const commit = () =>
    [run("add", "-A"), run("commit", "-q", "--allow-empty", "-m", "Change"), run("rev-parse", "HEAD")][2];
  run("init", "-q", "-b", "main");
  commit();

  let model = START;
  const step = () => {
    rmSync(join(project.folder, model.file));
    for (let count = 1 + random.below(2); count > 0; count--)
      model = { ...model, ...random.pick(editsOf(random))(model) };
    project.write(filesOf(model));
  };
  // Some history that is applied.
  for (let count = 0; count < 4; count++) [step, commit].forEach((work) => work());
  project.apply();

  const causes = new Map();
  let last = outcomeOf(project.plan());
  for (let count = 1; count <= COMMITS; count++) {
    const isOnBranch = count < COMMITS && random.below(3) === 0;
    if (isOnBranch) run("switch", "-q", "-c", `branch-${count}`);
    step();
    const id = count < COMMITS ? commit() : null;
    if (isOnBranch) {
      run("switch", "-q", "main");
      commit();
      run("merge", "-q", "--no-ff", "-m", "Merge", `branch-${count}`);
    }
    const now = outcomeOf(project.plan());
    for (const key of new Set([...last.keys(), ...now.keys()])) if (last.get(key) !== now.get(key)) causes.set(key, id);
    last = now;
  }

  const { stdout } = project.driftlens("check", "--plan", join(project.home, "plan.json"), "--format", "json");
  const traced = JSON.parse(stdout).plans[0].changes.flatMap(({ address, action, edit, attributes }) =>
    action === "update"
      ? attributes
          .filter(({ cause }) => cause !== "computed")
          .map((one) => [`${address} ${/\w+(?=\W*$)/.exec(one.path)[0]}`, one.edit?.commit, one.cause, one.confidence])
      : [[address, edit?.commit, "intended", "certain"]],
  );
  expect(traced.length).toBeGreaterThan(2);
  expect(traced).toEqual(traced.map(([key]) => [key, causes.get(key), "intended", "certain"]));
});
