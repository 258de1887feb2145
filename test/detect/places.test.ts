import { describe, expect, test } from "vitest";
import { check } from "../support/engine";
import { planJson, update } from "../support/plan";
import { everythingIn, gateOver, schemaOf } from "./reports";
import { base64, textPlan } from "./samples";

const APP = 'resource "acme_app" "a" {\n}\n';
const appWith = (body: string, rest = "") => `resource "acme_app" "a" {\n${body}\n}\n${rest}\n`;
/** Someone changed it outside, and the plan changes it back. Both words are too plain for any pattern. */
const drift = (name: string, shape: (word: string) => unknown = (word) => word, address = "acme_app.a") =>
  update(address, { [name]: [shape("tulip"), shape("anvil"), shape("tulip")] });
const WORDS = /tulip|anvil/;

test("drift on an attribute that only the schema marks, or on an unmarked password, quotes no value", async () => {
  const schema = schemaOf({ attributes: { handshake: { type: "string", optional: true, sensitive: true } } });
  const sides = ["tulip", "anvil", "tulip"];
  const checked = await check(APP, [update("acme_app.a", { handshake: sides, admin_password: sides })], { schema });
  expect(checked.causes).toEqual({ handshake: "drift/external-change", admin_password: "drift/external-change" });
  expect(everythingIn(checked)).not.toMatch(WORDS);
});

