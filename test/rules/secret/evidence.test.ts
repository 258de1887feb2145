// How much evidence a finding needs, and the corners of a module that it is sought in.
import { describe, expect, test } from "vitest";
import { plainText } from "../../../server/src/base/text";
import { credentialsIn } from "../../../server/src/detect/scan";
import { MOST_EXTRACTED_AT_ONCE } from "../../../server/src/fixes/extract-variable";
import { filler, KEY, PASSWORD } from "../../detect/samples";
import { check } from "../../support/engine";

const block = (header, ...lines) => `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const locals = (...lines) => block("locals", ...lines);

async function linesOf(code) {
  const { report } = await check(typeof code === "string" ? { "main.tf": code } : code);
  return report.findings
    .filter(({ rule }) => rule === "secret/hardcoded")
    .map(({ place }) => place.range.start.line + 1);
}

describe("what is no part of the configuration", () => {
  test.each([
    `"dc01" = {\n  password = "${PASSWORD}"\n}\n`,
    `dc01 = {\n  password = "${PASSWORD}"\n}\n`,
    `{% for host in hosts %}\napi_token = "${KEY}"\n{% endfor %}\n`,
    `"dc01" = {\n  # password = "${PASSWORD}"\n}\n`,
  ])("is searched as text, and masked: case %#", async (fragment) => {
    expect(await linesOf(fragment)).toEqual([2]);
    const [excerpt] = (await check({ "main.tf": fragment })).details.excerpt("/infra/main.tf", 1, 1);
    expect(excerpt).not.toMatch(/Hs2Kd9|mQ2v/);
  });

  test.each(["prod.s3.tfbackend", "backend.hcl", "dev-backend.conf"])("is searched in %s", async (name) => {
    expect(await linesOf({ "main.tf": "", [name]: `key = "prod/app.tfstate"\naccess_key = "${KEY}"\n` })).toEqual([2]);
  });
});

test.each([
  `password_for_admin = "${KEY}"`,
  `client_secret_west_europe = "${KEY}"`,
  'guest_password_linux = "Harbour#2046"',
  'chap = { target_secret = "pass.20461357" }',
])("a secret: case %#", async (line) => {
  expect(await linesOf(locals(line))).toEqual([2]);
});

test.each([
  'password_policy = "Strict2Rules"',
  `secret_version_id = "${KEY}"`,
  'binding = { routing_key = "*.bulk.search_v2_sync" }',
  'admin_password = "YourSecurePassword123!"',
  String.raw`boot = "jq '{\"token\":\"\\($token)\"}'"`,
  'key_names = { vault_client_secret = "app-orders-launch-level0" }',
  'password = "10.xx.xx.xx"',
  `api_token = "EXAMPLE-${KEY}"`,
  `boot = "gpg --keyserver hkp://keys.acme.dev --recv-keys ${"7B41D9E0C3".repeat(4)}"`,
  'boot = "set api-key 123456789012345678901234567890"',
  'password = sensitive("This is only set for a replicated deployment.")',
])("no secret: case %#", async (line) => {
  expect(await linesOf(locals(line))).toEqual([]);
});

test("a block full of secrets has a fix for some at a time, and says so for the rest", async () => {
  const lines = Array.from(
    { length: MOST_EXTRACTED_AT_ONCE + 2 },
    (_, at) => `db${at}_password = "${filler(20)}${at}"`,
  );
  const { offered, withheld } = await check({ "main.tf": locals(...lines) });
  expect(offered).toHaveLength(MOST_EXTRACTED_AT_ONCE);
  expect(withheld.map(({ reason }) => plainText(reason))).toEqual(Array(2).fill(expect.stringContaining("at a time")));
});

