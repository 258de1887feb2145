// The ways in which public modules and their callers hand values on.
import { describe, expect, test } from "vitest";
import { plainText } from "../../server/src/base/text";
import { PlannedChanges } from "../../server/src/diff/planned-changes";
import { plannedConfig } from "../../server/src/diff/planned-config";
import { stalenessOf } from "../../server/src/diff/staleness";
import { NO_SCHEMA } from "../../server/src/facts/schema";
import { check, hcl, inputOf, ROOT } from "../support/engine";
import { planJson, update } from "../support/plan";

const drift = (address, name, planned, remote) => update(address, { [name]: [planned, remote, planned] });

async function expectEdit(files, plan, from, to) {
  const fixed = (await check(files, plan)).fix("accept-remote");
  expect(files["main.tf"]).toContain(from);
  expect(fixed.files).toEqual({ ...files, "main.tf": files["main.tf"].replace(from, () => to) });
  expect(fixed.findings).toEqual([]);
}

describe("a map that several calls share", () => {
  const call = (name) => `module "${name}" {\n  source = "./m"\n  tags   = local.tags\n}\n`;
  const files = {
    "main.tf": `${call("a")}${call("b")}locals {\n  tags = { Team = "shop" }\n}\n`,
    "m/main.tf": 'variable "tags" {}\nresource "acme_app" "it" {\n  tags = var.tags\n}\n',
  };
  const retagged = (name, remote) => drift(`module.${name}.acme_app.it`, "tags", { Team: "shop" }, remote);

  test.each([
    [{ Team: "data" }, 'Team = "data"'],
    [{ Team: "shop", "cost:centre": "42" }, '"cost:centre" = "42"'],
  ])("is overlaid at the one call that needs it: %j", (remote, entry) =>
    expectEdit(files, [retagged("a", remote)], "local.tags", `merge(local.tags, { ${entry} })`),
  );

  test("is edited itself when all of them need it", () =>
    expectEdit(files, [retagged("a", { Team: "data" }), retagged("b", { Team: "data" })], "shop", "data"));
});

test("a set of blocks inside a list of blocks gets the API's value", async () => {
  const files = {
    "main.tf": hcl(`
      locals {
        steps = [{ days = 30, tier = "cold" }, { days = 60, tier = "archive" }]
      }
      resource "acme_store" "a" {
        rule {
          dynamic "step" {
            for_each = local.steps
            content {
              date = null
              days = step.value.days
              tier = step.value.tier
            }
          }
        }
      }`),
  };
  const step = (days, tier) => ({ date: "", days, tier });
  const rule = (days) => [{ step: [step(days, "archive"), step(30, "cold")] }];
  await expectEdit(files, [drift("acme_store.a", "rule", rule(60), rule(120))], "60", "120");
});

describe("JSON that the API lays out in its own way", () => {
  const of = (type, name) => ({
    files: { "main.tf": `resource "${type}" "a" {\n  ${name} = jsonencode({ n = 1 })\n}\n` },
    plan: [drift(`${type}.a`, name, '{"n":1}', '{"n": 2}')],
  });

  test("is edited where the provider heeds no layout", () => {
    const { files, plan } = of("aws_sqs_queue_redrive_policy", "redrive_policy");
    return expectEdit(files, plan, "1", "2");
  });

  test("is left alone elsewhere", async () => {
    const { files, plan } = of("acme_app", "settings");
    expect((await check(files, plan)).fixKinds).not.toContain("accept-remote");
  });
});

