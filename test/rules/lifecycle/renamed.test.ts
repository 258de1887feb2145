import { describe, expect, test } from "vitest";
import { check, type Checked } from "../../support/engine";

const block = (name: string, body = "") => `resource "acme_box" "${name}" {\n${body && `  ${body}\n`}}\n`;
const call = (name: string, body = "") => `module "${name}" {\n  source = "./m"\n${body && `  ${body}\n`}}\n`;
const rename = (from: string, to: string, remote: object, planned = remote) => [
  { address: from, remote },
  { address: to, planned },
];
const moves = ({ files }: Checked) =>
  Object.entries(files).flatMap(([file, text]) =>
    [...text.matchAll(/from = (.+)\r?\n\s+to {3}= (.+)/g)].map(([, from, to]) => `${file}: ${from} ${to}`),
  );

describe("lifecycle/renamed", () => {
  test("pairs by name, and goes once the move is in the code", async () => {
    const plan = rename(
      "acme_box.a",
      "acme_box.b",
      { id: "7", name: "x", note: "", doc: '{"a": 1}' },
      { name: "x", doc: '{"a":1}' },
    );
    const result = await check(block("b"), plan);
    expect(result.findings).toEqual(["lifecycle/renamed certain acme_box.b main.tf:1"]);
    expect(result.fixKinds).toEqual(["moved*"]);
    expect(moves(result.fix("moved"))).toEqual(["main.tf: acme_box.a acme_box.b"]);
    expect(result.fix("moved").findings).toEqual([]);
  });

  test.each([
    ['"acs:ram::1234567890123456:root"', "certain"],
    ["12345678901234567891", "likely"],
  ])("a document in another layout that holds %s makes it %s", async (id, confidence) => {
    const plan = rename(
      "acme_box.a",
      "acme_box.b",
      { name: "x", doc: `{"a": ${id}}` },
      { name: "x", doc: `{"a":${id}}` },
    );
    expect((await check(block("b"), plan)).findings).toEqual([`lifecycle/renamed ${confidence} acme_box.b main.tf:1`]);
  });

  test.each([
    ["another name", { name: "x", size: 1 }, { name: "y", size: 1 }],
    ["the same name in another parent", { name: "x", zone_id: "1" }, { name: "x", zone_id: "2" }],
    ["no name and one difference", { image: "i", size: 1 }, { image: "i", size: 2 }],
    ["a name that only the old one has", { size: 1, tags: { Name: "x" } }, { size: 1 }],
    ["no value at all", { id: "1" }, {}],
  ])("doesn't pair objects with %s", async (_, remote, planned) => {
    expect((await check(block("b"), rename("acme_box.a", "acme_box.b", remote, planned))).findings).toEqual([]);
  });

  test("leaves a rename with an edit to a person", async () => {
    const result = await check(
      block("b"),
      rename("acme_box.a", "acme_box.b", { name: "x", size: 1 }, { name: "x", size: 2 }),
    );
    expect(result.findings).toEqual(["lifecycle/renamed likely acme_box.b main.tf:1"]);
    expect(result.messages[0]).toContain("The change to `size`");
    expect(result.fixKinds).toEqual(["moved"]);
  });

  test("prefers no fix among twins, until one is placed", async () => {
    const plan = [
      ...rename("acme_box.a", "acme_box.c", { size: 1 }),
      ...rename("acme_box.b", "acme_box.d", { size: 1 }),
    ];
    const result = await check(block("c") + block("d"), plan);
    expect(result.fixKinds).toEqual(["moved", "moved", "moved", "moved"]);
    expect(moves(result.fix("moved").fix("moved"))).toEqual([
      "main.tf: acme_box.a acme_box.c",
      "main.tf: acme_box.b acme_box.d",
    ]);
  });

  test("follows references to tell nameless objects apart", async () => {
    const code = `${block("b", 'for_each = toset(["x", "y"])')}resource "acme_lid" "l" {
  for_each = acme_box.b
  box_id   = each.value.id
}
`;
    const plan = ["y", "x"].flatMap((key, index) => [
      { address: `acme_box.b[${index}]`, remote: { id: `id-${key}`, name: key } },
      { address: `acme_box.b["${key}"]`, planned: { name: key }, unknown: [["id"]] },
      { address: `acme_lid.l[${index}]`, remote: { box_id: `id-${key}` } },
      { address: `acme_lid.l["${key}"]`, planned: {}, unknown: [["box_id"]] },
    ]);
    expect(moves((await check(code, plan)).fix("moved").fix("moved"))).toContain(
      'main.tf: acme_lid.l[0] acme_lid.l["y"]',
    );
  });

  test("doesn't pair namesakes whose parents are different objects", async () => {
    const { findings } = await check(`${block("b")}resource "acme_lid" "b" { box_id = acme_box.b.id }`, [
      { address: "acme_box.a", remote: { id: "1", name: "a" } },
      { address: "acme_box.b", planned: { name: "b" }, unknown: [["id"]] },
      { address: "acme_lid.a", remote: { name: "default", box_id: "1" } },
      { address: "acme_lid.b", planned: { name: "default" }, unknown: [["box_id"]] },
    ]);
    expect(findings).toEqual([]);
  });

  const both = (from: string, to: string) =>
    ["a", "b"].flatMap((name) => rename(`${from}.acme_box.${name}`, `${to}.acme_box.${name}`, { size: 1 }));

  test.each([
    ["a whole call", call("new"), both("module.old", "module.new"), "main.tf: module.old module.new"],
    [
      "a call's instance",
      call("u", 'for_each = toset(["k"])'),
      both("module.u[0]", 'module.u["k"]'),
      'main.tf: module.u[0] module.u["k"]',
    ],
    [
      "a block inside its module",
      call("u", "count = 2"),
      [0, 1].flatMap((at) => rename(`module.u[${at}].acme_box.z`, `module.u[${at}].acme_box.a`, { size: 1 })),
      "m/main.tf: acme_box.z acme_box.a",
    ],
    [
      "one resource into a module that has others",
      call("u"),
      [
        ...rename("module.old.acme_box.a", "module.u.acme_box.a", { name: "x" }),
        { address: "module.u.acme_box.b", remote: {}, planned: {}, actions: ["no-op"] },
      ],
      "main.tf: module.old.acme_box.a module.u.acme_box.a",
    ],
    [
      "a resource out of a module instance that is gone",
      call("u", "count = 1") + block("a"),
      rename("module.u[1].acme_box.a", "acme_box.a", { name: "x" }),
      "main.tf: module.u[1].acme_box.a acme_box.a",
    ],
  ])("moves %s with one block", async (_, root, plan, expected) => {
    const fixed = (await check({ "main.tf": root, "m/main.tf": block("a") + block("b") }, plan)).fix("moved");
    expect(moves(fixed)).toEqual([expected]);
    expect(fixed.findings).toEqual([]);
  });

  test("writes a file of its own beside JSON syntax", async () => {
    const files = { "main.tf.json": '{"resource": {"acme_box": {"b": {}}}}' };
    const result = await check(files, rename("acme_box.a", "acme_box.b", { name: "x" }));
    expect(moves(result.fix("moved"))).toEqual(["moved.tf: acme_box.a acme_box.b"]);
  });

  test("reports lost data until the move is written", async () => {
    const result = await check(
      'resource "aws_s3_bucket" "b" {}',
      rename("aws_s3_bucket.a", "aws_s3_bucket.b", { bucket: "x" }),
    );
    expect(result.findings).toContain("lifecycle/data-loss certain aws_s3_bucket.a main.tf:1");
    expect(result.fix("moved").findings).toEqual([]);
  });
});
