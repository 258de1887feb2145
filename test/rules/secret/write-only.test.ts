import { describe, expect, test } from "vitest";
import { plainText } from "../../../server/src/base/text";
import { Checks } from "../../../server/src/engine/checks";
import { readSchema } from "../../../server/src/facts/schema-reader";
import { writeOnly } from "../../../server/src/rules/secret/write-only";
import { KEY } from "../../detect/samples";
import { check, type Files, inputOf } from "../../support/engine";
import { planJson } from "../../support/plan";

const resource = (type: string, ...lines: string[]) => `resource "${type}" "db" {\n  ${lines.join("\n  ")}\n}\n`;
const locked = (code: string, versions: Record<string, string>) => ({
  "main.tf": code,
  ".terraform.lock.hcl": Object.entries(versions)
    .map(([name, version]) => `provider "registry.terraform.io/hashicorp/${name}" {\n  version = "${version}"\n}\n`)
    .join(""),
});

/** The one reason for which no fix is offered. */
async function whyWithheld(code: Files | string, options = {}) {
  const input = { ...(await inputOf(typeof code === "string" ? { "main.tf": code } : code)), ...options };
  const { context } = new Checks(input);
  const findings = context.code.blocks().flatMap((block) => writeOnly.checkBlock(block, context));
  const built = findings.flatMap(({ fixes }) => fixes.map((fix) => fix.build()));
  expect(built).toEqual([{ withheld: expect.anything() }]);
  return plainText(built[0].withheld);
}

