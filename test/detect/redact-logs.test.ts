import { expect, test } from "vitest";
import { check } from "../support/engine";
import { unmarked } from "./marked";
import { PLACEHOLDER, redacted } from "./redacted";
import { KEY, logOf } from "./samples";

test.each(
  Object.entries({
    "Secrets Manager": ['{"SecretId":"orders/database","SecretString":"«plum otter»"}'],
    SSM: ['{"Parameter":{"Name":"/orders/ftp","Type":"SecureString","Value":"«quince ferry»"}}'],
    Vault: ["PUT /v1/secret/data/orders HTTP/1.1", "", "{", ' "data": {', '  "smtp": "«heron basket»"', " }", "}"],
    "Key Vault": ['{"value":"«tulip canyon»","id":"https://orders.vault.azure.net/secrets/partner/1"}'],
    Kubernetes: ['{"kind":"Secret","data":{"ledger":"«cGViYmxl»"}}', '{"kind":"ConfigMap","data":{"level":"debug"}}'],
    cookies: ["Set-Cookie: SSO=«7C1E94B2»; Path=/; HttpOnly, APP=«4B8D27F1»; Path=/api", "X-CSRF-Token: «9f3c61d8»"],
    "awkward characters": ['with Server=db;Password=«violet & "anchor"»;Pooling=false', "X-Api-Key: «mossy;anvil»"],
    "a plural name": ['{"api_keys":["«maple»","«cedar»"],"tier":"standard"}'],
    "a body in an error": [`failed: summary=${JSON.stringify('400: {"client_secret":"«amber meadow»","user":"a"}')}`],
  }),
)("replaces the secrets of a log, and nothing else: %s", async (_, lines) => {
  const log = logOf(...lines);
  expect((await redacted(unmarked(log))).replace(PLACEHOLDER, "?")).toBe(log.replace(/«.*?»/g, "?"));
});

test("the field after `credentials:` stays, and raises no alarm", async () => {
  const id = "tf_req_id=b0f21634-35c8-3687-edfd-a08eae66b659";
  const quiet = logOf(`Retrieving credentials: ${id} @module=aws`, `Loading: ${id}`, `Waiting for secret: ${id}`);
  const log = quiet + logOf(`connecting to postgres://orders:${KEY}@db.example.net/orders`);
  expect(await redacted(log)).toContain(quiet);
  expect((await check({}, log)).findings).toEqual(["secret/in-log certain plan.txt:4"]);
});