describe.each(["password", "Password", "password-2"])("the word %s", (word) => {
  const login = (value) => block('provider "acme"', `password = ${value}`);
  const user = (value) => block('resource "acme_user" "a"', `password = ${value}`);
  const given = (code) => ({
    "main.tf": `variable "password" {}\n${code}`,
    "terraform.tfvars": `password = "${word}"\n`,
  });

  test("is a password when a resource is given it", async () => {
    expect(await linesOf(user(`"${word}"`))).toEqual([2]);
    expect(await linesOf(block('resource "acme_vm" "a"', `account {\n  password = "${word}"\n}`))).toEqual([3]);
    expect(await linesOf(given(login("var.password") + user("var.password")))).toEqual([1]);
  });

  test("is a blank to fill in when a provider logs in with it, or nothing takes it", async () => {
    expect(await linesOf(login(`"${word}"`))).toEqual([]);
    expect(await linesOf(given(login("var.password")))).toEqual([]);
    expect(await linesOf(given(""))).toEqual([]);
    expect(await linesOf(block('variable "password"', `default = "${word}"`) + login("var.password"))).toEqual([]);
  });
});

test("a passed test in a log is no password, but a variable of that name is", () => {
  const found = (line) => credentialsIn(`${line}\n`).map(({ start, end }) => line.slice(start, end));
  expect(found("--- PASS: TestAccDnsmxrec_ip6_basic (6.37s)")).toEqual([]);
  expect(found("    --- PASS: TestAccL4param/with_2_rules (0.05s)")).toEqual([]);
  expect(found("PASS: TestAccL4param")).toEqual(["TestAccL4param"]);
});

test.each([
  ["aws_cognito_identity_pool.web.id", false],
  ["data.auth0_tenant.own.domain", false],
  ['"+4420461357"', false],
  ['"https://pager.acme.dev/"', false],
  ["var.database_username", false],
  ['"rediss://${aws_elasticache_cluster.a.primary_endpoint_address}:6379"', false],
  ['"postgres://app:${var.password}@${var.host}"', true],
  ["tls_cert_request.web.cert_request_pem", false],
  ['"${htpasswd_password.web.bcrypt}\\n"', false],
  ['jsonencode({ host = var.host, script = file("run.sh") })', false],
  ["jsonencode({ host = var.host, password = var.login })", true],
  ["var.webhook_url", true],
  ["random_id.signing.id", true],
  ["auth0_client.web.client_secret", true],
])("a store that is given %s needs a write-only argument: %s", async (value, isAdvised) => {
  const code = block('resource "aws_secretsmanager_secret_version" "a"', `secret_string = ${value}`);
  const { report } = await check({ "main.tf": code });
  expect(report.findings.some(({ rule }) => rule === "secret/write-only")).toBe(isAdvised);
});

test.each([
  ['resource "aws_secretsmanager_secret_version" "master_username"', 'secret_string = "root"', false],
  ['resource "aws_secretsmanager_secret_version" "master_password"', 'secret_string = "root"', true],
  ["locals", 'env = { name = "DOCKER_PASSWORD", value = "hub:Login4you", type = "SECRETS_MANAGER" }', false],
  ["locals", 'env = { name = "DOCKER_PASSWORD", value = "hub:Login4you", type = "PLAINTEXT" }', true],
  ["locals", 'pages = { change_password = "B2C_1_PasswordReset" }', false],
  ["locals", 'rights = { reset_password = "00299570-246d-11d0-a768-00aa006e0529" }', false],
  ["locals", 'reset_password = "Harbour#2046"', true],
  ["locals", 'claims = { user = "preferred_username", password = "userPassword" }', false],
])("in %s, %s is a written secret: %s", async (header, line, isSecret) => {
  const { report } = await check({ "main.tf": block(header, line) });
  expect(report.findings.some(({ rule }) => rule === "secret/hardcoded")).toBe(isSecret);
});

test.each([
  ["deploy_api_token", false],
  ["mossy_lantern", true],
])("a token %s that goes into a password is a secret: %s", async (value, isSecret) => {
  const code =
    block("locals", `api_token = "${value}"`) + block('resource "aws_db_instance" "a"', "password = local.api_token");
  const { report } = await check({ "main.tf": code });
  expect(report.findings.some(({ rule }) => rule === "secret/hardcoded")).toBe(isSecret);
});
