// Code that is there to be read: guides, providers' manuals and examples.
import { describe, expect, test } from "vitest";
import { Workspace } from "../../server/src/workspace/workspace";
import { filler, GITHUB_TOKEN, KEY, logOf, PASSWORD, PRIVATE_KEY } from "../detect/samples";
import { MemoryHost } from "./memory-host";
import { planText } from "./samples";

const block = (header, line) => `${header} {\n  ${line}\n}\n`;
const user = (line) => block('resource "acme_user" "a"', line);
const login = (value) => block('provider "acme"', `password = ${value}`);
const guide = (code) => `Try this.\n\`\`\`hcl\n${code}\`\`\`\n\`\`\`\n${planText("web")}\`\`\`\n`;

async function check(file, text, { isNamed = false } = {}) {
  const workspace = new Workspace(new MemoryHost({ [`/w/${file}`]: text }), { folders: ["/w"] });
  await workspace.load();
  if (isNamed) await workspace.addInput({ file: `/w/${file}` });
  const analyses = workspace.analyseAll();
  const findings = analyses.flatMap(({ report, details }) =>
    report.findings
      .filter(({ rule }) => rule.startsWith("secret/"))
      .map((finding) => ({ rule: finding.rule, fixes: details.fixesOf(finding).offered })),
  );
  return {
    rules: findings.map(({ rule }) => rule),
    fixes: findings.flatMap(({ fixes }) => fixes.map(({ kind }) => kind)),
    excerpt: analyses.flatMap(({ details }) => details.excerpt(`/w/${file}`, 0, 4)).join("\n"),
    roots: analyses.length,
  };
}

describe.each(["docs/guide.html.markdown", "notes/412.txt"])("the write-up %s", (file) => {
  const sample = guide(user(`password = "${PASSWORD}"`));

  test("gives no finding for a sample, and masks it", async () => {
    const { rules, excerpt } = await check(file, sample);
    expect(rules).toEqual([]);
    expect(excerpt).toContain("password");
    expect(excerpt).not.toContain(PASSWORD);
    expect((await check(file, `${guide("")}raw_key = "${KEY}"\n`)).rules).toEqual([]);
  });

  test("gives one for a token or a private key, and is not edited", async () => {
    const withToken = await check(file, guide(user(`token = "${GITHUB_TOKEN}"`)));
    expect(withToken).toMatchObject({ rules: ["secret/hardcoded"], fixes: [] });
    expect((await check(file, `${guide("")}Use ${GITHUB_TOKEN}\n`)).rules).toEqual(["secret/in-log"]);
    expect((await check(file, `${guide("")}${PRIVATE_KEY}\n`)).rules).toContain("secret/in-log");
  });

  test("is judged in full once it is named", async () => {
    const named = await check(file, sample, { isNamed: true });
    expect(named).toMatchObject({ rules: ["secret/hardcoded"], fixes: ["extract-variable"] });
  });
});

test.each(["apply.log", "ci.txt"])("%s is a log even if it prints Markdown", async (file) => {
  const log = `${logOf(`Authorization: Bearer ${KEY}`)}\`\`\`\ndone\n\`\`\`\n`;
  expect((await check(file, log)).rules).toEqual(["secret/in-log"]);
});

test.each(["---\n# Generated.\n\npage_title: Upgrading\n---\n", "```release-note:bug\nFixed.\n```\n"])(
  "the plan in a manual or a release note is nobody's: case %#",
  async (start) => {
    expect((await check("12.txt", start + guide(""))).roots).toBe(0);
  },
);

describe("a provider's manual", () => {
  const file = "examples/resources/acme_user/resource.tf";

  test("prints keys that are only masked", async () => {
    const { rules, excerpt } = await check(file, user(`api_key = "${KEY}"`));
    expect(rules).toEqual([]);
    expect(excerpt).not.toContain(KEY);
  });

  test.each([`token = "${GITHUB_TOKEN}"`, `private_key = ${JSON.stringify(PRIVATE_KEY)}`])(
    "may still leak a token or a private key: case %#",
    async (line) => {
      expect((await check(file, user(line))).rules).toEqual(["secret/hardcoded"]);
    },
  );

  test("needs no write-only argument for a dummy", async () => {
    const database = (value) => block('resource "aws_db_instance" "a"', `password = ${value}`);
    expect((await check(file, database(`"${PASSWORD}"`))).rules).toEqual([]);
    expect((await check(file, database("var.password"))).rules).toEqual(["secret/write-only"]);
  });
});

describe.each(["examples/main.tf", "samples/basic/main.tf", "ResourceExamples/main.tf"])("in %s", (file) => {
  test.each(["something", "admin", "Password123"])("%s is a stand-in only as a login", async (word) => {
    const variable = block('variable "password"', `default = "${word}"`);
    const { rules, excerpt } = await check(file, login(`"${word}"`));
    expect(rules).toEqual([]);
    expect(excerpt).not.toContain(word);
    expect((await check(file, variable + login("var.password"))).rules).toEqual([]);
    expect((await check(file, user(`password = "${word}"`))).rules).toEqual(["secret/hardcoded"]);
    expect((await check("live/main.tf", login(`"${word}"`))).rules).toEqual(["secret/hardcoded"]);
  });

  test.each([PASSWORD, "Harbour#2046", KEY])("a login of someone's own is a secret: case %#", async (value) => {
    expect((await check(file, login(`"${value}"`))).rules).toEqual(["secret/hardcoded"]);
  });
});

test.each([
  ["access_key", `${filler(18)}..`, false],
  ["access_key", `${filler(10)}..Wn9eCt`, false],
  ["access_key", `${filler(42)}..`, true],
  ["password", "Harbour2046..", true],
])("two dots cut a key short, unless they pad it: case %#", async (name, value, isReported) => {
  const { rules, excerpt } = await check("main.tf", user(`${name} = "${value}"`));
  expect(rules.includes("secret/hardcoded")).toBe(isReported);
  expect(excerpt).not.toContain(value);
});

test.each([
  ['join(",", local.servers[*].db_fqdn)', []],
  ['join(",", local.servers[*].password)', ["secret/write-only"]],
  ['join(",", random_id.keys[*].id)', ["secret/write-only"]],
])("a store that is given %s", async (value, rules) => {
  const code = block('resource "aws_secretsmanager_secret_version" "a"', `secret_string = ${value}`);
  expect((await check("main.tf", code)).rules).toEqual(rules);
});

test.each([
  ["http://10.20.20.1:5000/v3/", ["secret/hardcoded"]],
  ["http://127.0.0.1:5000/v3/", []],
])("an example's login to %s", async (url, rules) => {
  const code = block('provider "openstack"', `auth_url = "${url}"\n  password = "keystone"`);
  expect((await check("examples/main.tf", code)).rules).toEqual(rules);
});

test("words with a counter are a fixture's dummy, however long", async () => {
  expect((await check("fixtures/main.tf", user('passphrase = "testpassphrase123"'))).rules).toEqual([]);
});