describe("a value is hidden", () => {
  test.each<[string, string, (word: string) => unknown]>([
    ["under a plural name", "api_keys", (word) => [word]],
    ["under a parent's name", "secrets", (word) => ({ stripe: word })],
    ["deep under a parent's name", "credentials", (word) => [{ vendors: { acme: [word] } }]],
    ["under a key of a map", "tags", (word) => ({ DbPassword: word })],
    ["in a pair", "env", (word) => [{ name: "API_TOKEN", value: word }]],
    ["after an option", "args", (word) => ["--password", word]],
    ["in a list of assignments", "env", (word) => [`DB_PASS=${word}`]],
    ["in a JSON document", "config", (word) => JSON.stringify({ db: { passphrase: word } })],
    ["in a pair in JSON", "config", (word) => JSON.stringify([{ env: [{ value: word, name: "PIN" }] }])],
    ["in JSON in JSON", "config", (word) => JSON.stringify({ body: JSON.stringify({ secrets: { a: word } }) })],
    ["in YAML", "values", (word) => `size: 2\nauth:\n  admins:\n  - ${word}\n`],
    ["in a pair in YAML", "values", (word) => `env:\n- name: TOKEN\n  value: ${word}\n- name: A\n  value: b\n`],
    ["in a block of YAML", "values", (word) => `password: |\n  first\n  ${word}\nsize: 2\n`],
    ["in a section of an INI file", "config", (word) => `[secrets]\nstripe = ${word}\n[app]\nsize = 2\n`],
    ["in a script", "user_data", (word) => `#!/bin/sh\r\nexport ROOT_PW='${word}'\r\n`],
    ["in a script in base64", "user_data", (word) => base64(`#!/bin/sh\nexport ROOT_PW=${word}\n`)],
  ])("%s", async (_, name, shape) => {
    const said = everythingIn(await check(APP, [drift(name, shape)]));
    expect(said).not.toMatch(WORDS);
    expect(said).not.toMatch(/IyEvYmlu/);
  });

  test("when it is a number", async () => {
    expect(everythingIn(await check(APP, [update("acme_app.a", { pin: [731, 942, 731] })]))).not.toMatch(/731|942/);
  });

  test("in a member of a set that is added", async () => {
    const [kept, added] = [
      { name: "A", value: "b" },
      { name: "DB_PASSWORD", value: "anvil" },
    ];
    const checked = await check(APP, [update("acme_app.a", { env: [[kept], [added, kept], [kept]] })]);
    expect(checked.messages[0]).toContain('removes `{ name = "DB_PASSWORD", value = (sensitive) }`');
  });

  test("where the bundled schema or a provider fact marks it", async () => {
    const changes = [drift("value", undefined, "aws_ssm_parameter.a"), drift("value", undefined, "acme_secret.a")];
    for (const change of changes) expect(everythingIn(await check("", [change]))).not.toMatch(WORDS);
  });

  test("in a nested block that the schema marks, and so are the keys of a marked map", async () => {
    const marked = (type: unknown) => ({ type, optional: true, sensitive: true });
    const schema = schemaOf({
      attributes: { grants: marked(["map", "string"]) },
      block_types: { peer: { nesting_mode: "list", block: { attributes: { greeting: marked("string") } } } },
    });
    for (const change of [drift("peer", (greeting) => [{ greeting }]), drift("grants", (word) => ({ [word]: "rw" }))]) {
      expect(everythingIn(await check(APP, [change], { schema }))).not.toMatch(WORDS);
    }
  });

  test.each([
    ["a sensitive variable", "var.a", 'variable "a" {\n  sensitive = true\n}'],
    ["an ephemeral variable", '"${local.a}"', 'locals {\n  a = var.a\n}\nvariable "a" {\n  ephemeral = true\n}'],
    ["sensitive()", "sensitive(var.a)", 'variable "a" {}'],
    ["a variable with a password's name", "lower(var.db_password)", 'variable "db_password" {}'],
    ["a part of a variable", "var.db.password", 'variable "db" {}'],
    ["a marked attribute", "aws_ssm_parameter.b.value", 'resource "aws_ssm_parameter" "b" {}'],
    ["a generated password, unmarked", "nonsensitive(random_password.b.result)", 'resource "random_password" "b" {}'],
  ])("where %s flows to, though the plan has no mark", async (_, expression, rest) => {
    expect(everythingIn(await check(appWith(`note = ${expression}`, rest), [drift("note")]))).not.toMatch(WORDS);
  });

  test("with its keys, where a sensitive map flows to", async () => {
    const code = appWith("grants = var.a", 'variable "a" {\n  sensitive = true\n}');
    expect(everythingIn(await check(code, [drift("grants", (word) => ({ [word]: "rw" }))]))).not.toMatch(WORDS);
  });

  test("in the provider's copy of a protected place", async () => {
    const sides = ["tulip", "anvil"].map((Note) => ({ Note }));
    const code = appWith("tags = { Note = var.a }", 'variable "a" {\n  sensitive = true\n}');
    const checked = await check(code, [update("acme_app.a", { tags: sides, tags_all: sides })]);
    expect(everythingIn(checked)).not.toMatch(WORDS);
  });

  test("in plan text, and in its excerpt", async () => {
    const plan = textPlan(
      "  # acme_app.a will be updated in-place",
      '  ~ resource "acme_app" "a" {',
      "      ~ secrets = {",
      '          ~ "stripe" = "anvil" -> "tulip"',
      "        }",
      '      ~ size    = "small" -> "large"',
      "    }",
    );
    const checked = await check("", plan);
    const excerpt = checked.details.excerpt("/infra/plan.txt", 0, 20).join("\n");
    expect(everythingIn(checked) + excerpt).not.toMatch(WORDS);
    expect(excerpt).toContain('"small" -> "large"');
  });
});

test("no edit is offered that would hold a value from a protected place", async () => {
  const checked = await check(appWith('pin = "123"'), [update("acme_app.a", { pin: ["123", "987", "123"] })]);
  expect(checked.fixKinds).toEqual(["ignore-changes"]);
  expect(checked.withheld.map(({ kind }) => kind)).toEqual(["accept-remote"]);
});

test.each([
  ["instance_type", "t3.micro", "m5.2xlarge"],
  ["key_name", "deploy-blue", "deploy-green"],
  ["kms_key_arn", "arn:aws:kms:eu-west-1:1:alias/a", "arn:aws:kms:eu-west-1:1:alias/b"],
  ["secret", "projects/a/secrets/one", "projects/a/secrets/two"],
  ["secret_name", "orders", "billing"],
  ["http_tokens", "required", "optional"],
  ["minimum_password_length", 14, 8],
  ["access_token_validity", 60, 90],
  ["authorization_type", "AWS_IAM", "CUSTOM"],
  ["partition_key", "tenant", "region"],
])("an ordinary %s stays visible", async (name, ours, theirs) => {
  const change = update("acme_app.a", { [name]: [ours, theirs, ours], password: ["admin", "admin"] });
  const { messages } = await check(APP, [change]);
  expect(messages[0]).toContain(`to \`${JSON.stringify(theirs)}\``);
  expect(messages[0]).toContain(`to \`${JSON.stringify(ours)}\``);
});

