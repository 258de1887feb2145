// Secrets with no name of their own: words of a command, fields of `.pgpass`, and Helm's settings.
import { describe, expect, test } from "vitest";
import { check } from "../support/engine";
import { planJson, update } from "../support/plan";
import { redacted } from "./redacted";
import { everythingIn } from "./reports";
import { textPlan } from "./samples";

const WORDS = /tulip|anvil/;
const logOf = (text: string) => `2026-01-01T00:00:00.000Z [DEBUG] provider.acme: sent:\n${text}\n`;

/** The code spells out one value, and someone has set another outside. */
async function reportOn(shape: (word: string) => unknown) {
  const [ours, theirs] = [shape("tulip"), shape("anvil")];
  const code = `resource "acme_app" "a" {\n  set = ${JSON.stringify(ours)}\n}\n`;
  return everythingIn(await check(code, [update("acme_app.a", { set: [ours, theirs, ours] })]));
}

describe.each([
  "mysql --password WORD",
  "/usr/bin/mysql -u app -pWORD",
  "redis-server --requirepass WORD",
  "redis-server --masterauth WORD",
  "CMD redis-cli -a WORD ping",
  "sqlcmd -S db -P WORD",
  "curl -u app:WORD https://example.net",
  "htpasswd -b users app WORD",
  "rabbitmqctl add_user app WORD",
  "vault kv put kv/app stripe=WORD",
  "aws ssm put-parameter --name a --value WORD",
])("the list of %s", (line) => {
  const listOf = (word: string) => line.replace("WORD", word).split(" ");
  const list = listOf("tulip");

  test("is masked", async () => expect(await reportOn(listOf)).not.toMatch(WORDS));
  test("is masked in a document", async () =>
    expect(await reportOn((word) => JSON.stringify([{ command: listOf(word) }]))).not.toMatch(WORDS));

  test.each([
    ["JSON", JSON.stringify({ command: list })],
    ["JSON with CRLF", JSON.stringify({ command: list }, null, 2).replaceAll("\n", "\r\n")],
    ["a quoted body", `body=${JSON.stringify(JSON.stringify({ command: list }))}`],
    ["Python", `args=${JSON.stringify(list).replaceAll('"', "'")}`],
    ["a Dockerfile", `CMD ${JSON.stringify(list)}`],
    ["YAML", `command:\n${list.map((word) => `  - ${word}\n`).join("")}`],
    ["plan text", `  + command = [\n${list.map((word) => `      + "${word}",\n`).join("")}    ]`],
  ])("is redacted in %s", async (_, text) => {
    const result = await redacted(logOf(text));
    expect(result).not.toMatch(WORDS);
    expect(result).toContain(list[0]);
  });
});

test("a word of a list is secret whole, whatever a shell would make of it", async () => {
  expect(await redacted(logOf('["redis-cli", "-a", "tulip; an #anvil", "ping"]'))).toMatch(/"REDACTED-\w+", "ping"/);
});

test.each(['["ssh", "-p", "2222", "host"]', '["mysql", "-u", "app", "shop"]', '["login", "logout", "home"]'])(
  "%s stays",
  async (list) => expect(await redacted(logOf(list))).toBe(logOf(list)),
);

describe(".pgpass", () => {
  test.each([
    "db.example.net:5432:shop:app:WORD",
    "*:*:*:postgres:WORD",
    "# replica\r\n10.0.0.4:6432:*:app:a\\:b WORD\r\n",
    'echo "localhost:5432:shop:app:WORD" > ~/.pgpass',
    "echo $HOST:$PORT:shop:app:WORD >> file",
  ])("%j is masked and redacted", async (form) => {
    expect(await reportOn((word) => form.replace("WORD", word))).not.toMatch(WORDS);
    const text = form.replace("WORD", "tulip");
    expect(await redacted(`${text}\n`)).not.toMatch(WORDS);
    expect(await redacted(logOf(`body=${JSON.stringify({ content: `\n${text}\n` })}`))).not.toMatch(WORDS);
  });

  test.each([
    "fe80:1234:abcd:ef01:2345:6789:abcd:ef01",
    "arn:aws:logs:*:*:log-group:app:*",
    "daemon:*:19000:0:99999:7:::",
    "-L localhost:8080:db:5432",
    "db:5432:shop:app:$PGPASSWORD",
  ])("%s stays", async (line) => expect(await redacted(logOf(line))).toBe(logOf(line)));
});

describe("a Helm setting that another one names", () => {
  const settings = (name: string, word: string) => [
    { name: "extraEnv[0].name", value: name },
    { name: "extraEnv[1].name", value: "LOG_LEVEL" },
    { name: "extraEnv[1].value", value: "verbose" },
    { name: "extraEnv[0].value", value: word },
  ];
  const list = settings("DB_PASSWORD", "tulip");
  const blocks = (sign: string, items = list) =>
    items.map(({ name, value }) => `  ${sign}set {\n    ${sign}name = "${name}"\n    ${sign}value = "${value}"\n  }\n`);
  const planText = (items) =>
    textPlan(
      "  # helm_release.a will be created",
      '  + resource "helm_release" "a" {',
      ...blocks("  + ", items),
      "    }",
    );

  test("is masked in a list and in a map", async () => {
    const asMap = (word) => Object.fromEntries(settings("DB_PASSWORD", word).map(({ name, value }) => [name, value]));
    for (const report of [await reportOn((word) => settings("DB_PASSWORD", word)), await reportOn(asMap)]) {
      expect(report).not.toMatch(WORDS);
      expect(report).toContain("verbose");
    }
  });

  test("shows under an ordinary name", async () =>
    expect(await reportOn((word) => settings("FLOWER", word))).toContain("anvil"));

  test.each([
    ["main.tf", `resource "helm_release" "a" {\n${blocks("").join("")}}\n`],
    ["plan.json", planJson([update("helm_release.a", { set: [[], [], list] })])],
    ["plan.txt", planText(list)],
    ["debug.log", logOf(JSON.stringify({ set: list }))],
  ])("is redacted in %s", async (name, text) => {
    const result = await redacted(text, name);
    expect(result).not.toMatch(WORDS);
    expect(result).toContain("verbose");
  });

  test("is redacted where plan text leaves its name out", async () =>
    expect(await redacted(planText(list.slice(-1)), "plan.txt")).not.toMatch(WORDS));
});
