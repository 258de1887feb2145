import { describe, expect, test } from "vitest";
import { formatAddress } from "../../../server/src/base/address";
import { compare } from "../../../server/src/value/compare";
import { show } from "../../../server/src/value/show";
import { entry, planJson, planOf, read, secretsOf } from "./support";

const shown = ({ stored, remote, planned }) => [stored, remote, planned].map(show);

describe("actions", () => {
  test.each([
    ["create", "create", [1, 0, 0]],
    ["update", "update", [0, 1, 0]],
    ["delete", "delete", [0, 0, 1]],
    ["delete,create", "replace", [1, 0, 1]],
    ["create,delete", "replace", [1, 0, 1]],
    ["create,forget", "create", [1, 0, 0]],
    ["forget", "forget", [0, 0, 0]],
    ["read", "read", [0, 0, 0]],
  ])("%s is a %s", async (actions, action, counts) => {
    const plan = await planOf({ resource_changes: [entry("a.b", actions)] });
    expect(plan.changes).toMatchObject([{ action, createsFirst: actions === "create,delete" }]);
    expect(Object.values(plan.counts)).toEqual(counts);
  });

  test("a no-op is listed only if it moves or imports", async () => {
    const plan = await planOf({
      resource_changes: [
        entry('a.still["é\\""]', "no-op"),
        entry("a.moved", "no-op", {}, { previous_address: "a.old" }),
        { ...entry("a.moved_too", "no-op"), previous_address: "a.older" },
        entry("a.imported", "no-op", { importing: { id: "x" } }),
        entry("ephemeral.a.b", "open", {}, { mode: "ephemeral" }),
        entry("data.a.dropped", "delete"),
        entry("a.gone", "no-op", {}, { deposed: "00aa" }),
      ],
    });
    expect(plan.unchanged).toEqual(['a.still["é\\""]']);
    expect(plan.changes.map((change) => [change.movedFrom?.name, change.importing])).toEqual([
      ["old", false],
      ["older", false],
      [undefined, true],
    ]);
  });

  test("values that look like a no-op don't hide a change", async () => {
    const decoy = entry("a.b", "no-op");
    const real = { address: "a.b", index: decoy, change: { before: decoy, after: decoy, actions: ["update"] } };
    expect((await planOf({ resource_changes: [real] })).counts.change).toBe(1);
  });

  test("an unknown action makes the plan partial, and says where", async () => {
    const document = await read(planJson({ resource_changes: [entry("a.b", "hibernate"), entry("a.c", "create")] }));
    expect(document.plans).toMatchObject([{ status: "partial", counts: { add: 1 } }]);
    expect(document.notices).toMatchObject([{ kind: "warning", address: { name: "b" } }]);
  });

  test.each([
    [{}, "complete"],
    [{ complete: false }, "partial"],
    [{ deferred_changes: [{}] }, "partial"],
    [{ complete: false, errored: true }, "errored"],
  ])("%j is %s", async (sections, status) => {
    expect((await planOf(sections)).status).toBe(status);
  });
});

