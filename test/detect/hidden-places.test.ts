// Places that only their surroundings show to be secret, and outputs that are easily forgotten.
import { describe, expect, test } from "vitest";
import { Workspace } from "../../server/src/workspace/workspace";
import { check, ROOT } from "../support/engine";
import { update } from "../support/plan";
import { MemoryHost } from "../workspace/memory-host";
import { everythingIn, gateOver } from "./reports";
import { KEY, textPlan } from "./samples";

const WORDS = /tulip|anvil/;
const appWith = (body: string, rest = "") => `resource "acme_app" "a" {\n${body}\n}\n${rest}\n`;
const sensitive = (name: string, more = "") => `variable "${name}" {\n  sensitive = true\n${more}\n}\n`;

/** The code spells out one value, and someone has set another outside. */
function drifted(name: string, shape: (word: string) => unknown) {
  const [ours, theirs] = [shape("tulip"), shape("anvil")];
  return check(appWith(`${name} = ${JSON.stringify(ours)}`), [update("acme_app.a", { [name]: [ours, theirs, ours] })]);
}

describe("no edit holds what a message masks", () => {
  test.each([
    ["a connection string", "Server=db;Pwd=WORD;"],
    ["a URL", "amqp://app:WORD@mq"],
    ["an option", "-Xmx1g -Ddb.password=WORD"],
    ["XML", '<add key="DbPassword" value="WORD"/>'],
    ["a configuration", "requirepass WORD\n"],
  ])("in %s", async (_, form) => {
    const checked = await drifted("config", (word) => form.replace("WORD", word));
    expect(everythingIn(checked)).not.toMatch(WORDS);
    expect(checked.withheld.map(({ kind }) => kind)).toContain("accept-remote");
  });

  test("in the keys of a moved block", async () => {
    const outputMask = await gateOver({});
    expect(outputMask.edit('moved {\n  from = a.b["https://ci:tulip@git"]\n}')).toBeUndefined();
    expect(outputMask.edit('moved {\n  from = a.b["https://git"]\n}')).toBeDefined();
  });

  test("in a comment that it moves", async () => {
    const outputMask = await gateOver({});
    expect(outputMask.edit('"a", # old password tulip\n')).toBeUndefined();
    expect(outputMask.edit('"a", # Grants a token for the pipeline.\n')).toBeDefined();
  });
});

describe("a neighbour protects", () => {
  test.each<[string, (word: string) => unknown]>([
    ["the data of a Kubernetes Secret", (word) => ({ kind: "Secret", stringData: { stripe: word } })],
    ["the second of a pair", (word) => ["admin_password", word]],
    ["a value that the service is to mask", (word) => ({ key: "stripe", value: word, masked: true })],
    ["a plain parameter with a credential's name", (word) => ({ name: "/shop/smtp_password", insecure_value: word })],
    ["a word of a command", (word) => ["CMD", "redis-cli", "-a", word, "ping"]],
    ["one that is joined to its option", (word) => JSON.stringify([{ command: ["mysql", "-u", "app", `-p${word}`] }])],
    ["a login", (word) => ["curl", "-u", `app:${word}`]],
    ["an option's argument", (word) => ["redis-server", "--requirepass", word]],
  ])("%s", async (_, shape) => expect(everythingIn(await drifted("manifest", shape))).not.toMatch(WORDS));

  test.each<[string, (word: string) => unknown]>([
    ["a ConfigMap", (word) => ({ kind: "ConfigMap", data: { stripe: word } })],
    ["an unmasked value", (word) => ({ key: "stripe", value: word, masked: false })],
    ["a port", (word) => ["ssh", "-p", word]],
    ["a bypass", (word) => ({ bypass: word })],
  ])("but not %s", async (_, shape) => expect(everythingIn(await drifted("manifest", shape))).toMatch(/anvil/));
});

test.each([
  ["ORIGIN_VERIFY", "WORD", true],
  ["ALERTS", "https://chat.example.net/hooks/WORD", true],
  ["CLIENT_ID", "WORD", false],
  ["BUILD_HASH", "WORD", false],
])("a generated word under %s is hidden: %s, %s", async (name, form, isHidden) => {
  const generated = (word: string) => `${KEY}7Qz${word === "tulip" ? "Xw4" : "Jr9"}`.replace(/\W/g, "");
  const checked = await drifted("env", (word) => ({ [name]: form.replace("WORD", generated(word)) }));
  expect(everythingIn(checked).includes(generated("anvil"))).toBe(!isHidden);
});