describe("a policy from a data source", () => {
  const reader = (name) =>
    `resource "aws_iam_policy" "${name}" {\n  policy = data.aws_iam_policy_document.it.json\n}\n`;
  const document = hcl(`
    data "aws_iam_policy_document" "it" {
      source_policy_documents = [var.base]
      statement {
        effect  = "Allow"
        actions = ["s3:GetObject", "s3:ListBucket"]
        principals {
          type        = "AWS"
          identifiers = [local.reader]
        }
        condition {
          test     = "NumericLessThan"
          variable = "aws:MultiFactorAuthAge"
          values   = [600]
        }
      }
    }
    locals {
      reader = "anna"
    }`);
  const own = {
    Action: ["s3:ListBucket", "s3:GetObject"],
    Condition: { NumericLessThan: { "aws:MultiFactorAuthAge": "600" } },
    Effect: "Allow",
    Principal: { AWS: "anna" },
  };
  const base = { Action: "s3:PutObject", Effect: "Deny" };
  const policy = (...Statement) => JSON.stringify({ Statement, Version: "2012-10-17" });
  function planWith(...statements) {
    const values = { json: policy(base, own) };
    const source = { address: "data.aws_iam_policy_document.it", mode: "data", values, sensitive_values: {} };
    const change = drift("aws_iam_policy.a", "policy", values.json, policy(...statements));
    return planJson([change], { prior_state: { values: { root_module: { resources: [source] } } } });
  }
  const files = { "main.tf": document + reader("a") };

  test.each([
    [{ Action: ["s3:GetObject", "s3:ListBucket", "s3:GetBucketAcl"] }, 'Bucket"]', 'Bucket", "s3:GetBucketAcl"]'],
    [{ Action: "s3:GetObject" }, ', "s3:ListBucket"', ""],
    [{ Effect: "Deny" }, "Allow", "Deny"],
    [{ Principal: { AWS: "berta" } }, "anna", "berta"],
    [{ Condition: { NumericLessThan: { "aws:MultiFactorAuthAge": "300" } } }, "600", "300"],
  ])("gets the field that changed: %j", (changed, from, to) =>
    expectEdit(files, planWith(base, { ...own, ...changed }), from, to),
  );

  test.each([
    ["a statement of another document", [{ ...base, Effect: "Allow" }, own]],
    ["two fields", [base, { ...own, Effect: "Deny", Action: "s3:GetObject" }]],
    ["the number of statements", [own]],
  ])("has no fix for a change to %s", async (_, statements) => {
    expect((await check(files, planWith(...statements))).fixKinds).not.toContain("accept-remote");
  });

  test("is not edited while another resource reads it", async () => {
    const shared = { "main.tf": files["main.tf"] + reader("b") };
    const { withheld } = await check(shared, planWith(base, { ...own, Effect: "Deny" }));
    expect(plainText(withheld.find(({ kind }) => kind === "accept-remote").reason)).toContain("`aws_iam_policy.b`");
  });
});

test.each([
  ['var.it ? "on" : "off"', true, false, "on", "off"],
  ['"v${var.it}"', 1, 2, "v1", "v2"],
])(
  "a fix to a call's argument leaves the plan good for the other fixes: %s",
  async (value, old, now, planned, remote) => {
    const code = {
      "main.tf": `module "m" {\n  source = "./m"\n  it = ${now}\n}\n`,
      "m/main.tf": `variable "it" {}\nresource "acme_app" "a" {\n  mode = ${value}\n}\n`,
    };
    const module = {
      variables: { it: {} },
      resources: [{ address: "acme_app.a", expressions: { mode: { references: ["var.it"] } } }],
    };
    const call = { source: "./m", expressions: { it: { constant_value: old } }, module };
    const configuration = { root_module: { module_calls: { m: call } } };
    const { files, plan } = await inputOf(
      code,
      planJson([drift("module.m.acme_app.a", "mode", planned, remote)], { configuration }),
    );
    const isEdited = () => true;
    const changes = new PlannedChanges(plan, plannedConfig(ROOT, files, plan, isEdited), NO_SCHEMA, isEdited);
    expect(stalenessOf(changes).beyondFixes()).toBeUndefined();
  },
);

describe("a module's input", () => {
  const calling = (input, module) => ({
    "main.tf": `module "m" {\n  source = "./m"\n${input}}\n`,
    "m/main.tf": module,
  });

  test("gets one more item where the module makes up those that it lacks", () => {
    const module =
      'variable "names" {}\nresource "acme_app" "a" {\n  count = 3\n  name = try(var.names[count.index], "app-${count.index}")\n}\n';
    const plan = [drift("module.m.acme_app.a[1]", "name", "app-1", "mail")];
    return expectEdit(calling('  names  = ["web"]\n', module), plan, '"web"', '"web", "mail"');
  });

  test("loses a key that the module merges with others", () => {
    const module = 'variable "tags" {}\nresource "acme_app" "a" {\n  tags = merge({ Name = "a" }, var.tags)\n}\n';
    const plan = [drift("module.m.acme_app.a", "tags", { Name: "a", A: "1", B: "2" }, { Name: "a", A: "1" })];
    return expectEdit(calling('  tags   = { A = "1", B = "2" }\n', module), plan, ', B = "2"', "");
  });

  test("gets no copy of a large default", async () => {
    const table = Array.from({ length: 50 }, (_, index) => `p${index} = ${index}`).join(", ");
    const module = `variable "ports" {\n  default = { ${table} }\n}\nresource "acme_app" "a" {\n  port = var.ports.p7\n}\n`;
    const files = calling("", module);
    const fixed = (await check(files, [drift("module.m.acme_app.a", "port", 7, 77)])).fix("accept-remote");
    expect(fixed.files).toEqual({ ...files, "m/main.tf": module.replace("p7 = 7", "p7 = 77") });
  });
});
