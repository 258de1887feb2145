// Values that another key of their record shows to be secret, in each form that the record may have.
import { describe, expect, test } from "vitest";
import { check } from "../support/engine";
import { planJson, update } from "../support/plan";
import { redacted } from "./redacted";
import { everythingIn } from "./reports";

const WORDS = /tulip|anvil/;
type Shape = (word: string) => unknown;

const waf = (name: string, word: string) => ({
  search_string: word,
  field_to_match: [{ body: [], single_header: [{ name }] }],
});

async function outputsOf(shape: Shape) {
  const [ours, theirs] = [shape("tulip"), shape("anvil")];
  const changes = [update("acme_app.a", { rule: [ours, theirs, ours] })];
  const checked = await check(`resource "acme_app" "a" {\n  rule = ${JSON.stringify(ours)}\n}\n`, changes);
  const plan = await redacted(planJson(changes), "plan.json");
  const log = await redacted(`[DEBUG] sent: ${JSON.stringify(ours)}\n`);
  return { checked, texts: [everythingIn(checked), plan, log] };
}

describe("a record", () => {
  test.each<[string, Shape]>([
    ["a load balancer's header", (word) => ({ http_header_name: "X-Api-Key", values: [word] })],
    ["the same in the API", (word) => ({ HttpHeaderName: "Authorization", Values: [word] })],
    ["a firewall's header", (word) => waf("x-api-key", word)],
    ["Azure's", (word) => ({ match_values: [word], match_variables: [{ selector: "X-Auth-Token" }] })],
    ["an origin's header", (word) => ({ custom_header: [{ name: "X-Origin-Verify", value: word }] })],
    ["an encrypted value", (word) => ({ isEncrypted: true, value: word })],
    ["a file", (word) => ({ path: "/etc/app/db_password", content: word })],
    ["a file of cloud-init", (word) => `write_files:\n- content: |\n    ${word}\n  path: /run/secrets/db\n`],
    ["a patch", (word) => [{ op: "replace", path: "/credentials/password", value: word }]],
  ])("protects %s", async (_, shape) => {
    const { checked, texts } = await outputsOf(shape);
    for (const text of texts) expect(text).not.toMatch(WORDS);
    expect(checked.report.findings.filter(({ rule }) => rule.startsWith("secret/"))).toEqual([]);
  });

  test.each<[string, Shape]>([
    ["an ordinary header", (word) => ({ http_header_name: "User-Agent", values: [word] })],
    ["a firewall's", (word) => waf("user-agent", word)],
    ["an origin's host", (word) => ({ custom_header: [{ name: "X-Forwarded-Host", value: word }] })],
    ["a plain value", (word) => ({ isEncrypted: false, value: word })],
    ["a plain file", (word) => ({ path: "/etc/motd", content: word })],
    ["a patch of a secret's name", (word) => [{ op: "replace", path: "/secrets/0/name", value: word }]],
  ])("leaves %s", async (_, shape) => {
    for (const text of (await outputsOf(shape)).texts) expect(text).toMatch(WORDS);
  });
});

describe.each([
  'encrypted = true\nvalue = "tulip"',
  'origin {\n  custom_header {\n    name = "X-Origin-Verify"\n    value = "tulip"\n  }\n}',
  'match {\n  search_string = "tulip"\n  field_to_match {\n    single_header {\n      name = "x-api-key"\n    }\n  }\n}',
])("the block %j", (body) => {
  const code = `resource "acme_app" "a" {\n${body.replace(/^/gm, "  ")}\n}\n`;

  test("is masked", async () => expect(everythingIn(await check(code, []))).not.toMatch(WORDS));
  test("is redacted as code", async () => expect(await redacted(code, "main.tf")).not.toMatch(WORDS));
  test("is redacted as plan text", async () => {
    const diff = code.replace(/^( *)(?=\w)/gm, "$1  + ").replace(/^( *)\}/gm, "$1    }");
    expect(await redacted(`  # acme_app.a will be created\n${diff}`)).not.toMatch(WORDS);
  });
});

test("a Databricks secret is redacted, and its scope stays", async () => {
  const log = await redacted('POST /api/2.0/secrets/put\n> {"scope":"app","key":"db","string_value":"tulip"}\n');
  expect(log).toMatch(/"scope":"app","key":"db","string_value":"REDACTED/);
});
