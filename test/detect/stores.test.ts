import { expect, test } from "vitest";
import { FRAMES, remarked, reported } from "./marked";
import { KEY, logOf } from "./samples";

const pretty = (body: unknown) => JSON.stringify(body, undefined, 1);
const RULE = "-".repeat(53);
const request = (line: string, body?: unknown, headers = "Accept: application/json") =>
  `---[ REQUEST ]----------\n${line} HTTP/1.1\n${headers}\n\n${pretty(body) ?? ""}\n${RULE}\n`;
const response = (body: unknown) => `---[ RESPONSE ]---------\nHTTP/1.1 200 OK\n\n${pretty(body)}\n${RULE}\n`;
const vault = (line: string, body?: unknown) => request(line, body, "X-Vault-Request: true");
const leased = (fields: object) => response({ request_id: "46dd1a12", lease_id: "", lease_duration: 0, ...fields });
const aws = (method: string, body: unknown) => `HTTP Request Sent:\n${JSON.stringify(body)}\n rpc.method="${method}"`;
const azure = (url: string, body: unknown) =>
  `AzureRM Response for ${url}:\nHTTP/2.0 200 OK\n\n${JSON.stringify(body)}`;
const SECRETS = "/api/v1/namespaces/jobs/secrets";
const CONFIG_MAPS = "/api/v1/namespaces/jobs/configmaps";

