import { expect, test } from "vitest";
import { plainText } from "../../../server/src/base/text";
import { base64, KEY, textPlan } from "../../detect/samples";
import { check } from "../../support/engine";

const STORE = { address: "acme_store.db", planned: { seed: KEY }, sensitive: [["seed"]] };
const CODE = `variable "login" {}
resource "acme_store" "db" {
  seed = var.login
}
resource "acme_vm" "web" {
  script = "run \${var.login}"
}
`;

test.each([`run ${KEY}`, base64(`run ${KEY}`), `https://example.net/?q=${KEY}`])(
  "finds a marked value in %s",
  async (script) => {
    const checked = await check(CODE, [STORE, { address: "acme_vm.web", planned: { script } }]);
    expect(checked.findings).toEqual(["secret/unmasked certain acme_vm.web script main.tf:6"]);
    expect(checked.fix("mark-sensitive").files["main.tf"]).toContain('variable "login" {\n  sensitive = true\n}');
  },
);

test("shows the chain from the source to the place that prints it", async () => {
  const { report, findings } = await check({
    "main.tf":
      'variable "db_password" {}\nlocals {\n  login = var.db_password\n}\nmodule "vm" {\n  source = "./vm"\n  note = local.login\n}\n',
    "vm/main.tf": 'variable "note" {}\nresource "acme_vm" "web" {\n  tags = { note = var.note }\n}\n',
  });
  expect(findings).toEqual(['secret/unmasked likely module.vm.acme_vm.web tags["note"] vm/main.tf:3']);
  const chain = report.findings[0].related.map(({ message }) => plainText(message));
  expect(chain).toEqual(["var.db_password", "local.login", "var.note"].map((name) => `It passes through \`${name}\``));
});

test("nonsensitive() leaks a password, but not its hash or a parameter that is no secret", async () => {
  const checked = await check(`
    resource "random_password" "db" {}
    data "aws_ssm_parameter" "ami" {}
    output "login" {
      value = nonsensitive(random_password.db.result)
    }
    output "safe" {
      value = [nonsensitive(sha256(random_password.db.result)), nonsensitive(data.aws_ssm_parameter.ami.value)]
    }`);
  expect(checked.findings).toEqual(["secret/unmasked likely output.login main.tf:4"]);
  expect(checked.fix("mark-sensitive").files["main.tf"]).toContain(
    "  value     = random_password.db.result\n  sensitive = true\n",
  );
});

test("plan text gives the secret away by where its variable goes, and it stays masked after the fix", async () => {
  const code = CODE.replace("seed", "password");
  const plan = textPlan(
    ...[
      "  # acme_store.db will be created",
      '  + resource "acme_store" "db" {',
      "      + password = (sensitive value)",
      "    }",
      "",
    ],
    ...["  # acme_vm.web will be created", '  + resource "acme_vm" "web" {', `      + script = "run ${KEY}"`, "    }"],
  );
  const checked = await check(code, plan);
  expect(checked.findings).toEqual(["secret/unmasked certain acme_vm.web script main.tf:6"]);
  const fixed = checked.fix("mark-sensitive");
  expect([fixed.findings, fixed.outcome.reporting.outputMask.string(KEY)]).toEqual([[], "(sensitive)"]);
});

test("wraps the value where marking its variable would break a for_each", async () => {
  const code = `${CODE}resource "acme_key" "all" {\n  for_each = toset([var.login])\n}\n`;
  const checked = await check(code, [STORE, { address: "acme_vm.web", planned: { script: `run ${KEY}` } }]);
  expect(checked.fix("mark-sensitive").files["main.tf"]).toBe(code.replace('"run ${var.login}"', "sensitive($&)"));
});

test("a provider's own copy is reported, with no fix", async () => {
  const code = 'resource "acme_store" "db" {\n  seed = var.login\n}\n';
  const checked = await check(code, [{ ...STORE, planned: { seed: KEY, summary: [{ of: KEY }] } }]);
  expect([checked.findings, checked.fixKinds]).toEqual([
    ["secret/unmasked certain acme_store.db summary main.tf:1"],
    [],
  ]);
});

test("a marked value that is no credential may show elsewhere", async () => {
  const code = 'resource "acme_cdn" "a" {}\nresource "acme_store" "db" {\n  seed = acme_cdn.a.id\n}\n';
  for (const seed of ["orders-database", KEY]) {
    const plan = [
      { ...STORE, planned: { seed } },
      { address: "acme_vm.web", planned: { origin: seed } },
    ];
    expect((await check(code, plan)).findings).toEqual([]);
  }
});

test("a copy that plan text hides as unchanged is not printed", async () => {
  const same = { script: `run ${KEY}` };
  const plan = [STORE, { address: "acme_vm.web", remote: { ...same, size: 1 }, planned: { ...same, size: 2 } }];
  expect((await check(CODE, plan)).findings).toEqual([]);
});

test("finds the value of a pair whose key is a header's name", async () => {
  const auth = { key: "Authorization", type: "HEADER", value: KEY };
  const { findings } = await check("", [{ address: "acme_hook.a", planned: { auth } }]);
  expect(findings).toEqual([expect.stringContaining("secret/unmasked likely acme_hook.a auth")]);
});

test("finds a password variable in triggers_replace with no plan", async () => {
  const { findings } = await check(`variable "db_password" {}
resource "aws_db_instance" "db" {
  password = var.db_password
}
resource "terraform_data" "seed" {
  triggers_replace = [var.db_password]
}`);
  expect(findings).toContainEqual(
    expect.stringContaining("secret/unmasked likely terraform_data.seed triggers_replace"),
  );
});

test.each([
  ["SecureString", KEY, 1],
  ["SecureString", "db.internal", 0],
  ["String", KEY, 0],
])("plan text that prints what a %s parameter stores, case %#", async (type, value, count) => {
  const code = `variable "license" {}
resource "aws_ssm_parameter" "a" {
  type  = "${type}"
  value = var.license
}
resource "acme_vm" "web" {
  script = "run \${var.license}"
}`;
  const diff = [
    "  # acme_vm.web will be created",
    '  + resource "acme_vm" "web" {',
    `      + script = "run ${value}"`,
    "    }",
  ];
  const { findings } = await check(code, textPlan(...diff));
  expect(findings.filter((finding) => finding.startsWith("secret/unmasked"))).toHaveLength(count);
});

test("a variable that only picks a masked value out of a map is not that value", async () => {
  const code = `variable "zone" {}
locals {
  found = {}
}
resource "azurerm_key_vault_secret" "a" {
  value = local.found[var.zone].text
}
resource "acme_vm" "web" {
  tags = { Zone = var.zone }
}
`;
  expect((await check(code)).findings.filter((line) => line.includes("unmasked"))).toEqual([]);
});

test("says so where the secret is printed in an encoding", async () => {
  const code =
    'variable "db_password" {}\nresource "aws_launch_template" "a" {\n  user_data = base64encode("login ${var.db_password}")\n}\n';
  const { report } = await check({ "main.tf": code });
  expect(report.findings.map(({ message }) => message.map(({ text }) => text).join(""))).toEqual([
    expect.stringContaining("var.db_password, only encoded, in user_data"),
  ]);
});
