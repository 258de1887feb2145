import { readFileSync, readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { readPlanJson } from "../../../server/src/plan/json/read";
import { scanStream } from "../../../server/src/plan/json/scan";
import { MAX_DEPTH, MAX_ENTRY_SIZE, MAX_TEXT_SIZE } from "../../../server/src/plan/limits";
import { readPlanDocument } from "../../../server/src/plan/read";
import { sniff } from "../../../server/src/plan/sniff";
import { contents, entry, planJson, read, secretsOf } from "./support";

vi.mock("../../../server/src/plan/limits", async (original) => ({
  ...(await original()),
  MAX_ENTRY_SIZE: 2 * 2 ** 20,
  MAX_TEXT_SIZE: 3 * 2 ** 20,
}));

const recorded = (name: string) =>
  readdirSync("test/cases", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(name))
    .sort()
    .map((path) => readFileSync(`test/cases/${path}`, "utf8"));
const plans = recorded("plan.json");
const seeded = { seed: 7, numRuns: 40 };

const sides = { before: { p: 'hunter2 é😀 \\"}]' }, after: { p: "x", n: -1.5 }, before_sensitive: { p: true } };
const PLAN = planJson({ resource_changes: [entry("a.a", "no-op"), entry("a.b", "update", sides)], errored: false });
const PRETTY = JSON.stringify(JSON.parse(PLAN), null, 2);
const EVENTS = '{"@level":"info","@message":"Terraform 1.15.5","@module":"terraform.ui","type":"version"}\n';
const ZIP = `PK\x03\x04${"\0".repeat(26)}tfplan`;
const SCHEMA = '{"format_version":"1.0","provider_schemas":{}}';
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
const sortKeys = (text: string) =>
  JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(text)).sort(([a], [b]) => a.localeCompare(b))));

describe("a plan as people save it", () => {
  test.each([
    ["pretty-printed with CRLF", PRETTY.replaceAll("\n", "\r\n")],
    ["with a BOM", `\ufeff${PLAN}`],
    ["in UTF-16", utf16(PLAN)],
    ["in big-endian UTF-16", utf16(PLAN).swap16()],
    ["with sorted keys", sortKeys(PLAN)],
    ["by setup-terraform", `[command]/bin/terraform show -json\n${PLAN}\n::debug::stdout: ${PLAN}%0A\n::debug::0\n`],
    ["after a timestamp", `2026-01-01T00:00:00.0Z ${PLAN}\n`],
    ["after a line of JSON", `{"level":"info"}\n${PLAN}\n`],
    ["after a long log", "Downloading a module\n".repeat(5000) + PLAN],
    ["in a Markdown fence", `My plan:\n\n\`\`\`json\n${PRETTY}\n\`\`\`\n`],
  ])("%s", async (_, input) => {
    const loose = { positions: false };
    expect(contents(await read(input), loose)).toEqual(contents(await read(PLAN), loose));
  });

  test("several plans, with Terragrunt's units", async () => {
    const document = await read(`${PLAN}${PLAN}\n12:00:00.000 STDOUT [live/db] terraform: ${PLAN}\n`);
    expect(document.plans.map(({ unit }) => unit)).toEqual([undefined, undefined, "live/db"]);
  });

  test("every recorded plan has the counts of a plain parse, and is the same when laid out anew", async () => {
    expect(plans.length).toBeGreaterThan(50);
    for (const text of plans) {
      const actions = (JSON.parse(text).resource_changes ?? []).flatMap(({ change }) => change.actions);
      const count = (name: string) => actions.filter((action) => action === name).length;
      const document = await read(text);
      expect(Object.values(document.plans[0].counts)).toEqual(["create", "update", "delete"].map(count));
      const again = await read(JSON.stringify(JSON.parse(sortKeys(text)), null, 1));
      expect(secretsOf(again).sort()).toEqual(secretsOf(document).sort());
      expect(contents(again, { positions: false }).plans).toEqual(contents(document, { positions: false }).plans);
    }
  }, 60_000);
});

describe("properties", () => {
  const samples = fc.oneof(fc.constantFrom(PLAN, PRETTY), fc.constantFrom(...plans.filter((t) => t.length < 20_000)));

  test(
    "any chunking gives the same result, through a buffer that is reused",
    () =>
      fc.assert(
        fc.asyncProperty(samples, fc.integer({ min: 1, max: 300 }), fc.boolean(), async (text, size, wide) => {
          const padded = text.replace("{", "{".padEnd(65_536 - size));
          const [bytes, buffer] = [wide ? utf16(padded) : Buffer.from(padded), Buffer.alloc(size + 16)];
          function* chunks() {
            for (let at = 0; at < bytes.length; at += buffer.length)
              yield buffer.subarray(0, bytes.copy(buffer, 0, at));
          }
          expect(contents(await readPlanDocument("/plan.json", chunks()))).toEqual(contents(await read(padded)));
        }),
        seeded,
      ),
    60_000,
  );

  test(
    "a piece may end anywhere",
    () =>
      fc.assert(
        fc.asyncProperty(samples, fc.oneof(fc.constant(1), fc.integer({ min: 2, max: 900 })), async (text, size) => {
          // The scanner looks ahead at the start, so the plan proper begins after that.
          const padded = text.replace("{", `{"padding":"${"-".repeat(600)}",`);
          async function* pieces() {
            for (let at = 0; at < padded.length; at += size) yield padded.slice(at, at + size);
          }
          expect(contents(await scanStream(readPlanJson("/plan.json"), pieces(), () => undefined))).toEqual(
            contents(await read(padded)),
          );
        }),
        seeded,
      ),
    60_000,
  );

  test.each([PLAN, PRETTY])(
    "every cut gives a problem at the cut, and no plan",
    async (text) => {
      for (let length = 1; length < text.length; length++) {
        const cut = text.slice(0, length);
        const lines = cut.split("\n");
        const document = await read(cut);
        expect(document).toMatchObject({ plans: [], problem: { range: { start: { line: lines.length - 1 } } } });
        expect(lines.at(-1).length - document.problem.range.start.character).toBeLessThan(2);
        expect(document.problem.message).toContain("cut off");
        expect(JSON.stringify(document)).not.toContain("hunter2");
      }
    },
    60_000,
  );

  test("a cut in a later plan refuses the file", () =>
    fc.assert(
      fc.asyncProperty(samples, fc.nat(), async (text, at) => {
        const document = await read(`${PLAN}\n${text.slice(0, 1 + (at % (text.trim().length - 1)))}`);
        expect(document).toMatchObject({ plans: [], problem: { message: expect.stringContaining("cut off") } });
      }),
      seeded,
    ));
});

