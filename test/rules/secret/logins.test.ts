// What the fields around a password, and its uses, say about it.
import { describe, expect, test } from "vitest";
import { sampleKindOf } from "../../../server/src/workspace/sample-folders";
import { filler, KEY, PASSWORD } from "../../detect/samples";
import { check } from "../../support/engine";

const block = (header, ...lines) => `${header} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const login = (server, password) => block('provider "vsphere"', `password = ${password}`, `vsphere_server = ${server}`);
const database = (password, ...lines) => block('resource "aws_db_instance" "db"', `password = ${password}`, ...lines);
const input = (name, value) => block(`variable "${name}"`, `default = "${value}"`);
const local = (value) => block("locals", `it = ${value}`);

async function count(code) {
  const { report } = await check(typeof code === "string" ? { "main.tf": code } : code);
  return report.findings.filter(({ rule }) => rule === "secret/hardcoded").length;
}

describe("a login to a made-up server", () => {
  test.each(["1.2.3.4", "203.0.113.9:443", "https://vc.example.com/sdk", "your-server", "<host>", "10.x.x.x"])(
    "%s takes no stock password, but a strong one is reported",
    async (server) => {
      expect(await count(login(`"${server}"`, '"P@ssw0rd"'))).toBe(0);
      expect(await count(login(`"${server}"`, `"${PASSWORD}"`))).toBe(1);
      expect(await count(login(`"${server}"`, '"Harbour#2046"'))).toBe(1);
    },
  );

  test.each(['"10.0.4.7"', '"%"', '"vc.lab.test"', '"hidden.acme.io"', "var.unknown"])(
    "%s may be real",
    async (server) => {
      expect(await count(login(server, '"P@ssw0rd"'))).toBe(1);
    },
  );

  test("is followed through variables, unless a resource gets the password too", async () => {
    const code = input("server", "192.0.2.1") + input("password", "Admin123") + login("var.server", "var.password");
    expect(await count(code)).toBe(0);
    expect(await count(code + database("var.password"))).toBe(1);
  });

  test.each(["%", "app.example.com"])("a new user who may come from %s gets the password", async (host) => {
    expect(await count(block('resource "mysql_user" "app"', `host = "${host}"`, 'password = "password11"'))).toBe(1);
  });

  test("in an object, the server must be the password's own", async () => {
    expect(await count(local('{ db_host = "db.example.org", db_password = "MySecret123!" }'))).toBe(0);
    expect(await count(local('{ mail_host = "mx.example.org", db_password = "MySecret123!" }'))).toBe(1);
    expect(await count(local('{ hostname = "vm.example.org", password = "MySecret123!" }'))).toBe(1);
  });
});

test("a stock value in a variable that nothing reads opens nothing", async () => {
  const rest = input("size", "small") + local("var.size");
  expect(await count(rest + input("db_password", "P@ssw0rd01"))).toBe(0);
  expect(await count(rest + input("db_password", PASSWORD))).toBe(1);
  const declared = rest + block('variable "db_password"');
  const assigned = { "terraform.tfvars": 'db_password = "P@ssw0rd01"\n' };
  expect(await count({ ...assigned, "main.tf": declared })).toBe(0);
  expect(await count({ ...assigned, "main.tf": declared + database('"${var.db_password}"') })).toBe(1);
});

test("a word under ignore_changes stands in for a password that is set by hand", async () => {
  const ignoring = (what) => `lifecycle { ignore_changes = ${what} }`;
  expect(await count(database('"password"', ignoring("[password]")))).toBe(0);
  expect(await count(database('"password"', ignoring("[tags]")))).toBe(1);
  expect(await count(database('"Password1234!"', ignoring("[password]")))).toBe(1);
});

test.each([
  ["a login record", local('[for name in var.users : { username = name, password = "password" }]')],
  [
    "a module's object",
    block('module "db"', 'source = "a/b/c"', 'first = { user = "ops", password = "main-password" }'),
  ],
  ["a resource's argument", block('resource "acme_user" "ops"', 'password = "super_secret"')],
  [
    "what goes there",
    input("root_password", "super_secret") + block('resource "acme_vm" "a"', "password = var.root_password"),
  ],
  ["a phrase in an object", local('{ db_password = "mysecretpassword" }')],
  ["a short name", block("locals", `db_pw = "${PASSWORD}"`)],
  ["a key under a vague name", block('provider "acme"', `key = "${filler(32)}"`)],
  ["an AppRole", local(`{ role_id = "web", secret_id = "${KEY}" }`)],
  ["a line that doesn't parse", block('provider "acme"', `api_key = '${KEY}'`)],
])("a secret is found in %s", async (_, code) => {
  expect(await count(code)).toBe(1);
});

test.each([
  '{ username = "username", password = "password" }',
  '{ username = "orders-db-user", password = "orders-db-password" }',
  '{ username = "ops", password = "orders/db" }',
  '{ username = "ops", password = "VM_Password" }',
  '{ key = "5d0c7e1a92b44f638a1d6e3b0c9f2a47" }',
  `{ secret_id = "${KEY}" }`,
])("%s only names things", async (value) => {
  expect(await count(local(value))).toBe(0);
});

test("a comment that sets a password to the noun shows how it is done", async () => {
  expect(await count('# db_password = "mysecretpassword"\n')).toBe(0);
});

test("a token with a dot is no member of an object", async () => {
  const reading = (value) => ({ "main.tf": local('file("node.yaml")'), "node.yaml": `machine:\n  token: ${value}\n` });
  expect(await count(reading(["wq4r7k", "t2x9c4m7z1p8v3n6"].join(".")))).toBe(1);
  expect(await count(reading("cluster2.bootstrapTokenValue"))).toBe(0);
});

test.each([
  ["a default", (record) => ({ "vars.tf": block('variable "db"', `default = ${record}`) })],
  ["a variable file", (record) => ({ "vars.tf": block('variable "db"'), "terraform.tfvars": `db = ${record}\n` })],
])("a stock value in a field that nothing reads opens nothing, in %s", async (_, filesWith) => {
  const files = filesWith('{ username = "ops", password = "admin123" }');
  expect(await count({ ...files, "main.tf": local("var.db.username") })).toBe(0);
  for (const read of ["var.db", 'var.db["password"]', "var.db[local.key]"])
    expect(await count({ ...files, "main.tf": local(read) })).toBe(1);
});

test.each([
  ['# admin_password = "Password12345!"', 1],
  ['/*\nresource "mysql_user" "a" {\n  plaintext_password = "password"\n}\n*/', 1],
  ['# password = "password"', 0],
  ["# Log in with the password: Password12345!", 0],
  ["# Log in with the password: Harbour#2046", 1],
])("a weak password counts in code that is commented out, and not in prose: %s", async (comment, findings) => {
  expect(await count(`${comment}\nlocals {}\n`)).toBe(findings);
});

test("a user's name beside it shows that a name in another sense is a password's", async () => {
  const password = '  ssm_password = "mossylantern"\n';
  expect(await count(`locals {\n${password}}\n`)).toBe(0);
  expect(await count(`locals {\n  ssm_user = "ops"\n${password}}\n`)).toBe(1);
});

test("an access key beside its secret key is an id", async () => {
  const id = `acme_access_key = "${KEY.slice(2)}"`;
  expect(await count(local(`{ ${id} }`))).toBe(1);
  expect(await count(local(`{ ${id}, acme_secret_key = "${KEY}" }`))).toBe(1);
});

test("a chat's channel is no generated value", async () => {
  expect(await count(block('variable "alerts"', "sensitive = true", 'default = "#production-alerts"'))).toBe(0);
});

test("a variable file that is there to be copied is test data", () => {
  const kinds = ["terraform.template.tfvars", "example.tfvars", "prod.tfvars", "resample.tfvars"].map(sampleKindOf);
  expect(kinds).toEqual(["test-data", "test-data", undefined, undefined]);
});

test.each([
  ["port", '"5432"', 0],
  ["settings", "each.value", 0],
  ["request", "tls_cert_request.a.cert_request_pem", 0],
  ["db_password", "each.value", 1],
  ["settings", "var.marked", 1],
  ["settings", "random_password.a.result", 1],
  ["settings", "module.storage.primary_connection_string", 1],
])("a store's value needs a sign of a credential to be called write-only: %s = %s", async (label, value, expected) => {
  const others = block('variable "marked"', "sensitive = true") + block('resource "random_password" "a"');
  const store = block(`resource "azurerm_key_vault_secret" "${label}"`, `value = ${value}`);
  const { report } = await check({ "main.tf": others + store });
  expect(report.findings.filter(({ rule }) => rule === "secret/write-only")).toHaveLength(expected);
});

test("a long run of the alphabet only fills a length, and a short one is a weak password", async () => {
  expect([await count(database('"1234567890abcdefghij"')), await count(database('"abcde12345"'))]).toEqual([0, 1]);
});

test("a default that says what to pass is none, though a resource would get the same words", async () => {
  const given = input("password", "gitlab-access-token") + database("var.password");
  expect([await count(given), await count(database('"gitlab-access-token"'))]).toEqual([0, 1]);
});