describe("a copy under no name is masked when the secret is known from", () => {
  const SECRET = "walnut/harbour 7";
  const variable = 'variable "login" {\n  sensitive = true\n}\n';
  const values = { password: SECRET };
  const stored = (type: string, attributes: object) =>
    JSON.stringify({
      version: 4,
      serial: 1,
      lineage: "a",
      resources: [{ mode: "managed", type, name: "a", instances: [{ attributes }] }],
    });
  const state = {
    values: { root_module: { resources: [{ address: "acme_app.a", mode: "managed", type: "acme_app", values }] } },
  };

  test.each<[string, Record<string, string>, Record<string, string>?]>([
    [
      "another environment's var file",
      { "main.tf": variable, "a.tfvars": 'login = "x"', "b.tfvars": `login = "${SECRET}"` },
    ],
    ["a var file in JSON", { "main.tf": variable, "a.tfvars.json": JSON.stringify({ login: SECRET }) }],
    [
      "a var file whose value would flow to a password",
      { "main.tf": appWith("password = var.db.word", 'variable "db" {}'), "a.tfvars": `db = { word = "${SECRET}" }` },
    ],
    ["sensitive()", { "main.tf": `locals {\n  a = sensitive("${SECRET}")\n}\n` }],
    [
      "a local that flows to a password",
      { "main.tf": appWith("password = local.a", `locals {\n  a = "${SECRET}"\n}`) },
    ],
    [
      "a plan's variable",
      { "main.tf": variable },
      { "plan.json": planJson([], { variables: { login: { value: SECRET } } }) },
    ],
    [
      "a plan's variable, by its name",
      {},
      { "plan.json": planJson([], { variables: { db_pass: { value: SECRET } } }) },
    ],
    [
      "an attribute that doesn't change",
      {},
      { "plan.json": planJson([update("acme_app.a", { password: [SECRET, SECRET], n: [1, 2] })]) },
    ],
    [
      "a resource that doesn't change",
      {},
      { "plan.json": planJson([{ address: "acme_app.a", remote: values, planned: values, actions: ["no-op"] }]) },
    ],
    ["the state inside a plan", {}, { "plan.json": planJson([], { prior_state: state }) }],
    ["a state, by a name", {}, { "a.tfstate": stored("acme_app", values) }],
    ["a state, by the schema", {}, { "a.tfstate": stored("aws_ssm_parameter", { value: SECRET }) }],
  ])("%s", async (_, files, documents) => {
    const outputMask = await gateOver(files, documents);
    expect(outputMask.string(`seeding with ${SECRET} for orders`)).toBe("seeding with (sensitive) for orders");
  });
});

test.each(["sunflower", "mosupiletemanobi", "tulip.canyon.7", "https://hooks.example.net/a/b", "40771234"])(
  "a member of a marked collection, %s, is masked where it is copied",
  async (answer) => {
    const planned = { rules: [{ protocol: "postgresql", answer }] };
    const plan = planJson([{ address: "acme_app.a", planned, sensitive: [["rules"]] }]);
    const outputMask = await gateOver({}, { "plan.json": plan });
    expect(outputMask.string(`q=${answer} via "postgresql"`)).toBe('q=(sensitive) via "postgresql"');
  },
);

test("what a secret is built with stays readable elsewhere", async () => {
  const locals = 'locals {\n  env = "production"\n  host = "db.internal.example.com"\n  size = "db.t3.micro"\n}';
  const outputMask = await gateOver({
    "main.tf": appWith('dsn = "pg://${local.env}@${local.host}/x"\nsecrets = { instance_class = local.size }', locals),
  });
  const words = '"production" "db.internal.example.com" "db.t3.micro"';
  expect(outputMask.string(words)).toBe(words);
});
