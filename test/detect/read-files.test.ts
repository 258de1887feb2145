import { describe, expect, test } from "vitest";
import { excerptOf } from "../../server/src/cli/formats/excerpt";
import { check } from "../support/engine";
import { update } from "../support/plan";
import { everythingIn } from "./reports";

// Plain words, so that only their place can give them away.
const [NOW, OLD] = ["tulip-meadow", "walnut-harbour"];
const YAML = 'yamldecode(file("s.yaml"))';
const CSV = 'csvdecode(file("s.csv"))';
const taking = (expression, extra = "") => `resource "acme_log" "a" {\n${extra}  setting = ${expression}\n}\n`;
const drift = (planned, remote, address = "acme_log.a") => [update(address, { setting: [planned, remote, planned] })];
const expectHidden = (checked) => expect(everythingIn(checked)).not.toMatch(/tulip|meadow|walnut|harbour/i);
const acceptRemote = (checked) => checked.offered.find(({ kind }) => kind === "accept-remote");

describe.each([
  ["a YAML key", `${YAML}.password`, { "s.yaml": `password: ${NOW}\n` }],
  ["a parent's key", `${YAML}.passwords.bob`, { "s.yaml": `passwords:\n  bob: ${NOW}\n` }],
  ["a neighbour", `${YAML}[0].value`, { "s.yaml": `- name: DB_PASSWORD\n  value: ${NOW}\n` }],
  ["a parent, with a comment", `${YAML}.passwords.bob`, { "s.yaml": `passwords:\n  bob: ${NOW} # new\n` }],
  ["an alias", `${YAML}.other`, { "s.yaml": `password: &p ${NOW}\nother: *p\n` }],
  ["a JSON key", 'lookup(jsondecode(file("s.json")), "password")', { "s.json": `{"password":"${NOW}"}` }],
  ["a key in trimmed text", 'yamldecode(trimspace(file("s.yaml"))).password', { "s.yaml": `password: ${NOW}\n` }],
  [
    "a key in a template",
    'yamldecode(templatefile("s.tpl", { a = 1 })).password',
    { "s.tpl": `a: \${a}\npassword: ${NOW}\n` },
  ],
  ["a key of a missing file", `${YAML}.password`, {}],
  ["a column", `${CSV}[0].password`, { "s.csv": `user,password\r\nbob,${NOW}\r\n` }],
  ["a column, by a splat", `one(${CSV}[*].password)`, { "s.csv": `user,password\nbob,"${NOW}"\n` }],
  ["a file's name", 'trimspace(file("db_password.txt"))', { "db_password.txt": `${NOW}\n` }],
  ["a file's extension", 'chomp(file("${path.module}/db.password"))', { "db.password": `${NOW}\n` }],
  ["a folder's name", 'file("secrets/db")', { "secrets/db": NOW }],
  ["a document's name", 'yamldecode(file("secrets.yaml")).db', { "secrets.yaml": `db: ${NOW}\n` }],
  [
    "a document's name, above a nested key",
    'jsondecode(file("prod.credentials.json")).services.billing',
    { "prod.credentials.json": `{"services":{"billing":"${NOW}"}}` },
  ],
  ["a document's folder", 'yamldecode(file("secrets/prod.yml")).db', { "secrets/prod.yml": `db: ${NOW}\n` }],
  ["a missing file's name", 'file(".token")', {}],
])("a secret that is named by %s", (_, expression, files) => {
  test("is hidden with its remote value, which no fix writes", async () => {
    const checked = await check({ "main.tf": taking(expression), ...files }, drift(NOW, OLD));
    expectHidden(checked);
    expect(acceptRemote(checked)).toBeUndefined();
  });

  test("stays hidden past a function", async () => {
    const code = taking(`upper(${expression})`);
    expectHidden(await check({ "main.tf": code, ...files }, drift(NOW.toUpperCase(), OLD.toUpperCase())));
  });
});

test("a number in YAML may be a password", async () => {
  const files = { "main.tf": taking(`${YAML}.password`), "s.yaml": "password: 48151623\n" };
  expect(everythingIn(await check(files, drift(48151623, 42108642)))).not.toMatch(/48151623|42108642/);
});