test.each<[string, unknown]>([
  ["secret_permissions", ["Get", "Set"]],
  ["explicit_auth_flows", ["ALLOW_USER_SRP_AUTH"]],
  ["authorization", "AWS_IAM"],
  ["route_key", "GET /orders/{id}"],
  ["token_url", "https://login.example.net/oauth2/token"],
  ["password_reuse_prevention", 24],
  ["max_tokens", 4096],
  ["cookies", [{ forward: "all" }]],
])("%s only sounds like a credential, and shows", async (name, value) => {
  expect(everythingIn(await check("", [update("acme_app.a", { [name]: [null, value] })]))).not.toContain("(sensitive)");
});

describe("an old value is hidden where the code puts", () => {
  const plan = [update("acme_app.a", { note: ["anvil", "tulip"] })];
  test.each([
    ["a member of a local", "local.db.password", 'locals {\n  db = { password = "tulip" }\n}'],
    ["an item of a member", "local.db.api_keys[0]", 'locals {\n  db = { api_keys = ["tulip"] }\n}'],
    [
      "a field of a stored secret",
      "jsondecode(nonsensitive(data.aws_secretsmanager_secret_version.a.secret_string)).db",
      'data "aws_secretsmanager_secret_version" "a" {}',
    ],
  ])("%s", async (_, expression, rest) => {
    expect(everythingIn(await check(appWith(`note = ${expression}`, rest), plan))).not.toMatch(WORDS);
  });
});

describe("in plan text, which has no marked value to look for", () => {
  test("an attribute that repeats a sensitive argument is hidden", async () => {
    const plan = textPlan(
      "  # terraform_data.a will be updated in-place",
      '  ~ resource "terraform_data" "a" {',
      "      ~ input  = {",
      "          ~ who  = (sensitive value)",
      "        }",
      "      ~ output = {",
      '          - size = "small"',
      '          - who  = "anvil"',
      "        } -> (known after apply)",
      "    }",
    );
    const said = everythingIn(await check("", plan));
    expect(said).not.toMatch(WORDS);
    expect(said).toContain("small");
  });

  test("so is Helm's copy of sensitive values", async () => {
    const code = `resource "helm_release" "a" {\n  values = [yamlencode({ a = var.a })]\n}\n${sensitive("a")}`;
    const metadata = [{ chart: "shop", values: '{"a":"anvil"}' }];
    const said = everythingIn(await check(code, [update("helm_release.a", { metadata: [metadata, []] })]));
    expect(said).not.toMatch(WORDS);
    expect(said).toContain("shop");
  });

  test("and a random string that is used as a password", async () => {
    const code = (name: string) => appWith(`${name} = random_string.a.result`, 'resource "random_string" "a" {}');
    const plan = [update("random_string.a", { result: ["anvilanvil", "tuliptulip"] })];
    expect(everythingIn(await check(code("password"), plan))).not.toMatch(WORDS);
    expect(everythingIn(await check(code("suffix"), plan))).toMatch(WORDS);
  });
});

describe("the key of an address", () => {
  const plan = [
    { address: 'acme_app.a["anvil-harbour"]', remote: { size: 1 } },
    { address: 'acme_app.a["tulip-canyon"]', planned: { size: 1 } },
  ];
  const over = (name: string) =>
    appWith(`for_each = toset(var.${name})`, `variable "${name}" {\n  default = ["tulip-canyon"]\n}`);

  test("is masked if it is a credential, old or new", async () => {
    expect(everythingIn(await check(over("api_keys"), plan))).not.toMatch(WORDS);
  });

  test.each(["secrets", "teams"])("stays if it is one of the %s, which are names", async (name) => {
    const { report } = await check(over(name), plan);
    expect(report.plan.changes.map(({ address }) => address)).toEqual(plan.map(({ address }) => address));
  });
});