describe("secret/write-only", () => {
  const DATABASE = 'resource "aws_db_instance" "db" {\n  password = var.login\n}\n';
  const terraform = (body: string) => `terraform {\n${body}\n}\n`;
  const provider = (version: string) => terraform(`required_providers {\naws = { version = "${version}" }\n}`);

  test("switches to the write-only argument and its version", async () => {
    const checked = await check(DATABASE + terraform('required_version = "~> 1.5"') + provider("~> 5.0"));
    expect(checked.fixKinds).toEqual(["write-only"]);
    expect(checked.fix("write-only").files["main.tf"]).toContain(
      "password_wo         = var.login\n  password_wo_version = 1\n",
    );
  });

  test.each([
    [DATABASE + terraform('required_version = "~> 1.5.0"')],
    [DATABASE + terraform('required_version = ">= 1.3, < 1.11"')],
    [DATABASE + provider("~> 4.67")],
    [DATABASE + provider("~> 5.84.0")],
    [DATABASE, planJson([{ address: "aws_db_instance.db", planned: { password: KEY }, sensitive: [["password"]] }])],
    [
      DATABASE,
      planJson([{ address: "aws_db_instance.db", remote: { port: 1 }, planned: { port: 1 }, actions: ["no-op"] }]),
    ],
    [DATABASE, planJson([], { terraform_version: "1.9.8" })],
    [DATABASE.replace("var.login", "null")],
    ['resource "azurerm_key_vault_secret" "a" {\n  value = acme_db.main.hostname\n}\n'],
  ])("is quiet on case %#", async (code, plan = undefined) => {
    expect((await check(code, plan)).findings).toEqual([]);
  });

  test("goes by the release that brought each argument, of the provider that the block uses", async () => {
    const code = resource("google_sql_database_instance", "root_password = var.login");
    const beta = resource("google_sql_database_instance", "provider = google-beta", "root_password = var.login");
    expect((await check(locked(code, { google: "7.12.0" }))).findings).toEqual([]);
    expect((await check(locked(code, { google: "7.13.0" }))).fixKinds).toEqual(["write-only"]);
    expect((await check(locked(beta, { google: "7.13.0", "google-beta": "6.25.0" }))).findings).toEqual([]);
    expect((await check(code)).messages[0]).toContain("The provider has it in version `7.13.0` and later");
  });

  test.each([
    [resource("google_compute_ssl_certificate", "private_key = var.login"), "replaces the object"],
    [resource("google_compute_vpn_tunnel", "shared_secret = var.login"), "replaces the object"],
    [resource("google_secret_manager_secret_version", "secret_data = var.password"), "replaces the object"],
    [resource("aws_elasticache_user", "passwords = [var.login]"), "has another type"],
    [resource("kubernetes_secret_v1", "data = { password = var.login }"), "keeps an existing object's old value"],
    [
      resource("kubernetes_secret_v1", "immutable = true", "binary_data = { password = var.login }"),
      "`immutable` is set",
    ],
    [resource("aws_db_instance", "password = var.managed ? null : var.login"), "may be null"],
    [
      resource(
        "aws_db_instance",
        "for_each = { a = {}, b = { login = var.login } }",
        "password = try(each.value.login, null)",
      ),
      "may be null",
    ],
    [resource("aws_db_instance", "password = var.login", "lifecycle { ignore_changes = [password] }"), "are ignored"],
    [DATABASE + resource("acme_app", "login = aws_db_instance.db.password"), "may read `password`"],
    [`${DATABASE}output "all" {\n  value = aws_db_instance.db\n}\n`, "may read `password`"],
    [
      resource("aws_db_instance", "password = var.login", 'provisioner "local-exec" { command = self.password }'),
      "may read `password`",
    ],
    [
      resource("azurerm_key_vault_secret", "value = var.password") +
        resource("acme_app", "login = azurerm_key_vault_secret.db.id"),
      "may read `id`",
    ],
  ])("withholds the fix from %j", async (code, reason) => {
    expect(await whyWithheld(code)).toContain(reason);
  });

  test("isn't put off by code that reads something else", async () => {
    const reader = resource("acme_app", "host = aws_db_instance.db.address", "depends_on = [aws_db_instance.db]");
    expect((await check(DATABASE + reader)).fixKinds).toEqual(["write-only"]);
  });

  test("minds another argument only when it is on", async () => {
    const server = (...lines: string[]) =>
      resource("azurerm_mssql_server", "administrator_login_password = var.login", ...lines);
    const entra = (only: boolean) => `azuread_administrator { azuread_authentication_only = ${only} }`;
    expect((await check(server())).fixKinds).toEqual(["write-only"]);
    expect((await check(server(entra(false)))).fixKinds).toEqual(["write-only"]);
    expect(await whyWithheld(server(entra(true)))).toContain("azuread_authentication_only");
  });

  test("withholds the fix where an override file would bring the old argument back", async () => {
    expect(await whyWithheld({ "main.tf": DATABASE, "override.tf": DATABASE })).toContain("An override file");
  });

  test("needs the lock file to rule out a release in which the switch replaces the object", async () => {
    const code = resource("aws_secretsmanager_secret_version", "secret_string = var.password");
    expect(await whyWithheld(code)).toContain("only from version `6.45.0`");
    expect(await whyWithheld(locked(code, { aws: "6.44.0" }))).toContain("only from version `6.45.0`");
    expect((await check(locked(code, { aws: "6.45.0" }))).fixKinds).toEqual(["write-only"]);
  });

  test("offers the fix for a Kubernetes secret that is yet to be created", async () => {
    const code = resource("kubernetes_secret_v1", "data = { password = var.login }");
    const plan = [{ address: "kubernetes_secret_v1.db", planned: { data_wo: null } }];
    expect((await check(code, plan)).fixKinds).toEqual(["write-only"]);
  });

  test("doesn't take a schema's word that a switch is harmless", async () => {
    const attributes = {
      password: { type: "string", optional: true, sensitive: true },
      password_wo: { type: "string", optional: true, write_only: true },
      password_wo_version: { type: "number", optional: true },
    };
    const json = { provider_schemas: { acme: { resource_schemas: { acme_db: { block: { attributes } } } } } };
    const schema = readSchema("schema.json", Buffer.from(JSON.stringify(json)));
    const reason = await whyWithheld(resource("acme_db", "password = var.login"), { schema });
    expect(reason).toContain("switch by hand and read the plan");
  });

  test("stands on each instance that a plan has", async () => {
    const code = resource("aws_db_instance", "count = 2", "password = var.login");
    const addresses = ["aws_db_instance.db[0]", "aws_db_instance.db[1]"];
    const { report } = await check(
      code,
      addresses.map((address) => ({ address, planned: { password_wo: null } })),
    );
    expect(report.findings.map(({ address }) => address)).toEqual(addresses);
  });
});
