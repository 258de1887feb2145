// What the code's alarms must tell apart.
import { describe, expect, test } from "vitest";
import { base64, filler, GITHUB_TOKEN, KEY, OTHER_KEY, PASSWORD } from "../../detect/samples";
import { check } from "../../support/engine";

const block = (header, ...lines) => `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const locals = (...lines) => block("locals", ...lines);
const database = (value) => block('resource "aws_db_instance" "db"', `password = ${value}`);
const variable = (name, ...lines) => block(`variable "${name}"`, ...lines);

async function linesOf(code, rule = "secret/hardcoded") {
  const { report } = await check(typeof code === "string" ? { "main.tf": code } : code);
  return report.findings.filter((finding) => finding.rule === rule).map(({ place }) => place.range.start.line + 1);
}

describe("no secret", () => {
  test.each([
    "arn:aws:secretsmanager:*:*:secret:/orders/database/*PP/*",
    "arn:aws:secretsmanager:eu-west-1:*:secret:billing/Partner2-??????",
    "/subscriptions/5d0c7e1a-92b4-4f63-8a1d-6e3b0c9f2a47/resourceGroups/rg-1/vaults/kv1/secrets/Login2",
    "projects/4418/secrets/Orders2/versions/latest",
    `ocid1.vaultsecret.oc1.iad.${filler(40).toLowerCase()}`,
    "secret/data/orders/db2#password",
    "kv/Orders2/Login",
    "vault:secret/data/Orders2#password",
    "op://Prod2/Orders/password",
    "ref+awssm://Orders2",
    "@Microsoft.KeyVault(SecretUri=https://kv1.vault.azure.net/secrets/Login2)",
    "$oidc-client:clientSecret",
    "$$.Task.Token",
    "$.detail.Token2",
    "$__env{ORDERS_PG_PASSWORD}",
    "$(DB_PASSWORD)",
    "$$DB_PASS",
    "$login.Parameters[0].Value",
    "{{resolve:secretsmanager:orders/db:SecretString:password}}",
    "{{ .Values.Login2 | quote }}",
    "<%= ENV['LOGIN2'] %>",
    `$2y$10$${filler(53)}`,
    `{SSHA}${filler(32)}`,
    `ssh-ed25519 ${filler(60)}`,
    `ENC[AES256_GCM,data:${base64(KEY)},type:str]`,
    `AQICAH${filler(180)}`,
    `AgB${filler(400)}`,
    "<PASSWORD>",
    "PASSWORD",
    "%%DB_PASSWORD%%",
    "ChangeMe123!",
    "DummyPass1234",
    "your-password-here",
    "REPLACE_WITH_REAL_VALUE",
    "EXAMPLE-trustStorePassword-Value",
  ])("is a reference, a hash, ciphertext or a placeholder, even in a password's place: case %#", async (value) => {
    expect(await linesOf(locals(`db_password = "${value}"`, `api_token = "${value}"`))).toEqual([]);
    expect(await linesOf(database(`"${value}"`))).toEqual([]);
  });

  test.each([
    'mount = { secret = "orders-db-login-v2", existingSecret = "Orders2Login", tlsSecret = "Orders2Cert" }',
    'keys = { secretKeyRef = { password = "postgres" }, env = { DB_PASSWORD = "password" } }',
    'samples = { api_token = "38457822378273432587234242874", api_key = "ab1234567890cdef" }',
    'secrets = { admin_password = "orders" }',
    'settings = { reset_password = "weekly", admin_password = "generated", hsm_password = "hsmPassword" }',
    'binding = { routing_key = "*.major.#", pass = "oobeSystem" }',
    'ref = { PAYMENT_TOKEN = "#/components/schemas/Payment2Token", paymentToken = "paymentToken1" }',
    `gateway_auth = [{ operation = "${KEY}" }]`,
    'script = "$password = Get-Secret -Name Orders2; Set-Login -Password $securePassword"',
    'script = "mysql -u app -p$$DB_PASS; curl https://dns/add?token=$$TECH_TOKEN&zone=a"',
    'values = "password: *DB_PASSWORD_2\\nsecret: &DB_SECRET_2\\n"',
    'policy = "arn:aws:secretsmanager:*:${var.account}:secret:/oracle/T1*/shared-*"',
  ])("is a name, a key, a mode or a script's variable: %s", async (line) => {
    expect(await linesOf(locals(line))).toEqual([]);
  });

  test("is a public key, or words where a service would issue a token", async () => {
    expect(await linesOf(block('resource "acme_keyset" "a"', block("public_key", `value = "${KEY}"`)))).toEqual([]);
    expect(await linesOf(variable("github_token", "sensitive = true", 'default = "prodonly"'))).toEqual([]);
  });

  test.each([
    block('data "aws_secretsmanager_secret_version" "db"', "secret_id = var.db_password"),
    block('resource "acme_pod" "a"', block("secret_key_ref", "key = var.db_password")),
    block('resource "acme_app" "a"', "setting = var.logins[var.db_password]"),
    block('resource "acme_app" "a"', "setting = lookup(var.logins, var.db_password, null)"),
    locals("wanted = var.db_password") + block('data "aws_ssm_parameter" "a"', 'name = "/app/${local.wanted}"'),
  ])("is what the code only uses to point at something: case %#", async (use) => {
    const declared = variable("db_password", 'default = "Orders2Login"');
    expect(await linesOf(declared + use)).toEqual([]);
    expect(await linesOf(declared + use + database("var.db_password"))).toEqual([2]);
    expect(await linesOf(declared + use + block('resource "acme_job" "b"', "input = var.db_password"))).toEqual([2]);
  });

  test("is a default that its description calls a name", async () => {
    const described = (text) => variable("db_password", 'default = "Orders2Login"', `description = "${text}"`);
    expect(await linesOf(described("The name of the secret that holds it"))).toEqual([]);
    expect(await linesOf(described("The password of the database"))).toEqual([2]);
  });

  test("is printed by an output whose variable only points at one", async () => {
    const printed = (name, rest = "") =>
      linesOf(variable(name, "type = string") + block('output "a"', `value = var.${name}`) + rest, "secret/unmasked");
    expect(await printed("private_key")).toEqual([5]);
    expect(await printed("private_key", locals("pem = file(var.private_key)"))).toEqual([]);
    expect(await printed("database_secret")).toEqual([]);
    expect(await printed("aws_access_key")).toEqual([]);
  });
});

describe("a password", () => {
  test.each([
    "letmein",
    "sunshine",
    "123456",
    "111111",
    "password",
    "test1234",
    "example123",
    "Kq7vExample4Xw9",
    "example-Zt4Mossy9Lp2",
    "dummy-Zt4Mossy9Lp2",
    "Hd3_test_7Qs5Wm8",
    "Hidden!Valley99",
    "Pa55/Word9",
    "$unshine7!",
  ])("is found and masked, however weak, and whatever word it holds: %s", async (value) => {
    const places = [
      database(`"${value}"`),
      locals(`admin_password = "${value}"`),
      variable("db_password", `default = "${value}"`),
      block('module "db"', `master_password = "${value}"`, 'source = "acme/db/aws"'),
      variable("login", `default = "${value}"`) + database("var.login"),
    ];
    for (const code of places) {
      expect(await linesOf(code), code).toEqual([2]);
      expect((await check({ "main.tf": code })).details.excerpt("/infra/main.tf", 1, 1)[0]).toContain('"(sensitive)"');
    }
  });

  test("is whatever a marked place is set to, though it sounds like a name", async () => {
    expect(await linesOf(database('"super-secret-password"'))).toEqual([2]);
  });

  test("is found as a plain word in a script", async () => {
    expect(
      await linesOf(locals("boot = <<-EOT", "export DB_PASSWORD=sunshine", "login(password=given)", "EOT")),
    ).toEqual([3]);
  });

  test.each([
    `boot = "echo 'ops:PlainOldWords!' | chpasswd"`,
    'proxy_password = "sunshine"',
    'chart = { name = "env.TRUST_STORE_PASSWORD", value = "sunshine" }',
    'login = { password = { value = "sunshine" } }',
  ])("is found in %s", async (line) => {
    expect(await linesOf(locals(line))).toEqual([2]);
  });

  test("is found in triggers and keepers, and their ordinary values are not", async () => {
    const code = [
      block(
        'resource "null_resource" "a"',
        "triggers = {",
        `db_password = "${PASSWORD}"`,
        `schema_hash = "${KEY}"`,
        "}",
      ),
      block('resource "random_id" "b"', "keepers = {", `api_token = "${OTHER_KEY}"`, 'image = "ami-0a1b2c3d"', "}"),
      block('resource "terraform_data" "c"', 'triggers_replace = { admin_password = "letmein" }'),
    ];
    expect(await linesOf(code.join(""))).toEqual([3, 9, 14]);
  });
});

describe("comments", () => {
  test.each([
    `# db_password = "${PASSWORD}"`,
    '// admin_password = "sunshine"',
    `/* api_token = "${KEY}" */`,
    `# Ask Kim before you revoke ${GITHUB_TOKEN}.`,
    `# curl -H "Authorization: Bearer ${KEY}" https://api`,
    `size = 2 # password: ${PASSWORD}`,
    `# env { name = "API_KEY", value = "${KEY}" }`,
  ])("hold a secret that is masked, and that no fix can move: case %#", async (line) => {
    for (const ending of ["\n", "\r\n"]) {
      const checked = await check({ "main.tf": block('resource "acme_app" "a"', line).replaceAll("\n", ending) });
      expect(checked.findings).toEqual([expect.stringMatching(/^secret\/hardcoded \w+ main.tf:2$/)]);
      expect(checked.fixKinds).toEqual([]);
      expect(checked.details.excerpt("/infra/main.tf", 1, 1)[0]).not.toMatch(/sunshine|Hs2Kd9|mQ2v/);
    }
  });

  test("are read as the code that they were", async () => {
    expect(await linesOf(variable("db_password", `# default = "${PASSWORD}"`))).toEqual([2]);
    expect(await linesOf(variable("db_password", `default = "${PASSWORD}"`).replace(/^(?=.)/gm, "# "))).toEqual([2]);
  });

  test("are searched in variable files and in JSON", async () => {
    expect(await linesOf({ "main.tf": "", "a.tfvars": `\n# token = "${KEY}"\n` })).toEqual([2]);
    expect(await linesOf({ "main.tf.json": `{\n"//": "was password=${KEY}"\n}` })).toEqual([2]);
  });

  test.each([
    "# The password is rotated by the job Rotate2Weekly.",
    '# password = "password"',
    "# password = var.db_password",
    '# Example of a valid password: "MyDBPassword123!"',
    "# Log in at http://app:<token>@host:port",
  ])("may speak of secrets: %s", async (line) => {
    expect(await linesOf(`${line}\n`)).toEqual([]);
  });

  test("can be silenced", async () => {
    expect(await linesOf(`# token = "${KEY}" # a\n`)).toEqual([1]);
    expect(await linesOf(`/* token = "${KEY}" */ # driftlens:ignore secret/hardcoded\n`)).toEqual([]);
  });
});

test("an issuer's token is found once, wherever in the code it stands", async () => {
  const code =
    variable("a", `description = "Use ${GITHUB_TOKEN}"`) +
    locals(`b = var.a == "${GITHUB_TOKEN}"`, `c = "${GITHUB_TOKEN}"`);
  expect(await linesOf(code)).toEqual([2, 5, 6]);
});
