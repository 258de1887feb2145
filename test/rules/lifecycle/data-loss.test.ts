import { describe, expect, test } from "vitest";
import { check } from "../../support/engine";
import { update } from "../../support/plan";

const destroy = (address: string, remote = {}, reason = "delete_because_no_resource_config") => [
  { address, remote, reason },
];

describe("lifecycle/data-loss", () => {
  test.each([
    ["aws_db_instance", { skip_final_snapshot: true, deletion_protection: false }, "No final snapshot"],
    ["aws_db_instance", { skip_final_snapshot: false }, "A final snapshot is taken"],
    ["google_sql_database_instance", { deletion_protection: true }, "the apply will fail"],
    ["aws_s3_bucket", { force_destroy: true }, "empties it without asking"],
    ["azurerm_storage_account", {}, "its blobs"],
    ["kubernetes_persistent_volume_claim_v1", {}, "its volume"],
  ])("says what protects a %s with %o", async (type, remote, words) => {
    const result = await check({ "main.tf": "" }, destroy(`${type}.x`, remote));
    expect(result.findings).toEqual([expect.stringContaining(`lifecycle/data-loss certain ${type}.x`)]);
    expect(result.messages[0]).toContain(words);
    expect(result.fixKinds).toEqual([]);
  });

  test.each([
    ["aws_sns_topic", {}],
    ["aws_cloudwatch_log_group", { skip_destroy: true }],
    ["google_sql_database", { deletion_policy: "ABANDON" }],
  ])("is silent on a %s with %o", async (type, remote) => {
    expect((await check({ "main.tf": "" }, destroy(`${type}.x`, remote))).findings).toEqual([]);
  });

  test("takes the place of lifecycle/replace, and stays under prevent_destroy", async () => {
    const plan = [update("aws_ebs_volume.x", { encrypted: [false, true] }, { replacePaths: [["encrypted"]] })];
    const result = await check('resource "aws_ebs_volume" "x" {\n  encrypted = true\n}', plan);
    expect(result.findings).toEqual(["lifecycle/data-loss certain aws_ebs_volume.x encrypted main.tf:2"]);
    expect(result.fixKinds).toEqual(["prevent-destroy", "ignore-changes"]);
    expect(result.fix("prevent-destroy").messages[0]).toContain("the next plan stops");
  });

  test("is reported even where the replacement only follows from another", async () => {
    const code = `
      resource "acme_key" "x" {}
      resource "aws_ebs_volume" "x" { kms_key_id = acme_key.x.id }`;
    const unknown = { unknown: [["kms_key_id"]], replacePaths: [["kms_key_id"]] };
    const { findings } = await check(code, [
      { address: "acme_key.x", planned: {}, unknown: [["id"]] },
      update("aws_ebs_volume.x", { kms_key_id: ["old", undefined] }, unknown),
    ]);
    expect(findings).toContain("lifecycle/data-loss certain aws_ebs_volume.x kms_key_id main.tf:2");
  });

  test("sets prevent_destroy where an override file's value would win", async () => {
    const files = {
      "main.tf": 'resource "aws_ebs_volume" "x" {\n  count = 0\n}\n',
      "override.tf": 'resource "aws_ebs_volume" "x" {\n  lifecycle {\n    prevent_destroy = false\n  }\n}\n',
    };
    const result = await check(files, destroy("aws_ebs_volume.x[0]", {}, "delete_because_count_index"));
    expect(result.fix("prevent-destroy").files).toEqual({
      ...files,
      "override.tf": files["override.tf"].replace("false", "true"),
    });
  });

  test("goes when the block is back, or a removed block keeps the object", async () => {
    const result = await check({ "main.tf": "" }, destroy("aws_s3_bucket.x"));
    const removed = (destroys: boolean) =>
      `removed {\n  from = aws_s3_bucket.x\n  lifecycle { destroy = ${destroys} }\n}\n`;
    expect(result.with({ "main.tf": 'resource "aws_s3_bucket" "x" {}\n' }).findings).toEqual([]);
    expect(result.with({ "main.tf": removed(false) }).findings).toEqual([]);
    expect(result.with({ "main.tf": removed(true) }).findings).toHaveLength(1);
  });
});

describe("drift/deleted", () => {
  const CODE = 'resource "aws_s3_bucket" "x" {}';
  const create = { address: "aws_s3_bucket.x", planned: { bucket: "x" } };

  test("tells a deleted object from a new one", async () => {
    const result = await check(CODE, [{ ...create, stored: { bucket: "x" } }]);
    expect(result.findings).toEqual(["drift/deleted certain aws_s3_bucket.x main.tf:1"]);
    expect(result.messages[0]).toContain("doesn't bring back its objects");
    expect(result.with({ "main.tf": "" }).findings).toEqual([]);
    expect((await check(CODE, [create])).findings).toEqual([]);
  });
});
