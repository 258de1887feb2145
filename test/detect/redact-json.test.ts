import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NotRedactable } from "../../server/src/redact/refusal";
import { check } from "../support/engine";
import { planJson } from "../support/plan";
import { PLACEHOLDER, recorded, redacted } from "./redacted";
import { base64, logOf } from "./samples";

const IN_ALL = "heron|48151|quince|amber|pebble|7345[^\\da-f]|mossy|violet|tulip|maple";
const IN_STATES = new RegExp(`(?<![\\da-f])(?:${IN_ALL})`);
const IN_PLANS = new RegExp(`${IN_STATES.source}|plum|otter|copper|silver|granite`);

const RECORDINGS = ["terraform", "tofu"].flatMap((tool) => [
  { name: `${tool}-plan.json`, secrets: IN_PLANS },
  { name: `${tool}-state.json`, secrets: IN_STATES },
  { name: `${tool}-show.json`, secrets: IN_STATES },
]);

const PLAN = recorded("terraform-plan.json");
const STATE = recorded("terraform-state.json");

const sorted = (text: string) =>
  JSON.stringify(
    JSON.parse(text),
    (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value),
    2,
  );
const json = async (document: unknown) => JSON.parse(await redacted(JSON.stringify(document)));
const header = { format_version: "1.2", terraform_version: "1.15.5" };
const stateWith = (type: string, instance: object) => ({
  version: 4,
  serial: 1,
  lineage: "a",
  resources: [{ mode: "managed", type, name: "a", instances: [{ sensitive_attributes: [], ...instance }] }],
});
const hidden = expect.stringMatching(/^REDACTED-\w{12}$/);

describe.each(RECORDINGS)("$name", ({ name, secrets }) => {
  const text = recorded(name);

  test("loses what it marks, and stays valid", async () => {
    const result = await redacted(text);
    expect(text).toMatch(secrets);
    expect(result).not.toMatch(secrets);
    expect(result).not.toContain("$2a$");
    expect(result).toContain('"t3.micro"');
    expect(JSON.parse(result).terraform_version).toBe(JSON.parse(text).terraform_version);
  });

  test("keeps every byte that is no part of a value", async () => {
    const shape = (one: string) => one.replace(/"(?:[^"\\]|\\.)*"|[\w.]+/g, "?");
    expect(shape(await redacted(text))).toBe(shape(text));
  });

  test("gives the same with its keys sorted", async () => {
    expect(JSON.parse(await redacted(sorted(text)))).toEqual(JSON.parse(await redacted(text)));
  });

  test.each([text, sorted(text)])("gives no secret away wherever it is cut off (%#)", async (whole) => {
    const cuts = fc.asyncProperty(fc.noBias(fc.nat(whole.length)), fc.constantFrom("", "\n"), async (cut, end) => {
      const result = await redacted(whole.slice(0, cut) + end);
      expect(result).not.toMatch(secrets);
      expect(result.split("\n")).toHaveLength((whole.slice(0, cut) + end).split("\n").length);
    });
    await fc.assert(cuts, { seed: 12, numRuns: 20 });
  });

  test("gives no secret away whatever piece of it is missing", async () => {
    const offset = fc.noBias(fc.nat(text.length));
    const gaps = fc.asyncProperty(offset, offset, fc.boolean(), async (one, other, isHeadless) => {
      const [from, to] = [isHeadless ? 0 : Math.min(one, other), Math.max(one, other)];
      const result = await redacted(`${text.slice(0, from)}\n[truncated]\n${text.slice(to)}`).catch((error) => {
        expect(error).toBeInstanceOf(NotRedactable);
        return "";
      });
      expect(result).not.toMatch(secrets);
    });
    await fc.assert(gaps, { seed: 12, numRuns: 20 });
  });
});

test("a redacted plan has the same changes", async () => {
  const changesOf = async (plan: string) =>
    (await check({}, plan)).report.plan.changes.map(({ address, action, attributes }) => ({
      address,
      action,
      paths: attributes.map(({ path }) => path),
    }));
  expect(await changesOf(await redacted(PLAN))).toEqual(await changesOf(PLAN));
});

