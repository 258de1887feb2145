import { describe, expect, test } from "vitest";
import { check } from "../../support/engine";
import { update } from "../../support/plan";

const link = (index) => ({ address: `acme_link.n${index}`, remote: { from: "a" }, planned: {}, unknown: [["from"]] });
const root = {
  address: "acme_link.n0",
  remote: { size: 1, from: "a" },
  planned: { size: 2 },
  unknown: [["from"]],
  replacePaths: [["size"]],
};

test("a long chain has one root", async () => {
  const indexes = Array.from({ length: 3000 }, (_, index) => index + 1);
  const code = [
    'resource "acme_link" "n0" { size = 2 }',
    ...indexes.map((n) => `resource "acme_link" "n${n}" { from = acme_link.n${n - 1}.from }`),
  ];
  const { report } = await check({ "main.tf": code.join("\n") }, [...indexes.map(link).reverse(), root]);
  const follows = report.findings.filter(({ rule }) => rule === "drift/cascade").map((finding) => finding.follows);
  expect(follows).toEqual(indexes.map(() => "acme_link.n0"));
});

test("a known value follows only if the upstream change is all of its change", async () => {
  const code = (prefix) =>
    `resource "acme_bucket" "b" { name = "new" }\nresource "acme_grant" "g" { on = "${prefix}/\${acme_bucket.b.name}" }`;
  const plan = (planned) => [
    update("acme_bucket.b", { name: ["old", "new"] }),
    update("acme_grant.g", { on: ["b/old", planned] }),
  ];
  expect((await check(code("b"), plan("b/new"))).causes.on).toBe("drift/cascade");
  expect((await check(code("c"), plan("c/new"))).causes.on).toBe("intended");
});

test("a resource with an edit of its own isn't folded under the root", async () => {
  const code =
    'resource "acme_link" "n0" { size = 2 }\nresource "acme_link" "n1" {\n from = acme_link.n0.from\n note = "b"\n}';
  const edited = { ...link(1), remote: { from: "a", note: "a" }, planned: { note: "b" } };
  const followsOf = async (change) => (await check(code, [root, change])).report.plan.changes[1].follows;
  expect(await followsOf(link(1))).toBe("acme_link.n0");
  expect(await followsOf(edited)).toBeUndefined();
});

test("pointing an argument at a new object is the author's change, and its replacement is reported", async () => {
  const code = 'resource "acme_net" "b" {}\nresource "acme_host" "h" { net = acme_net.b.id }';
  const created = { address: "acme_net.b", planned: {}, unknown: [["id"]] };
  const moved = {
    address: "acme_host.h",
    remote: { net: "a" },
    planned: {},
    unknown: [["net"]],
    replacePaths: [["net"]],
  };
  const checked = await check(code, [created, moved]);
  expect(checked.causes).toEqual({ net: "intended" });
  expect(checked.findings).toEqual(["lifecycle/replace certain acme_host.h net main.tf:2"]);
});

describe("an unknown value", () => {
  const replaced = { ...root, address: "acme_net.n", remote: { size: 1, id: "net-1" }, unknown: [["id"]] };
  const created = (address) => ({ address, planned: {}, unknown: [["id"]] });
  const checkWith = (expression, old, upstream, options?) =>
    check(
      `resource "acme_net" "n" { ${upstream.address.includes("[") ? "count = 1" : "size = 2"} }\nresource "acme_host" "h" { net = ${expression} }`,
      [upstream, { address: "acme_host.h", remote: { net: old }, planned: {}, unknown: [["net"]] }],
      options,
    );
  const summaryOf = ({ report }) => {
    const { attributes, follows } = report.plan.changes[1];
    return [attributes[0].cause, attributes[0].confidence, follows];
  };

  test.each([
    ["acme_net.n.id", "net-1", "certain", "acme_net.n"],
    ['"v1/${acme_net.n.id}"', "v1/net-1", "certain", "acme_net.n"],
    ["jsonencode({ in = [acme_net.n.id] })", '{"in":["net-1"]}', "certain", "acme_net.n"],
    ["sha1(acme_net.n.id)", "2aca3e0dff706899f3f12bdcdad34867820c8b07", "certain", "acme_net.n"],
    ["sha1(acme_net.n.id)", "2fd4e1c6", "likely", undefined],
    ["provider::acme::hash(acme_net.n.id)", "2fd4e1c6", "likely", "acme_net.n"],
    ['"v2/${acme_net.n.id}"', "v1/net-1", "likely", undefined],
    ["acme_net.n.id", "net-7", "likely", undefined],
    ["jsonencode({ in = [acme_net.n.id], all = true })", '{"in":["net-1"]}', "likely", undefined],
  ])("%s, which was %s, is a %s cascade", async (expression, old, confidence, follows) => {
    const checked = await checkWith(expression, old, replaced);
    expect(summaryOf(checked)).toEqual(["drift/cascade", confidence, follows]);
    expect(checked.messages.join().includes("unless you also edited it")).toBe(confidence === "likely");
  });

  test.each([null, "net-1"])("from a new reference to a new resource, in place of %j, is the author's", async (old) => {
    const checked = await checkWith("acme_net.n.id", old, created("acme_net.n"));
    expect(summaryOf(checked)).toEqual(["intended", "likely", undefined]);
  });

  test("from a new instance may be either", async () => {
    const checked = await checkWith('join(",", acme_net.n[*].id)', "", created("acme_net.n[0]"));
    expect(summaryOf(checked)).toEqual(["drift/cascade", "likely", undefined]);
    expect(checked.messages[0]).toContain("unless you added that reference");
  });

  test("from an object that was deleted outside is certain", async () => {
    const checked = await checkWith("acme_net.n.id", "net-1", { ...created("acme_net.n"), stored: { id: "net-1" } });
    expect(summaryOf(checked)).toEqual(["drift/cascade", "certain", "acme_net.n"]);
  });
});

test.each([
  [{ address: "acme_net.n", planned: { name: "b" } }, "intended"],
  [update("acme_net.n", { name: [null, "b"] }), "drift/cascade"],
])("a known value where there was none may be a new reference", async (upstream, cause) => {
  const code = 'resource "acme_net" "n" { name = "b" }\nresource "acme_host" "h" { net = acme_net.n.name }';
  const { report } = await check(code, [upstream, update("acme_host.h", { net: [null, "b"] })]);
  expect(report.plan.changes[1].attributes).toMatchObject([{ cause, confidence: "likely" }]);
});
