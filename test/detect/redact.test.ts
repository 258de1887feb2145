import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NotRedactable } from "../../server/src/redact/refusal";
import { check } from "../support/engine";
import { planJson } from "../support/plan";
import { PLACEHOLDER, redacted, redactedBytes } from "./redacted";
import { KEY, KEY_LINES, logOf, OTHER_KEY, PRIVATE_KEY } from "./samples";

test("one secret gets one placeholder, also before the line that gives it away", async () => {
  const log = logOf(`id: ${KEY}`, `token=${KEY}`, `token=${OTHER_KEY}`);
  const [first, second, third] = (await redacted(log)).match(PLACEHOLDER);
  expect(first).toBe(second);
  expect(third).not.toBe(first);
  expect(await redacted(log, "-", "another salt")).not.toContain(first);
});

test.each([
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
])("keeps every other byte of %s", async (_, encode) => {
  const log = `café\r\npassword: ${KEY}\r\né`;
  expect(await redactedBytes(encode(log), "a.log")).toEqual(encode(await redacted(log)));
  expect(await redacted(log)).toMatch(/^café\r\npassword: REDACTED-\w+\r\né$/);
});

test("a long file loses no secret and no byte where it is cut into stretches", async () => {
  const log = logOf(`😀 Authorization: Bearer ${KEY}`, ...PRIVATE_KEY.split("\n")).repeat(2500);
  const expected = [KEY_LINES[0], KEY_LINES[1], KEY_LINES[2], KEY].reduce(
    (text, secret) => text.replaceAll(secret, "?"),
    log,
  );
  expect((await redacted(log)).replace(PLACEHOLDER, "?") === expected).toBe(true);
}, 60_000);

test("plan JSON keeps its structure when a secret is a number or one of its own words", async () => {
  const values = { pin: 48151623, password: "update", data: { word: "tundra" }, size: "large" };
  const sensitive = [["pin"], ["password"], ["data"]];
  const plan = JSON.parse(
    await redacted(planJson([{ address: "a_b.update", remote: {}, planned: values, sensitive }])),
  );
  const [{ address, change }] = plan.resource_changes;
  expect([address, change.actions, change.after.size]).toEqual(["a_b.update", ["update"], "large"]);
  expect(change.after.pin).not.toBe(values.pin);
  expect([change.after.password, change.after.data.word].join().replace(PLACEHOLDER, "?")).toBe("?,?");
});

test("code loses a secret that only its use gives away, and keeps a checksum", async () => {
  const code = `locals {\n  login = "${KEY}"\n  sha = "${OTHER_KEY}"\n}\nresource "aws_db_instance" "a" {\n  password = local.login\n}\n`;
  for (const name of ["main.tf", "-"]) expect((await redacted(code, name)).replace(PLACEHOLDER, KEY)).toBe(code);
  expect(await redacted(code)).not.toContain(KEY);
});

test("refuses a binary plan, which it would pass on with all its secrets", async () => {
  await expect(redacted(`PK\u0003\u0004${"\0".repeat(26)}tfplan`)).rejects.toThrow(NotRedactable);
});

const CASES = join(import.meta.dirname, "../cases");
const cases = readdirSync(CASES).flatMap((group) => readdirSync(join(CASES, group)).map((name) => `${group}/${name}`));

describe.each(cases)("%s", (name) => {
  const read = (file: string) => readFileSync(join(CASES, name, file), "utf8");
  const { secrets = [], plan: pasted } = JSON.parse(read("expected.json"));
  const names = readdirSync(join(CASES, name), { recursive: true, encoding: "utf8" });
  const code = names.filter((file) => /\.(tf|tfvars)$|lock\.hcl$/.test(file));
  const has = (file?: string) => file !== undefined && existsSync(join(CASES, name, file));
  const plans = ["plan.json", "plan.txt", pasted].filter(has);

  test("keeps none of its secrets, and all of its drift findings", async () => {
    const results = new Map<string, string>();
    for (const file of [...code, ...plans, "state.json"].filter(has)) {
      const result = await redacted(read(file), file);
      results.set(file, result);
      expect(
        secrets.filter((secret) => result.includes(secret)),
        file,
      ).toEqual([]);
      if (file.endsWith(".json")) JSON.parse(result);
    }
    const files = Object.fromEntries(code.map((file) => [file, read(file)]));
    const drift = async (plan: string) =>
      (await check(files, plan)).findings.filter((line) => line.startsWith("drift/"));
    for (const file of plans.filter((plan) => results.get(plan) !== read(plan))) {
      expect(await drift(results.get(file)), file).toEqual(await drift(read(file)));
    }
  }, 60_000);
});

test("a passphrase is replaced under any key of plan JSON", async () => {
  const phrase = "otter-lantern-58";
  const plan = planJson([{ address: "null_resource.a", planned: { triggers: { s: phrase } } }], {
    variables: { db_password: { value: phrase } },
  });
  expect(await redacted(plan, "plan.json")).not.toContain(phrase);
});