test("a mark on one item leaves its neighbours", async () => {
  const { resources } = JSON.parse(await redacted(STATE));
  const { input, output } = resources.find(({ name }) => name === "settings").instances[0].attributes;
  expect(input.value.doors).toEqual(["front", hidden]);
  expect(input.value.partner).toEqual({ name: hidden, open: hidden, port: expect.any(Number), site: hidden });
  expect(output).toEqual(input);
});

test("a plan that is cut off keeps its addresses, and the values whose marks came before the cut", async () => {
  const result = await redacted(PLAN.slice(0, PLAN.indexOf('"output_changes"')));
  expect(result).toContain('"size":"t3.micro"');
  expect(result).toContain('"address":"module.child.terraform_data.inner"');
});

describe("JSON among other text", () => {
  const stamped = (text: string) => text.replace(/^(?=.)/gm, (_, at) => `build\tplan\t2026-03-10T08:41:07.${at}Z `);
  const coloured = (text: string) => text.replace(/"(?:[^"\\]|\\.)*"|[{}[\]:,]/g, "\x1b[1;39m$&\x1b[0m");

  test.each([
    ["a wrapper's lines", (text) => `Initializing...\n${text}\n::debug::stdout: ${text.trim()}%0A\nDone.\n`],
    ["a long log", (text) => logOf("waiting").repeat(4000) + logOf(text.trim(), "done")],
    ["a Markdown fence after code", (text) => `resource "a" "b" {}\n\`\`\`json\n${text}\n\`\`\`\n`],
    ["another object", (text) => `{"unit":"app","result":${text}}`],
    ["a list of several", (text) => `[${text},${text}]`],
    ["a CI job's prefixes", (text) => stamped(sorted(text))],
    ["colours", (text) => coloured(sorted(text))],
    ["CRLF and a byte order mark", (text) => `\ufeff${sorted(text).replaceAll("\n", "\r\n")}`],
  ])("%s", async (_, wrap) => {
    for (const text of [PLAN, STATE]) {
      const result = await redacted(wrap(text));
      expect(result).not.toMatch(text === PLAN ? IN_PLANS : IN_STATES);
      expect(result).toContain('"t3.micro"');
    }
  });

  test("a secret of the plan is replaced in the lines around it", async () => {
    const result = await redacted(`sent ${base64("plum otter")} and plum+otter\n${PLAN}`);
    expect(result.split("\n")[0].replace(PLACEHOLDER, "?")).toBe("sent ? and ?");
  });

  test("entries that were taken out of a plan", async () => {
    const entries = JSON.parse(PLAN).resource_changes.map((entry) => JSON.stringify(entry, null, 2));
    expect(await redacted(entries.join("\n"))).not.toMatch(/heron|quince|mossy|violet/);
  });

  test("the outputs of `output -json` and of an event stream", async () => {
    const outputs = { a: { sensitive: true, type: "string", value: "tundra" }, b: { sensitive: false, value: "open" } };
    const expected = { ...outputs, a: { ...outputs.a, value: hidden } };
    expect(await json(outputs)).toEqual(expected);
    expect((await json({ "@level": "info", "@module": "terraform.ui", outputs })).outputs).toEqual(expected);
  });

  test.each([
    ["wrapped lines", PLAN.replace(/.{200}/g, "$&\n"), 1],
    ["a line of other output", sorted(STATE).replace('  "outputs"', 'Warning: retrying\n  "outputs"'), undefined],
    ["JSON in a string", logOf("start", `body=${JSON.stringify(PLAN)}`), 2],
    ["the start of JSON in a string", logOf(`body=${JSON.stringify(PLAN.slice(0, 120))}`), 1],
  ])("refuses %s", async (_, text, line) => {
    await expect(redacted(text)).rejects.toMatchObject({ line: line ?? expect.any(Number) });
  });

  test("leaves a body alone that only resembles a plan", async () => {
    const log = logOf('{"version":2,"values":["a","b"],"before":"c"', '{"address":"10.0.0.1","mode":"tcp"');
    expect(await redacted(log)).toBe(log);
  });
});

describe("places that the file doesn't mark", () => {
  test("those of the schema, in values and in the code", async () => {
    const resource = { address: "aws_ssm_parameter.a", mode: "managed", type: "aws_ssm_parameter", name: "a" };
    const plan = await json({
      ...header,
      planned_values: { root_module: { resources: [{ ...resource, values: { value: "fox", tier: "Standard" } }] } },
      configuration: {
        provider_config: { aws: { name: "aws", expressions: { secret_key: { constant_value: "owl" } } } },
        root_module: { resources: [{ ...resource, expressions: { value_wo: { constant_value: "elk" } } }] },
      },
    });
    expect(JSON.stringify(plan)).not.toMatch(/fox|owl|elk/);
    expect(plan.planned_values.root_module.resources[0].values.tier).toBe("Standard");
  });

  test("those that are named like a credential, but not the settings among them", async () => {
    const kept = { http_tokens: "required", password_length: 32, manage_password: true, size: "large" };
    const env = [{ name: "DB_PASSWORD", value: "fox" }];
    const attributes = { ...kept, api_keys: ["owl"], env, document: '{"password":"b\\"ad ger","role":"reader"}' };
    const state = await json(stateWith("acme_app", { attributes }));
    const result = state.resources[0].instances[0].attributes;
    expect(result).toMatchObject({ ...kept, api_keys: [hidden], env: [{ name: "DB_PASSWORD", value: hidden }] });
    expect(JSON.parse(result.document)).toEqual({ password: hidden, role: "reader" });
  });

  test("a state of version 3", async () => {
    const primary = { id: "a", attributes: { "login.0.password": "fox", size: "large" } };
    const module = { outputs: { a: { sensitive: true, value: "owl" } }, resources: { "a_b.c": { primary } } };
    const text = JSON.stringify(await json({ version: 3, serial: 1, lineage: "a", modules: [module] }));
    expect(text).not.toMatch(/fox|owl/);
    expect(text).toContain("large");
  });

  test("private data, unless it is only the SDK's", async () => {
    const privateOf = async (content: string) =>
      (await json(stateWith("acme_app", { attributes: {}, private: base64(content) }))).resources[0].instances[0]
        .private;
    expect(await privateOf('{"session":"fox"}')).toEqual(hidden);
    for (const plain of ["null", '{"schema_version":"2"}']) expect(await privateOf(plain)).toBe(base64(plain));
  });

  test("an identity, and a constant, whose attribute another entry marks", async () => {
    const resource = { address: "acme_app.a", mode: "managed", type: "acme_app", name: "a" };
    const change = { after: { code: "abc" }, after_identity: { code: 12 }, after_sensitive: { code: true } };
    const plan = await json({
      ...header,
      resource_changes: [{ ...resource, address: "acme_app.a[0]", change }],
      configuration: { root_module: { resources: [{ ...resource, expressions: { code: { constant_value: 7 } } }] } },
    });
    expect(plan.resource_changes[0].change.after_identity.code).not.toBe(12);
    expect(plan.configuration.root_module.resources[0].expressions.code.constant_value).not.toBe(7);
  });

  test("variables whose declarations, and changes whose masks, were taken out", async () => {
    const plan = JSON.parse(PLAN, (key, value) => (/^configuration$|_sensitive$/.test(key) ? undefined : value));
    const { variables, resource_changes: changes } = await json(plan);
    expect(JSON.stringify([variables, changes])).not.toMatch(IN_PLANS);
  });

  test("a secret that is an instance's key gets one placeholder in the address and in the index", async () => {
    const planned = { word: "tulip canyon" };
    const text = planJson([{ address: 'a_b.c["tulip canyon"]', planned, sensitive: [["word"]] }]);
    const [{ address, change }] = JSON.parse(await redacted(text)).resource_changes;
    expect(address).toBe(`a_b.c["${change.after.word}"]`);
  });
});

test("entries that straddle the blocks of a large plan are read like any other", async () => {
  const changes = Array.from({ length: 500 }, (_, index) => ({
    address: `a_b.c[${index}]`,
    planned: { word: `tundra ${index}`, text: "é".repeat(index === 7 ? 150_000 : 50) },
    sensitive: [["word"]],
  }));
  const plan = planJson(changes);
  expect((await redacted(plan)).replace(PLACEHOLDER, "?") === plan.replace(/tundra \d+/g, "?")).toBe(true);
});
