import { describe, expect, test } from "vitest";
import { base64, GITHUB_TOKEN, KEY, PASSWORD, PRIVATE_KEY } from "../../detect/samples";
import { check, hcl, ROOT } from "../../support/engine";

const resource = (body: string, type = "acme_app") => `resource "${type}" "web" {\n  ${body}\n}\n`;
const hardcoded = async (...inputs: Parameters<typeof check>) =>
  (await check(...inputs)).findings
    .filter((line) => line.startsWith("secret/hardcoded "))
    .map((line) => line.slice(17));

test.each([
  [resource('password = "postgres"', "aws_db_instance"), "likely aws_db_instance.web password main.tf:2"],
  [resource(`value = "${KEY}"`, "azurerm_key_vault_secret"), "likely azurerm_key_vault_secret.web value main.tf:2"],
  [resource(`note = "${GITHUB_TOKEN}"`), "certain acme_app.web note main.tf:2"],
  [resource(`env {\n name = "API_KEY"\n value = "${KEY}"\n}`), "likely acme_app.web env[0].value main.tf:4"],
  [resource(`args = ["--token", "${KEY}"]`), "likely acme_app.web args[1] main.tf:2"],
  [resource(`url = "amqp://app:${KEY}@\${var.host}/jobs"`), "certain acme_app.web url main.tf:2"],
  [
    resource(`script = <<-EOT\n  set -e\n  export DB_PASSWORD='${PASSWORD}'\n  EOT`),
    "likely acme_app.web script main.tf:4",
  ],
  [resource(`pem = <<EOT\n${PRIVATE_KEY}\nEOT`), "certain acme_app.web pem main.tf:2"],
  [resource(`values = [yamlencode({ auth = { password = "${KEY}" } })]`), "likely acme_app.web values[0] main.tf:2"],
  [
    `module "db" {\n  source = "acme/db/aws"\n  admin_password = "${PASSWORD}"\n}`,
    "likely module.db admin_password main.tf:3",
  ],
  [`variable "api_token" {\n  default = "${KEY}"\n}`, "likely var.api_token main.tf:2"],
  [
    `terraform {\n  backend "azurerm" {\n access_key = "${KEY}"\n}\n}`,
    "likely terraform backend[0].access_key main.tf:3",
  ],
])("finds the secret of case %#", async (code, finding) => {
  expect(await hardcoded({ "main.tf": code })).toEqual([finding]);
});

test.each([
  resource('password = ""\n token = "<TOKEN>"\n api_key = "changeme"', "aws_db_instance"),
  resource(`secret_name = "${KEY}"\n key_id = "${KEY}"\n password_length = "24"\n public_key = "ssh-rsa ${KEY}"`),
  resource('secret = "db-password"\n storage_account_key = "bootdiag_region1"\n private_key = file("tls/key.pem")'),
  resource(`custom_data = "${base64("#!/bin/sh\napt-get update\n")}"`, "azurerm_linux_virtual_machine"),
  resource('secrets = { admin_password = "dynamic" }\n encryption_key = "$kms_keys:mykey"'),
  resource('command = "run --private-key ${local.keys["web"]}"'),
  resource(`type = "String"\n value = "${KEY}"`, "aws_ssm_parameter"),
  resource('data = { host = "db1.example.net", user = "orders" }', "kubernetes_secret_v1"),
  `variable "db" {\n  description = "Such as password=${KEY}"\n}`,
])("is quiet on case %#", async (code) => {
  expect(await hardcoded({ "main.tf": code })).toEqual([]);
});

test("a harmless name doesn't hide a value that goes to a password", async () => {
  const checked = await check(
    `locals {\n  login = "${KEY}"\n}\n${resource("password = local.login", "aws_db_instance")}`,
  );
  expect(checked.findings).toContain("secret/hardcoded certain local.login main.tf:2");
  expect(checked.messages[0]).toContain("It goes into `aws_db_instance.web.password`");
});

test("a plan's mark stands in for a schema", async () => {
  const plan = [{ address: "acme_app.web", planned: { seed: KEY }, sensitive: [["seed"]] }];
  expect(await hardcoded(resource(`seed = "${KEY}"`))).toEqual([]);
  expect(await hardcoded(resource(`seed = "${KEY}"`), plan)).toEqual(["likely acme_app.web seed main.tf:2"]);
});

test("a variable file is the right place unless git would track it", async () => {
  const files = { "main.tf": 'variable "login" {\n  sensitive = true\n}\n', "prod.tfvars": `login = "${KEY}"\n` };
  const tracked = await check({ ...files, ".gitignore": "*.log" });
  expect(tracked.findings).toEqual(["secret/hardcoded likely var.login prod.tfvars:1"]);
  expect(tracked.offered[0].edits).toMatchObject([{ file: `${ROOT}/.gitignore`, newText: "\n/prod.tfvars\n" }]);
  expect(await hardcoded(files, undefined, { wouldGitTrack: (file) => file.endsWith(".tf") })).toEqual([]);
});

describe("extract-variable", () => {
  test("takes only the secret out of a longer string, and marks the output that it reaches", async () => {
    const code = `locals {\n  queue = "amqp://app:${KEY}@mq"\n}\n\noutput "queue" {\n  value = local.queue\n}\n`;
    expect((await check(code)).fix("extract-variable").files["main.tf"]).toBe(
      hcl(`
        locals {
          queue = "amqp://app:\${var.queue_password}@mq"
        }

        output "queue" {
          value     = local.queue
          sensitive = true
        }

        variable "queue_password" {
          type      = string
          sensitive = true
        }`),
    );
  });

  test("passes the variable down to a module, under a name that is free", async () => {
    const { files } = (
      await check({
        "main.tf": 'module "app" {\n  source = "./app"\n}\n',
        "variables.tf": 'variable "web_password" {}\n',
        "app/main.tf": resource(`password = "${PASSWORD}"`),
      })
    ).fix("extract-variable");
    expect(files["main.tf"]).toContain("web_password_2 = var.web_password_2");
    for (const name of ["variables.tf", "app/main.tf"]) expect(files[name]).toContain('variable "web_password_2"');
  });

  test("turns a default into a mark", async () => {
    const { files } = (await check(`variable "db_password" {\n  type    = string\n  default = "${KEY}"\n}`)).fix(
      "extract-variable",
    );
    expect(files["main.tf"]).toBe('variable "db_password" {\n  type      = string\n  sensitive = true\n}\n');
  });

  test.each([
    `terraform {\n  backend "http" {\n    password = "${KEY}"\n  }\n}`,
    `locals {\n  token = "${KEY}"\n}\n${resource("for_each = toset([local.token])")}`,
    resource(`provisioner "local-exec" {\n when = destroy\n command = "logout --token ${KEY}"\n}`),
  ])("is withheld where Terraform would refuse it, case %#", async (code) => {
    const checked = await check({ "main.tf": code });
    expect(checked.findings).toHaveLength(1);
    expect(checked.fixKinds).toEqual([]);
  });
});