describe("a key that is made of a secret", () => {
  const users = { "s.yaml": `- name: robert\n  password: ${NOW}\n` };
  const byPassword = `{ for u in ${YAML} : upper(u.password) => u }`;
  const key = `["${NOW.toUpperCase()}"]`;
  const repeated = (forEach, address) =>
    check({ "main.tf": taking("14", `  for_each = ${forEach}\n`), ...users }, drift(14, 30, address));

  test.each([
    byPassword,
    `merge({}, ${byPassword})`,
    `merge([${byPassword}]...)`,
    `{ for k, v in ${byPassword} : k => v.name }`,
    `zipmap([for u in ${YAML} : upper(u.password)], ${YAML})`,
    `{ (upper(${YAML}[0].password)) = 1 }`,
    `toset([for u in ${YAML} : upper(u.password)])`,
  ])("is hidden: %s", async (forEach) => expectHidden(await repeated(forEach, `acme_log.a${key}`)));

  test("is hidden in a module's address", async () => {
    const call = `module "m" {\n  source   = "./m"\n  for_each = ${byPassword}\n}\n`;
    const files = { "main.tf": call, "m/main.tf": taking("14"), ...users };
    expectHidden(await check(files, drift(14, 30, `module.m${key}.acme_log.a`)));
  });

  test("is not the name beside it", async () => {
    const checked = await repeated(`{ for u in ${YAML} : u.name => u }`, 'acme_log.a["robert"]');
    expect(checked.report.plan.changes[0].address).toBe('acme_log.a["robert"]');
  });
});

test.each([
  [`${YAML}.size`, "s.yaml", `password: ${NOW}\nsize: small\n`],
  [`${CSV}[0].size`, "s.csv", `user,password,size\nbob,${NOW},small\n`],
  [`${CSV}[0].size`, "s.csv", `size,password\r\nsmall,${NOW}\r\n`],
  ['file("get_token.sh")', "get_token.sh", "small"],
  ['file("secret_name.txt")', "secret_name.txt", "small"],
])("what is no secret is fixed by a narrow edit: %s in %s", async (expression, name, text) => {
  const checked = await check({ "main.tf": taking(expression), [name]: text }, drift("small", "large"));
  expectHidden(checked);
  expect(acceptRemote(checked).edits.map(({ newText }) => newText)).toEqual(["large"]);
  expect(checked.fix("accept-remote").files[name]).toBe(text.replace("small", "large"));
});

test("an edit that would complete a secret is withheld", async () => {
  const files = {
    "main.tf": `${taking('file("motd.txt")')}locals {\n  password = "brave tulip meadow"\n}\n`,
    "motd.txt": "brave new meadow",
  };
  const checked = await check(files, drift("brave new meadow", "brave tulip meadow"));
  expect(acceptRemote(checked)).toBeUndefined();
  expect(everythingIn(checked)).not.toContain("tulip");
});

test("the caret stands under the secret, past other masks on its line", async () => {
  const secret = ["Xk9mQ2vL", "p7Rt4wZb"].join("");
  const line = `  password = var.old ? "" : var.x == "a" ? upper("^10") : "${secret}"`;
  const { report, details } = await check({ "main.tf": `resource "acme_db" "a" {\n${line}\n}\n` });
  const { place } = report.findings.findLast(({ rule }) => rule === "secret/hardcoded");
  const { source, padding } = excerptOf(details, place);
  expect(source.split("(sensitive)").length).toBeGreaterThan(2);
  expect(source.slice(padding.length)).toMatch(/^"?\(sensitive\)"$/);
});

test("a local that is named like a credential protects the field that it stands for", async () => {
  const locals = `locals {\n  settings = { door = "${NOW}" }\n  db_password = local.settings.door\n}\n`;
  const [planned, remote] = [NOW, OLD].map((word) => word.toUpperCase());
  expectHidden(await check(taking("upper(local.db_password)") + locals, drift(planned, remote)));
  const plain = await check(
    taking("upper(local.gate)") + locals.replace("db_password", "gate"),
    drift(planned, remote),
  );
  expect(everythingIn(plain)).toContain(remote);
});
