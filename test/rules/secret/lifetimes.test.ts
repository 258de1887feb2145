import { describe, expect, test } from "vitest";
import { check } from "../../support/engine";
import { update } from "../../support/plan";

const issuing = (type: string, argument: string) => `resource "${type}" "main" {\n  ${argument}\n}\n`;
const storing = (type: string) => `resource "acme_store" "copy" {\n  value = ${type}.main.token\n}\n`;

describe("secret/stale", () => {
  const rancher = issuing("rancher2_bootstrap", "token_update = true") + storing("rancher2_bootstrap");
  const stale = async (...inputs: Parameters<typeof check>) =>
    (await check(...inputs)).findings.filter((line) => line.startsWith("secret/stale"));

  test("needs no plan for a type that is known to rotate", async () => {
    expect(await stale(rancher)).toEqual(["secret/stale certain acme_store.copy value main.tf:5"]);
    expect(await stale(rancher.replace("true", "false"))).toEqual([]);
  });

  test("for another type, needs a plan that asks for a new token and keeps the old one", async () => {
    const code = issuing("acme_login", "rotate_token = true") + storing("acme_login");
    const asks = { rotate_token: [false, true] };
    expect(await stale(code)).toEqual([]);
    expect(await stale(code, [update("acme_login.main", asks)])).toEqual([
      "secret/stale likely acme_store.copy value main.tf:5",
    ]);
    expect(await stale(code, [update("acme_login.main", asks, { unknown: [["token"]] })])).toEqual([]);
  });

  test("reads the error of a failed apply", async () => {
    const error = `Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for acme_store.copy to include new values learned so far during apply, provider "acme" produced an invalid new value for .value: inconsistent values for sensitive attribute.\n`;
    const code = issuing("acme_login", "size = 1") + storing("acme_login");
    expect(await stale(code, error)).toEqual(["secret/stale likely acme_store.copy value main.tf:5"]);
  });
});

describe("secret/provider-credential", () => {
  test.each([
    ["databricks_obo_token", "lifetime_seconds = 3600", "token_value", "certain"],
    ["vault_token", "renewable = true", "client_token", "certain"],
    ["acme_login", "expires_in = var.lifetime", "token", "likely"],
    ["databricks_obo_token", 'comment = "ci"', "token_value", undefined],
    ["rancher2_bootstrap", "token_ttl = 0", "token", undefined],
    ["acme_login", "ttl = 60", "url", undefined],
  ])("%s with %s, read at %s: %s", async (type, argument, attribute, confidence) => {
    const code = `${issuing(type, argument)}locals {\n  login = ${type}.main.${attribute}\n}\nprovider "acme" {\n  token = local.login\n}\n`;
    const expected = confidence ? [`secret/provider-credential ${confidence} provider.acme token main.tf:8`] : [];
    expect((await check(code)).findings).toEqual(expected);
  });
});