describe("values", () => {
  const drift = entry("a.b", "update", { before: { n: 1 }, after: { n: 2 } });
  const change = entry("a.b", "update", { before: { n: 2 }, after: { n: 3 } });

  test.each([
    { resource_drift: [drift], resource_changes: [change] },
    { resource_changes: [change], resource_drift: [drift] },
  ])("drift gives the stored value, in either order of sections", async (sections) => {
    const [found] = (await planOf(sections)).changes;
    expect([found.drift, ...shown(found)]).toEqual(["updated", "{ n = 1 }", "{ n = 2 }", "{ n = 3 }"]);
  });

  test("a deposed object doesn't take its successor's drift", async () => {
    const deposed = entry("a.b", "delete", { after: null }, { deposed: "00aa" });
    const { changes } = await planOf({ resource_drift: [drift], resource_changes: [change, deposed] });
    expect(changes.map((found) => [found.deposed, found.drift])).toEqual([
      [undefined, "updated"],
      ["00aa", undefined],
    ]);
  });

  test("an object that was deleted outside keeps what the state held", async () => {
    const { changes } = await planOf({
      resource_drift: [entry("a.b", "delete", { before: { n: 1 }, after: null })],
      resource_changes: [entry("a.b", "create", { before: null, after: { n: 1 } })],
    });
    expect([changes[0].drift, ...shown(changes[0])]).toEqual(["deleted", "{ n = 1 }", "null", "{ n = 1 }"]);
  });

  test("a refresh-only plan lists what the refresh found", async () => {
    const plan = await planOf({ resource_drift: [drift] });
    expect(plan.changes).toEqual([]);
    expect(plan.refreshed.map(shown)).toEqual([["{ n = 1 }", "{ n = 2 }", "{ n = 2 }"]]);
  });

  test("unknown parts fill the gaps", async () => {
    const after = { list: ["a", null], old: ["b"] };
    const after_unknown = { id: true, list: [false, true], old: [true, false], none: {}, block: [{ x: true }] };
    const { changes } = await planOf({ resource_changes: [entry("a.b", "create", { after, after_unknown })] });
    expect(show(changes[0].planned).replaceAll("(known after apply)", "?")).toBe(
      '{ list = ["a", ?], old = [?, "b"], id = ?, block = [{ x = ? }] }',
    );
  });

  test.each([
    ["9007199254740993", "9007199254740992"],
    ["0.12345678901234567891", "0.12345678901234567892"],
    ["0.00000001", "1e400"],
  ])("%s and %s keep their digits", async (before, after) => {
    const text = planJson({ resource_changes: [entry("a.b", "update", { before: { n: "B" }, after: { n: "A" } })] });
    const [found] = (await read(text.replace('"B"', before).replace('"A"', after))).plans[0].changes;
    expect(shown(found).slice(1)).toEqual([`{ n = ${before} }`, `{ n = ${after} }`]);
  });

  test.each(["1", "12345678901234567890"])("__proto__ is a key like any other, beside %s", async (number) => {
    const text = planJson({ resource_changes: [entry("a.b", "create", { after: "A", after_sensitive: { k: true } })] });
    const after = `{"__proto__":{"x":${number}},"constructor":"c","k":"s"}`;
    const [found] = (await read(text.replace('"A"', after))).plans[0].changes;
    expect(show(found.planned)).toBe(`{ __proto__ = { x = ${number} }, constructor = "c", k = (sensitive) }`);
  });

  test("references are kept for each argument of a changed block", async () => {
    const expressions = {
      name: { references: ["var.a.b", "var.a"] },
      fixed: { constant_value: { references: ["no"] } },
      rule: [{ port: { constant_value: 1 } }, { port: { references: ["local.p"] } }],
    };
    const module = { resources: [{ address: "a.b", expressions }] };
    const { changes } = await planOf({
      resource_changes: [entry('module.m["x"].a.b[0]', "update", { replace_paths: [["rule", 1]] })],
      configuration: { root_module: { module_calls: { m: { module } } } },
    });
    expect(formatAddress(changes[0].address)).toBe('module.m["x"].a.b[0]');
    expect(changes[0].replacePaths).toEqual([["rule", 1]]);
    expect(changes[0].references).toEqual([
      { path: ["name"], references: ["var.a.b", "var.a"] },
      { path: ["rule", 1, "port"], references: ["local.p"] },
    ]);
  });

  test.each([0, 2])("ranges count UTF-16 units, with an indent of %i", async (indent) => {
    const sides = { before: { gone: 1 }, after: { note: "é😀", tags: { a: "x" } } };
    const changes = [entry('a.first["😀"]', "create"), entry("a.b", "update", sides)];
    const text = JSON.stringify({ resource_changes: changes }, null, indent);
    const found = (await read(text)).plans[0].changes[1];
    const textAt = (path?) => {
      const { start, end } = found.rangeOf(path);
      return text.split("\n")[start.line].slice(start.character, end.character).replace(" ", "");
    };
    expect([textAt(), textAt(["tags", "a", "deeper"]), textAt(["gone"]), textAt(["absent"])]).toEqual([
      '"address":"a.b"',
      '"a":"x"',
      '"gone":1',
      '"address":"a.b"',
    ]);
  });
});

