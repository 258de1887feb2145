import { describe, expect, test } from "vitest";
import { check } from "../../support/engine";
import { update } from "../../support/plan";

const forced = (address: string, attributes: Record<string, unknown[]>, path: string, extra = {}) =>
  update(address, attributes, { replacePaths: [[path]], ...extra });

describe("lifecycle/replace", () => {
  const GROUP = `
    resource "acme_group" "edge" {
      name_prefix = "edge-"
      description = "new"
    }`;
  const regroup = forced(
    "acme_group.edge",
    { name: ["edge-1", undefined], name_prefix: ["edge-", "edge-"], description: ["old", "new"] },
    "description",
    { unknown: [["name"]] },
  );

  test("stands at the attribute that forces it, and prefers no fix", async () => {
    const result = await check(GROUP, [regroup]);
    expect(result.findings).toEqual(["lifecycle/replace certain acme_group.edge description main.tf:3"]);
    expect(result.messages[0]).toContain('`description` changes from `"old"` to `"new"`');
    expect(result.fixKinds).toEqual(["create-before-destroy", "ignore-changes"]);
  });

  test("stays after create_before_destroy, and goes once the diff is ignored or undone", async () => {
    const result = await check(GROUP, [regroup]);
    expect(result.fix("create-before-destroy").messages[0]).toContain("created before the old one goes");
    expect(result.fix("ignore-changes").findings).toEqual([]);
    expect(result.with({ "main.tf": result.files["main.tf"].replace("new", "old") }).findings).toEqual([]);
  });

  test.each([
    ["a fixed name", { name: ["a", "a"], size: [1, 2] }, "size", false],
    ["no name at all", { size: [1, 2] }, "size", false],
    ["a new name but the same range", { name: ["a", "b"], cidr_block: ["10.0.0.0/8", "10.0.0.0/8"] }, "name", false],
    ["a new name", { name: ["a", "b"] }, "name", true],
  ])("with %s, offers create-before-destroy only if two can exist", async (_, attributes, path, isOffered) => {
    const body = Object.entries(attributes).map(([name, [, value]]) => `  ${name} = ${JSON.stringify(value)}\n`);
    const result = await check(`resource "acme_x" "y" {\n${body.join("")}}`, [forced("acme_x.y", attributes, path)]);
    expect(result.fixKinds.includes("create-before-destroy")).toBe(isOffered);
  });

  test.each([
    ["replace_because_tainted", "terraform untaint"],
    ["replace_by_request", "-replace"],
  ])("explains %s", async (reason, words) => {
    const result = await check('resource "acme_x" "y" {}', [update("acme_x.y", {}, { reason })]);
    expect(result.findings).toEqual(["lifecycle/replace certain acme_x.y main.tf:1"]);
    expect(result.messages[0]).toContain(words);
  });

  test("names what replace_triggered_by waits for", async () => {
    const code = `
      resource "acme_x" "y" {
        lifecycle {
          replace_triggered_by = [acme_release.now]
        }
      }
      resource "acme_release" "now" { number = 2 }`;
    const plan = [
      update("acme_x.y", {}, { reason: "replace_by_triggers" }),
      update("acme_release.now", { number: [1, 2] }),
    ];
    const result = await check(code, plan);
    expect(result.findings).toEqual(["lifecycle/replace certain acme_x.y main.tf:3"]);
    expect(result.messages[0]).toContain("`acme_release.now`");
  });

  test("leaves a replacement that only follows another to the cascade", async () => {
    const code = `${GROUP}
    resource "acme_rule" "in" { group = acme_group.edge.name }`;
    const follower = forced("acme_rule.in", { group: ["edge-1", undefined] }, "group", { unknown: [["group"]] });
    const { findings } = await check(code, [regroup, follower]);
    expect(findings.map((finding) => finding.split(" ")[0])).toEqual(["lifecycle/replace", "drift/cascade"]);
  });

  test("is silent on an argument that exists to replace", async () => {
    const plan = [forced("acme_job.run", { triggers: [{ v: "1" }, { v: "2" }] }, "triggers")];
    expect((await check('resource "acme_job" "run" { triggers = { v = "2" } }', plan)).findings).toEqual([]);
  });
});

describe("lifecycle/secret-forces-replace", () => {
  const CLUSTER = `resource "azurerm_kubernetes_cluster" "main" {
  dns_prefix = "b"

  service_principal {
    client_id     = var.id
    client_secret = var.secret
  }
}
`;
  const principal = (id: string, secret: string) => [{ client_id: id, client_secret: secret }];
  const rotation = (id: string, prefix: string, replacePaths: string[][]) => [
    update(
      "azurerm_kubernetes_cluster.main",
      { dns_prefix: [prefix, "b"], service_principal: [principal(id, "the-old-one"), principal("app", "the-new-one")] },
      { replacePaths, sensitive: [["service_principal"]] },
    ),
  ];
  const ROTATION = rotation("app", "b", [["service_principal"]]);

  test("finds the credential inside the block that forces it, and names the version that fixes it", async () => {
    const lock = 'provider "registry.terraform.io/hashicorp/azurerm" {\n  version = "1.25.0"\n}\n';
    const result = await check({ "main.tf": CLUSTER, ".terraform.lock.hcl": lock }, ROTATION);
    expect(result.findings).toEqual([expect.stringMatching(/^lifecycle\/secret-forces-replace certain .* main.tf:6$/)]);
    expect(result.messages[0]).toContain("move to 1.35.0");
    expect(result.messages[0]).not.toMatch(/the-(old|new)-one/);
    expect(result.fixKinds).toEqual(["ignore-changes", "prevent-destroy"]);
  });

  test("goes once the credential is ignored, but not for prevent_destroy", async () => {
    const result = await check(CLUSTER, ROTATION);
    expect(result.fix("ignore-changes").findings).toEqual([]);
    expect(result.fix("prevent-destroy").findings).toEqual(result.findings);
  });

  test.each([
    ["another attribute forces it too", rotation("app", "a", [["service_principal"], ["dns_prefix"]])],
    ["more changes in the same block", rotation("other", "b", [["service_principal"]])],
  ])("doesn't offer to ignore the credential when %s", async (_, plan) => {
    expect((await check(CLUSTER, plan)).fixKinds).toEqual(["prevent-destroy"]);
  });

  test.each([
    ["acme_secret_version", "secret_string"],
    ["acme_host", "custom_data"],
    ["acme_host", "secret_name"],
  ])("takes %s.%s for an ordinary replacement", async (type, name) => {
    const plan = [forced(`${type}.x`, { [name]: ["first-value", "second-value"] }, name, { sensitive: [[name]] })];
    const { findings } = await check(`resource "${type}" "x" { ${name} = var.v }`, plan);
    expect(findings).toEqual([`lifecycle/replace certain ${type}.x ${name} main.tf:1`]);
  });
});