test.each(
  Object.entries({
    "Secrets Manager": aws("Secrets Manager/PutSecretValue", {
      SecretId: "orders/db",
      SecretString: '«{"door":"a b"}»',
    }),
    "a batch of secrets": response({ SecretValues: [{ Name: "a", SecretBinary: "«YQ==»" }], Errors: [] }),
    "an SSM parameter with no type": aws("SSM/PutParameter", { Name: "/orders/smtp", Overwrite: true, Value: "«a b»" }),
    "SSM parameters": response({ Parameters: [{ Name: "/a", Type: "SecureString", Value: "«one»", Version: 1 }] }),
    "the tags of a parameter": aws("SSM/PutParameter", { Value: "«one»", Tags: [{ Key: "Team", Value: "ops" }] }),
    KMS: response({ KeyId: "alias/orders", Plaintext: "«YQ==»" }),
    STS: "<Credentials><AccessKeyId>id</AccessKeyId><SecretAccessKey>«a/b»</SecretAccessKey><SessionToken>«c»</SessionToken><Expiration>2026-03-02T10:15:04Z</Expiration></Credentials>",
    ECR: response({ authorizationData: [{ authorizationToken: "«QVdT»", expiresAt: 1798697737.5 }] }),
    "Vault KV 1": vault("PUT /v1/team/orders", { smtp: "«one»", nested: { list: ["«two»"] } }),
    "Vault KV 2": vault("PUT /v1/team/data/orders", { data: { name: "«one»" }, options: { cas: 1 } }),
    "a read from Vault": leased({
      data: { data: { smtp: "«one»" }, metadata: { created_time: "2026-03-02T10:15:04.1Z", version: 1 } },
      warnings: ["ignored"],
    }),
    "a login to Vault": vault("PUT /v1/auth/approle/login", { role_id: "«a»", secret_id: "«b»" }),
    "Vault's transit engine": vault("PUT /v1/transit/encrypt/a", { batch_input: [{ plaintext: "«YQ==»" }] }),
    "Vault's settings": vault("GET /v1/sys/mounts/team") + leased({ data: { type: "kv" } }),
    "an error from Vault": vault("GET /v1/team/orders") + response({ errors: ["permission denied"] }),
    "a write to Key Vault": request("PUT /secrets/smtp?api-version=7.4", { value: "«one»", contentType: "text" }),
    "a read from Key Vault": response({ value: "«one»", id: "https://a.vault.azure.net/secrets/smtp/1" }),
    "Azure's listKeys": azure("https://example.net/accounts/a/listKeys?api-version=1", {
      keys: [{ keyName: "key1", value: "«one»", permissions: "FULL" }],
      key1: "«two»",
    }),
    "another answer from Azure, while a secret is awaited":
      request("GET /secrets/smtp?api-version=7.4") + azure("https://example.net/quota", { value: "plain" }),
    "an app's settings": azure("https://example.net/sites/a/config/appsettings/list?api-version=1", {
      name: "appsettings",
      properties: { SMTP: "«one»" },
    }),
    "Secret Manager": response({ name: "projects/1/secrets/a/versions/1", payload: { data: "«YQ==»" } }),
    "a Secret, with its kind last": response({ data: { a: "«YQ==»" }, stringData: { b: "«two»" }, kind: "Secret" }),
    "a list of Secrets": response({ kind: "SecretList", items: [{ metadata: { name: "a" }, data: { a: "«YQ==»" } }] }),
    "a Secret that is cut off before its kind": '{"apiVersion":"v1","data":{"a":"«YQ==»","b":"«cut»',
    "a manifest in a plan's diff":
      "~ body = <<-EOT\n      data:\n    -   a: «YQ==»\n    +   a: «Yg==»\n      kind: Secret\n  EOT",
    "the last applied Secret": response({
      annotations: { "last-applied-configuration": JSON.stringify({ data: { a: "«YQ==»" }, kind: "Secret" }) },
    }),
    "patches of a Secret and a ConfigMap":
      request(`PATCH ${SECRETS}/a`, [
        { path: "/data/a", value: "«YQ==»", op: "add" },
        { path: "/metadata/labels/team", value: "ops", op: "add" },
      ]) + request(`PATCH ${CONFIG_MAPS}/a`, [{ path: "/data/a", value: "verbose", op: "add" }]),
    "the provider's line about a patch":
      'Updating secret "a": [{"path":"/data","value":{"a":"«YQ==»"},"op":"replace"}]',
    "answers out of order":
      request(`GET ${SECRETS}/a`) +
      request(`GET ${CONFIG_MAPS}/a`) +
      response({ kind: "ConfigMap", data: { a: "verbose" } }) +
      response({ data: { a: "«YQ==»" } }) +
      request("GET /items") +
      response({ data: { a: "plain" } }),
    "a Secret as Go prints it":
      'Creating new secret: v1.Secret{ObjectMeta:v1.ObjectMeta{Name:"a"}, Data:map[string][]uint8{"a":[]uint8{«0x70, 0x65»}}, Type:""}',
    manifests:
      "data:\n  a: verbose\nkind: ConfigMap\n---\nkind: Secret\nmetadata:\n  name: a\nstringData:\n  a: «one two»\n  b: |\n    «three»",
  }),
)("%s", (_, sample) => {
  for (const frame of Object.values(FRAMES)) expect(remarked(frame(sample))).toBe(frame(sample));
});

test("ties a response to its request by the id in their fields", () => {
  const id = (digit: string) => `tf_http_trans_id=${digit.repeat(8)}-92b4-4f63-8a1d-6e3b0c9f2a47`;
  const log = logOf(
    `Sending HTTP Request: tf_http_req_uri=/v1/secret/a ${id("1")}`,
    `Received HTTP Response: tf_http_res_body=${JSON.stringify('{"data":{"a":"«one»"}}')} ${id("1")}`,
  );
  expect(remarked(log)).toBe(log);
});

test("reports a stored secret, and neither its plain companions nor a plain parameter", () => {
  expect(reported(aws("Secrets Manager/PutSecretValue", { SecretString: "plum otter" }))).toEqual(["plum otter"]);
  expect(reported(vault("PUT /v1/team/data/a", { data: { smtp: KEY, login: "orders" } }))).toEqual([KEY]);
  expect(reported(aws("SSM/PutParameter", { Type: "String", Value: KEY }))).toEqual([]);
});