describe("secrets", () => {
  test("a mark on one side covers all three, which can still be compared", async () => {
    const document = await read(
      planJson({
        resource_drift: [entry("a.b", "update", { before: { p: "one" }, after: { p: "two" } })],
        resource_changes: [
          entry("a.b", "update", { before: { p: "two" }, after: { p: "one" }, after_sensitive: { p: true } }),
        ],
      }),
    );
    const [found] = document.plans[0].changes;
    expect(shown(found)).toEqual(Array(3).fill("{ p = (sensitive) }"));
    expect([compare(found.stored, found.planned), compare(found.remote, found.planned)]).toEqual(["same", "different"]);
    expect(secretsOf(document).sort()).toEqual(['a.b.p = "one"', 'a.b.p = "two"']);
  });

  test("a mark covers a value that changes its type, but not a null", async () => {
    const sides = { before: { v: { k: "s" }, n: null }, after: { v: ["s"], n: null } };
    const masks = { before_sensitive: { v: { k: true }, n: true } };
    const { changes } = await planOf({ resource_changes: [entry("a.b", "update", { ...sides, ...masks })] });
    expect(shown(changes[0]).slice(1)).toEqual([
      "{ v = { k = (sensitive) }, n = null }",
      "{ v = (sensitive), n = null }",
    ]);
  });

  test("every kind of mark reaches the list, once", async () => {
    const values = { p: ["open", "kept"], empty: "" };
    const mask = { p: [false, true], empty: true };
    const resources = [
      { address: "a.b", values, sensitive_values: mask },
      { address: "data.a.c", values: { key: "looked-up" }, sensitive_values: { key: true } },
    ];
    const call = {
      expressions: { given: { constant_value: "argument" }, open: { constant_value: "no" } },
      module: { variables: { given: { sensitive: true, default: "fallback" }, open: { default: "no" } } },
    };
    const document = await read(
      planJson({
        variables: { token: { value: "root" }, region: { value: "eu" } },
        planned_values: { outputs: { old: { sensitive: true } } },
        resource_changes: [entry("a.b", "no-op", { before: values, after: values, before_sensitive: mask })],
        output_changes: {
          marked: { actions: ["no-op"], before: "out", after: "out", after_sensitive: true },
          old: { actions: ["create"], before: null, after: "unmasked" },
        },
        prior_state: { values: { root_module: { child_modules: [{ resources }] } } },
        configuration: { root_module: { module_calls: { m: call }, variables: { token: { sensitive: true } } } },
      }),
    );
    expect(secretsOf(document).sort()).toEqual([
      'a.b.p.1 = "kept"',
      'data.a.c.key = "looked-up"',
      'module.m.var.given = "argument"',
      'module.m.var.given = "fallback"',
      'output.marked = "out"',
      'output.old = "unmasked"',
      'var.token = "root"',
    ]);
    const [{ variables, outputs }] = document.plans;
    expect([...variables.values(), ...outputs.map(({ planned }) => planned)].map(show)).toEqual([
      "(sensitive)",
      '"eu"',
      "(sensitive)",
    ]);
  });

  test("an unchanged resource gives its secrets without a prior state", async () => {
    const unchanged = entry("a.b", "no-op", { after: { p: "s" }, after_sensitive: { p: true } });
    expect(secretsOf(await read(planJson({ resource_changes: [unchanged] })))).toEqual(['a.b.p = "s"']);
  });
});
