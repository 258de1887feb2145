import { expect, test } from "vitest";
import { check } from "../../support/engine";
import { update } from "../../support/plan";

const causesOf = async (attributes, options?) =>
  (await check("", [update("acme_thing.t", attributes)], options)).causes;

test.each([null, "", "********"])("a credential that comes back as %j", async (remote) => {
  expect(await causesOf({ password: ["tundra-4471", remote, "tundra-4471"] })).toEqual({
    password: "drift/not-read-back",
  });
});

test("a new credential is real, though the old one was lost too", async () => {
  expect(await causesOf({ password: ["tundra-4471", null, "okapi-9902"] })).toEqual({ password: "intended" });
});

test("a credential that is set for the first time is real", async () => {
  expect(await causesOf({ password: [null, "okapi-9902"] })).toEqual({ password: "intended" });
});

test("what a person could have cleared is an outside change, until --after-apply says otherwise", async () => {
  const cleared = { description: ["Orders", "", "Orders"] };
  expect(await causesOf(cleared)).toEqual({ description: "drift/external-change" });
  expect(await causesOf(cleared, { afterApply: true })).toEqual({ description: "drift/not-read-back" });
});

const code = `
  resource "acme_thing" "t" {
    match {
      field = "a"
      test  = "b"
      other = "c"
      kind  = "k"
    }
  }`;
const block = (field, test, other) => [{ field, test, other, kind: "k" }];

test("many values lost from one block are one finding, and the fix names only them", async () => {
  const checked = await check(code, [
    update("acme_thing.t", { match: [block("a", "b", "c"), block("", "", ""), block("a", "b", "c")] }),
  ]);
  expect(checked.findings).toEqual(["drift/not-read-back likely acme_thing.t match[0] main.tf:2"]);
  const fixed = checked.fix("ignore-changes");
  expect(fixed.files["main.tf"].match(/match\[0\]\.\w+/g)).toEqual([
    "match[0].field",
    "match[0].test",
    "match[0].other",
  ]);
  expect(fixed.findings).toEqual([]);
});

test.each([
  ["token_policies", ["read"], []],
  ["snapshot_window", "03:00-04:00", ""],
  ["environment", [{ variables: { A: "1", B: "2", C: "3", D: "4" } }], [{ variables: { D: "4" } }]],
])("%s, cleared by hand, is an outside change", async (name, written, remote) => {
  expect(new Set(Object.values(await causesOf({ [name]: [written, remote, written] })))).toEqual(
    new Set(["drift/external-change"]),
  );
});

test("a required credential that the state lacks was lost right after it was written", async () => {
  const schemaOf = (required) => ({ attribute: () => ({ required }) });
  expect(await causesOf({ password: ["", "okapi-9902"] }, { schema: schemaOf(true) })).toEqual({
    password: "drift/not-read-back",
  });
  expect(await causesOf({ password: ["", "okapi-9902"] }, { schema: schemaOf(false) })).toEqual({
    password: "intended",
  });
});
