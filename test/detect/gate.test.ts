import { expect, test } from "vitest";
import { parseAddress } from "../../server/src/base/address";
import { plainText, text } from "../../server/src/base/text";
import { SecretSearch } from "../../server/src/detect/known/secret-search";
import type { ChangedResource } from "../../server/src/diff/changed-resource";
import { NO_SCHEMA } from "../../server/src/facts/schema";
import { Config } from "../../server/src/modules/config";
import { OutputMask } from "../../server/src/report/output-mask";
import { Secret } from "../../server/src/value/secret";
import { fromPlain, NULL, stringValue } from "../../server/src/value/value";
import { check, memoryFiles, ROOT } from "../support/engine";
import { update } from "../support/plan";
import { base64, KEY, KEY_LINES, PRIVATE_KEY } from "./samples";

function gateOf(secrets: unknown[], files = {}) {
  const marked = secrets.map((secret) => ({ address: "var.a", path: [], value: new Secret(fromPlain(secret)) }));
  const state = { file: `${ROOT}/a.tfstate`, form: "state" as const, plans: [], notices: [], secrets: marked };
  return new OutputMask(
    new SecretSearch({ code: new Config(ROOT, memoryFiles(files)), schema: NO_SCHEMA, documents: [state] }),
  );
}

function placeOf(path: string[]) {
  const change = { address: parseAddress("acme_app.a"), stored: NULL, remote: NULL, planned: NULL };
  return { resource: { change, changes: { schema: NO_SCHEMA } } as ChangedResource, path };
}

const AWKWARD = 'p<"é\\ 7${x}&Zq9';

test.each([
  ["as it is", AWKWARD],
  ["in JSON", JSON.stringify(AWKWARD).slice(1, -1)],
  ["in Go's JSON", 'p\\u003c\\"é\\\\ 7${x}\\u0026Zq9'],
  ["in JSON twice", JSON.stringify(JSON.stringify(AWKWARD)).slice(3, -3)],
  ["in HCL", 'p<\\"é\\\\ 7$${x}&Zq9'],
  ["in a URL", encodeURIComponent(AWKWARD)],
  ["in a form", new URLSearchParams({ a: AWKWARD }).toString().slice(2)],
  ...["", "a", "ab"].map((before) => [`in base64 after "${before}"`, base64(`${before}${AWKWARD}end`)]),
])("masks a secret %s", (_, spelling) => {
  expect(gateOf([AWKWARD]).string(`one ${spelling} two`)).toBe("one (sensitive) two");
});

test("masks an old password in a comment, and leaves other comments alone", () => {
  const outputMask = gateOf([]);
  expect(outputMask.string(`password = var.next # was ${KEY}, until March`)).toBe(
    "password = var.next # was (sensitive), until March",
  );
  expect(outputMask.string(`ami = var.ami # build ${KEY}`)).toBe(`ami = var.ami # build ${KEY}`);
});

test("masks a password of plain words that nothing marks", async () => {
  const change = update("acme_user.a", { password: ["sunflower", "moonflower"] }, { replacePaths: [["password"]] });
  const { report, details, messages } = await check("", [change]);
  const values = details.valuesOf(report.plan.changes[0].attributes[0], "full");
  expect(values.planned).toBe("(sensitive)");
  expect(JSON.stringify([messages, values])).not.toContain("flower");
});

test("masks one line of a longer secret, and the password inside a document", () => {
  const outputMask = gateOf([`[login]\nuser = admin\n${KEY}\n`, '{"user":"orders","password":"tundra-velvet"}']);
  expect(outputMask.string(`x${KEY} tundra-velvet orders`)).toBe("x(sensitive) (sensitive) orders");
});

test("a short secret is masked as a value, and garbles nothing else", () => {
  const outputMask = gateOf(["plan", "admin", "a"]);
  const words = 'this plan changes a aws_iam_user.admin["admin"] in admin/main.tf';
  expect(outputMask.string(words)).toBe(words);
  expect(outputMask.string('login = "admin", pin = "a"')).toBe('login = "(sensitive)", pin = "(sensitive)"');
});

test("a wholly marked set hides its secret, and leaves its ordinary words", () => {
  const outputMask = gateOf([[{ protocol: "tcp", name: "orders-db", cidr: "10.0.0.0/8", value: KEY }]]);
  expect(outputMask.string(`"tcp" "orders-db" "10.0.0.0/8" ${KEY}`)).toBe('"tcp" "orders-db" "10.0.0.0/8" (sensitive)');
});

test("masks before it shortens, so that no cut leaves the start of a secret", () => {
  for (let padding = 60; padding < 170; padding++) {
    const [outputMask, long] = [gateOf([KEY]), "-".repeat(padding) + KEY];
    expect(
      plainText(outputMask.text(text`${long}`)) + outputMask.value(stringValue(long), placeOf(["note"]), "line"),
    ).not.toContain(KEY.slice(0, 2));
  }
});

test("control characters come out as text", () => {
  expect(plainText(gateOf([]).text(text`${"a\u001b[2J\nb\u202e"}`))).toBe("`a\\u001b[2J\\nb\\u202e`");
});

test("lays a JSON string out in full", () => {
  const full = gateOf([KEY]).value(stringValue(JSON.stringify({ args: [KEY] })), placeOf(["note"]), "full");
  expect(full).toBe('jsonencode({\n  args = [\n    "(sensitive)",\n  ]\n})');
});

test("an excerpt hides what no rule saw: in broken code, inside a key, and in a sensitive variable's file", () => {
  const outputMask = gateOf([], {
    "broken.tf": `resource "a" {{\n  password = "tundra\n  pem = <<EOT\n${PRIVATE_KEY}\n`,
    "main.tf": 'variable "login" {\n  sensitive = true\n}\n',
    "prod.tfvars": 'login = "velvet okapi"\nsize = 2\n',
  });
  expect(outputMask.excerpt(`${ROOT}/broken.tf`, 1, 1)).toEqual(["  password = (sensitive)"]);
  expect(outputMask.excerpt(`${ROOT}/broken.tf`, 4, 6)).toEqual(KEY_LINES.map(() => "(sensitive)"));
  expect(outputMask.excerpt(`${ROOT}/prod.tfvars`, -1, 1)).toEqual(['login = "(sensitive)"', "size = 2"]);
});

test("gives no excerpt of plan JSON", () => {
  expect(gateOf([], { "plan.json": '{"a":1}' }).excerpt(`${ROOT}/plan.json`, 0, 0)).toEqual([]);
});

test("allows an edit unless it holds a secret", () => {
  const outputMask = gateOf([KEY]);
  expect(outputMask.edit("password = var.db_password")).toBe("password = var.db_password");
  expect(outputMask.edit(`"${base64(KEY)}"`)).toBeUndefined();
  expect(outputMask.edit(PRIVATE_KEY)).toBeUndefined();
});

test("copes with tens of thousands of secrets that start alike", () => {
  const secrets = Array.from({ length: 20_000 }, (_, index) => `Token-${index}-Zq9x`);
  const outputMask = gateOf(secrets);
  expect(new Set(secrets.map((secret) => outputMask.string(`(${secret})`)))).toEqual(new Set(["((sensitive))"]));
}, 60_000);