describe("a piece is masked if the text around it makes it a credential", () => {
  test.each([
    '"postgres://${local.shown}:${local.word}@db"',
    '"mysql -u ${local.shown} -p${local.word}"',
    "\"curl -H 'Authorization: Bearer ${local.word}' ${local.shown}\"",
    'format("postgres://%s:%s@db", local.shown, local.word)',
    'format("user=%[2]s;password=%[1]s", local.word, local.shown)',
    'join("", ["postgres://", local.shown, ":", local.word, "@db"])',
    'replace(local.shown, "__PASSWORD__", local.word)',
    'templatefile("init.sh", { a = local.shown, b = local.word })',
    "bcrypt(local.word)",
    'base64encode("app:${local.word}")',
    'zipmap(["user", "password"], [local.shown, local.word])',
    '["redis-cli", "-h", local.shown, "-a", local.word]',
    "contains([local.word], var.password)",
  ])("%s", async (expression) => {
    const locals = 'locals {\n  shown = "orders"\n  word = "tulip"\n}\n';
    const outputMask = await gateOver({
      "main.tf": `${locals}${appWith(`note = ${expression}`)}`,
      "init.sh": 'export USER=${a}\nexport DB_PASSWORD="${b}"\n',
    });
    expect(outputMask.excerpt(`${ROOT}/main.tf`, 1, 2)).toEqual(['  shown = "orders"', '  word = "(sensitive)"']);
  });
});

describe("Terraform's error", () => {
  const problemOf = async (summary: string) =>
    (await check("", `Planning failed.\n\n╷\n│ Error: ${summary}\n╵\n`)).report.problems[0].message;

  test.each([
    "expected length of password to be in the range (8 - 41), got tulip",
    '"master_password" contains invalid characters: "tulip anvil"',
    "API key 'tulip-anvil' is not valid",
    'parse "postgres://app:tulip & anvil;!@db/app": invalid userinfo',
  ])("loses the value that it rejects: %s", async (summary) => {
    expect(await problemOf(summary)).toMatch(/\(sensitive\)/);
    expect(await problemOf(summary)).not.toMatch(WORDS);
  });

  test("loses a value from the environment, in each part of the output", async () => {
    const outputMask = await gateOver({});
    const error = (code: string, detail: string) =>
      `Error: Invalid argument\n\n  on main.tf line 7, in resource "acme_app" "a":\n   7:   ${code}\n\n${detail}\n\n`;
    const masked = outputMask.complaint(
      error("a = tonumber(nonsensitive(var.a))", 'Invalid value for "v": cannot convert "tulip\ncanyon" to number') +
        error("b = var.password", 'var.password is "anvil harbour"') +
        error("c = var.c", 'No such user as anvil harbour in "orders"'),
    );
    expect(masked).not.toMatch(/tulip|canyon|anvil/);
    expect(masked.match(/"acme_app" "a"|"v"|"orders"/g)).toHaveLength(5);
  });

  test.each(['secrets "orders-db" already exists', "expected size to be at least 8, got 4", "token refused, got 403"])(
    "keeps all else: %s",
    async (summary) => expect(await problemOf(summary)).toContain(summary),
  );
});

test.each([
  ["Rotate the password every 90 days.", true],
  ["Creates a token for the pipeline, and stores the secret in Vault", true],
  ["The password for the admin is tulip", false],
  ["Log in with the password tulip", false],
  ["Changed the password to tulip", false],
  ["password: tulip", false],
  ["token for tulip-anvil", false],
])("the comment %j shows: %s", async (words, shows) => {
  const outputMask = await gateOver({ "main.tf": `# ${words}\n`, "a.tf.json": JSON.stringify({ "//": words }) });
  for (const name of ["main.tf", "a.tf.json"])
    expect(outputMask.excerpt(`${ROOT}/${name}`, 0, 0).join().includes(words)).toBe(shows);
});