describe("bad input", () => {
  test.each([
    ["", "empty"],
    ["\ufeff \r\n", "empty"],
    ['{"name":"package"}', "not a Terraform plan"],
    ['{"format_version":"1.2"}', "not a Terraform plan"],
    [PLAN.replace('"1.2"', '"2.0"'), "Update driftlens"],
    [planJson({ resource_changes: { hunter2: 1 } }), "not a list"],
    [planJson({ resource_changes: [{ address: "a.b" }] }), "no `change.actions`"],
    [planJson({ resource_changes: [entry("hunter2", "create")] }), "address is not valid"],
    [PLAN.replace('"x"', "hunter2"), "not valid here"],
    [PLAN.replace("hunter2", "hunter2\n"), "long lines were wrapped"],
    [`{"planned_values":{"x":${"[".repeat(MAX_DEPTH + 1)}`, "levels deep"],
    [`{"values":{"root_module":${'{"child_modules":['.repeat(MAX_DEPTH)}`, "levels deep"],
    [EVENTS, "event stream"],
    [SCHEMA, "--schema"],
    [ZIP, "terraform show -json"],
  ])("input %# gets its cause, and is not quoted", async (input, cause) => {
    const document = await read(input);
    expect(document).toMatchObject({ plans: [], problem: { message: expect.stringContaining(cause) } });
    expect(JSON.stringify(document)).not.toContain("hunter2");
  });

  test("a syntax error inside an entry has its own position", async () => {
    const text = PLAN.replace('"x"', "oops");
    expect((await read(text)).problem.range.start).toEqual({ line: 0, character: text.indexOf("oops") });
  });

  test.each([
    ['{"resource_changes":[{"address":"', MAX_ENTRY_SIZE],
    ["words", MAX_TEXT_SIZE],
  ])(
    "endless input after %s stops at the limit, and is closed",
    async (start, limit) => {
      let [size, closed] = [0, false];
      function* chunks() {
        try {
          yield Buffer.from(start);
          for (const chunk = Buffer.alloc(2 ** 20, "x"); ; size += chunk.length) yield chunk;
        } finally {
          closed = true;
        }
      }
      expect((await readPlanDocument("/plan.json", chunks())).problem.message).toContain("the limit");
      expect([size, closed]).toEqual([limit, true]);
    },
    60_000,
  );

  test("state is named, and gives its secrets", async () => {
    const instance = {
      index_key: "k",
      attributes: { keys: ["open", "stored"] },
      sensitive_attributes: [
        [
          { type: "get_attr", value: "keys" },
          { type: "index", value: { value: 1, type: "number" } },
        ],
      ],
    };
    const resources = [{ module: "module.m", mode: "data", type: "a", name: "b", instances: [instance] }];
    const outputs = { o: { value: "out", sensitive: true } };
    const stored = await read(JSON.stringify({ version: 4, serial: 1, lineage: "l", outputs, resources }));
    const shown = await read(JSON.stringify({ format_version: "1.0", values: { outputs } }));
    for (const document of [stored, shown]) {
      expect(document).toMatchObject({ form: "state", problem: { message: expect.stringContaining("state, not") } });
    }
    expect(secretsOf(stored)).toEqual(['output.o = "out"', 'module.m.data.a.b["k"].keys.1 = "stored"']);
    expect(secretsOf(shown)).toEqual(['output.o = "out"']);
  });
});

describe("sniff", () => {
  test.each([
    ["plan.json", "plan-json"],
    ["state.json", "state"],
    ["schema.json", "schema"],
    ["expected.json", undefined],
    [".tf", undefined],
  ])("takes every recorded %s for %s", (name, kind) => {
    expect(new Set(recorded(name).map((text) => sniff(Buffer.from(text))))).toEqual(new Set([kind]));
  });

  test.each([
    ["a wrapper's output", `[command]terraform show -json\n${PLAN}`, "plan-json"],
    ["large variables", PLAN.replace('"planned', `"variables":{"v":"${"x".repeat(70_000)}"},"planned`), "plan-json"],
    ["events", EVENTS, "event-stream"],
    ["a binary plan", ZIP, "binary-plan"],
    ["another zip", ZIP.replace("tfplan", "readme"), undefined],
    ["a manifest", '{"name":"x","scripts":{"resource_changes":"format_version"}}', undefined],
    ["a manual", `# Plans\n\n\`\`\`json\n${PLAN}\n${EVENTS}\`\`\``, undefined],
    ["a test's data", `const plan = \`\n${PLAN}\n\`;`, undefined],
    ["a literal", `plan = ${PLAN}`, undefined],
  ])("%s", (_, text, kind) => {
    expect(sniff(Buffer.from(text))).toBe(kind);
  });
});
