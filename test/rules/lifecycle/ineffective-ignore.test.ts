import { describe, expect, test } from "vitest";
import { check } from "../../support/engine";
import { update } from "../../support/plan";

const box = (entry: string, body = 'tags = { Owner = "a" }') =>
  `resource "acme_box" "b" {\n  ${body}\n\n  lifecycle {\n    ignore_changes = [${entry}]\n  }\n}\n`;
const drifted = (name: string, written: unknown, remote: unknown) => [
  update("acme_box.b", { [name]: [written, remote, written] }),
];
const ROBOT = drifted("tags", { Owner: "a" }, { Owner: "a", PatchGroup: "x" });
const rules = ({ findings }) => findings.map((finding) => finding.split(" ")[0]);

describe("lifecycle/ineffective-ignore", () => {
  test.each([
    ["tags.Owner", 'tags["Owner"]'],
    ["metadata[0].labels.app", 'metadata[0].labels["app"]'],
  ])("with no plan, puts the key of %s in brackets", async (entry, mended) => {
    const result = await check(box(entry));
    expect(result.findings).toEqual([`lifecycle/ineffective-ignore certain acme_box.b ${mended} main.tf:5`]);
    expect(result.fix("ignore-changes").files["main.tf"]).toBe(box(mended));
  });

  test.each(['tags["Owner"]', "tags", "tags_all", "size", "spec[0].replicas", "manifest.metadata.labels.app"])(
    "with no plan, is silent on %s",
    async (entry) => expect((await check(box(entry))).findings).toEqual([]),
  );

  test("reads from a schema what only the provider sets, and what is a set", async () => {
    const attribute = (_, [name]) => ({ computedOnly: name === "arn", shape: name === "rule" ? "set" : "primitive" });
    const { messages } = await check(box("arn, rule[0], size"), undefined, { schema: { attribute } as never });
    expect(messages).toEqual([
      expect.stringContaining("only the provider sets it"),
      expect.stringContaining("is a set"),
    ]);
  });

  test.each([
    ["a dotted key", box("tags.PatchGroup"), ROBOT],
    ["the merged copy", box("tags_all"), ROBOT],
    ["a key in another case", box('tags["patch-group"]'), ROBOT],
    ["an unused twin", box("value", 'insecure_value = "a"'), drifted("insecure_value", "a", "b")],
    ["an element that the code lacks", box("hosts[1]", 'hosts = ["b"]'), drifted("hosts", ["b"], ["b", "a"])],
  ])("reports %s once, in place of the outside change", async (_, code, plan) => {
    const result = await check(code, plan);
    expect(rules(result)).toEqual(["lifecycle/ineffective-ignore"]);
    expect(result.fix("ignore-changes").findings).toEqual([]);
  });

  test.each([
    ["another key", box('tags["Owner"]'), ROBOT],
    ["an unrelated attribute", box("min_size", "max_size = 1"), drifted("max_size", 1, 2)],
    ["the author's edit", box("tags_all"), [update("acme_box.b", { tags: [{ Owner: "z" }, { Owner: "a" }] })]],
  ])("doesn't blame an entry for %s", async (_, code, plan) => {
    expect(rules(await check(code, plan))).not.toContain("lifecycle/ineffective-ignore");
  });

  test("sees that a key didn't keep its map from being unknown, unless the entry is newer than the plan", async () => {
    const code = (entry: string) => box(entry, "tags = { Run = timestamp() }");
    const plan = [
      update("acme_box.b", { tags: [{ Run: "2026-03-09T16:20:44Z" }, undefined] }, { unknown: [["tags"]] }),
    ];
    const result = await check(code('tags["Run"]'), plan);
    expect(result.findings).toEqual(["lifecycle/ineffective-ignore likely acme_box.b tags main.tf:5"]);
    expect(result.fix("ignore-changes").findings).toEqual([]);
    expect((await check(code(""), plan)).with({ "main.tf": code('tags["Run"]') }).findings).toEqual([]);
  });
});