describe("in a workspace", () => {
  async function outputMaskIn(files: Record<string, string>, findsInputs = true) {
    const named = Object.entries(files).map(([name, text]) => [`/infra/${name}`, text]);
    const workspace = new Workspace(new MemoryHost(Object.fromEntries(named)), { folders: ["/infra"], findsInputs });
    await workspace.load();
    const analyses = workspace.analyseAll();
    if (!findsInputs) expect(analyses.map(({ report }) => report.findings)).toEqual([[]]);
    return analyses.find(({ root }) => root.id === "/infra").reporting.outputMask;
  }

  test("what git-crypt guards is secret under any name, but for its settings", async () => {
    const outputMask = await outputMaskIn({
      ".gitattributes": "vaulted.* filter=git-crypt\n",
      "main.tf": appWith('note = file("vaulted.txt")', 'variable "relay" {}'),
      "vaulted.tf": 'locals {\n  stripe = "tulip canyon"\n  region = "eu-west-1"\n  instance_type = "t3.medium"\n}\n',
      "vaulted.auto.tfvars": 'relay = "anvil harbour"\n',
      "vaulted.txt": "tulip meadow\n",
    });
    expect(outputMask.string("tulip canyon, anvil harbour, tulip meadow")).not.toMatch(WORDS);
    expect(outputMask.string('"eu-west-1" "t3.medium"')).toBe('"eu-west-1" "t3.medium"');
  });

  test("a named plan is masked by the state and the var files, which get no findings", async () => {
    const outputs = { a: { value: "tulip canyon", type: "string", sensitive: true } };
    const state = { version: 4, terraform_version: "1.15.5", serial: 1, lineage: "a", outputs, resources: [] };
    const files = { "terraform.tfstate": JSON.stringify(state), "envs/prod.tfvars": `password = "anvil${KEY}"\n` };
    const outputMask = await outputMaskIn({ "main.tf": sensitive("password"), ...files }, false);
    expect(outputMask.string(`tulip canyon, anvil${KEY}`)).toBe("(sensitive), (sensitive)");
  });

  test("Terragrunt's extra arguments fill variables", async () => {
    const extra = 'env_vars = { TF_VAR_a = "tulip" }\narguments = ["-var", "b=anvil", "-var", "c=shown"]';
    const outputMask = await outputMaskIn({
      "main.tf": sensitive("a") + sensitive("b"),
      "terragrunt.hcl": `terraform {\nextra_arguments "a" {\n${extra}\n}\n}\n`,
    });
    const excerpt = outputMask.excerpt("/infra/terragrunt.hcl", 0, 9).join();
    expect(excerpt).not.toMatch(WORDS);
    expect(excerpt).toContain("c=shown");
  });
});

describe("a message quotes no sensitive", () => {
  const rule = (name: string, rank: string) =>
    `resource "acme_rule" "${name}" {\n policy_id = "p"\n rank = ${rank}\n}\n`;
  const rank = sensitive("rank", "default = 731");

  test.each([
    ["in the code alone", "var.rank", undefined],
    ["that only the rival has", "731", undefined],
    ["in a plan", "var.rank", [update("acme_rule.a", { rank: [731, 732, 731] })]],
    ["in a plan, that only the rival has", "731", [update("acme_rule.a", { rank: [731, 732, 731] })]],
  ])("rank %s", async (_, own, plan) => {
    const { messages } = await check(rule("a", own) + rule("b", "var.rank") + rank, plan);
    expect(messages[0]).toContain("is the same here and in");
    expect(messages.join()).not.toContain("731");
    expect((await check(rule("a", "731") + rule("b", "731"), plan)).messages[0]).toContain("is `731` here");
  });

  test("lifetime", async () => {
    const code = (ttl: string) =>
      `resource "vault_token" "a" {\n  ttl = ${ttl}\n}\nprovider "vault" {\n  token = vault_token.a.client_token\n}\n`;
    const { messages } = await check(code("var.ttl") + sensitive("ttl", 'default = "731"'));
    expect(messages[0]).toContain("expires as `ttl` says");
    expect((await check(code('"731"'))).messages[0]).toContain("`ttl = 731`");
  });
});

test("what SOPS decrypts is masked where the plan has no mark", async () => {
  const code = appWith('note = data.sops_file.all.data["note"]', 'data "sops_file" "all" {}');
  const checked = await check(code, [update("acme_app.a", { note: ["tulip", "anvil", "tulip"] })]);
  expect(checked.findings).toHaveLength(1);
  expect(everythingIn(checked)).not.toMatch(WORDS);
});

test.each([
  ["tunnel_secret", "(sensitive)"],
  ["bucket_suffix", "9f86d081884c7d65"],
])("the result of a generator that is called %s is shown as %s", async (name, shown) => {
  const instances = [{ attributes: { byte_length: 8, hex: "9f86d081884c7d65" } }];
  const resources = [{ mode: "managed", type: "random_id", name, instances }];
  const state = JSON.stringify({ version: 4, terraform_version: "1.15.5", serial: 1, lineage: "a", resources });
  expect((await gateOver({}, { "terraform.tfstate": state })).string("9f86d081884c7d65")).toBe(shown);
});
