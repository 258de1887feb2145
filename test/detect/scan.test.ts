import { expect, test } from "vitest";
import { credentialsIn, evidentCredentialsIn } from "../../server/src/detect/scan";
import { base64, filler, GITHUB_TOKEN, KEY, KEY_LINES, logOf, OTHER_KEY, PASSWORD, PRIVATE_KEY } from "./samples";

const found = (text: string) => evidentCredentialsIn(text).map(({ start, end }) => text.slice(start, end));

test.each([
  `Authorization: Bearer ${KEY}`,
  `"authorization":["Token ${KEY}"]`,
  `http.request.header.authorization="Bearer ${KEY}"`,
  `invalid header field value "apiToken ${KEY}\\n" for key Authorization`,
  `X-Auth-Token: ${KEY}`,
  `PRIVATE-TOKEN: ${KEY}`,
  `Ocp-Apim-Subscription-Key: ${KEY}`,
  `Set-Cookie: SID=${KEY}; Path=/; HttpOnly`,
  `Cookie: lang=en; session=${KEY}`,
  `GET /v1/items?page=2&access_token=${KEY}&limit=5 HTTP/1.1`,
  `https://acme.blob.example.net/c?sv=2022&sig=${KEY}`,
  `client_secret=${KEY}&grant_type=client_credentials`,
  `{"clientSecret": "${KEY}"}`,
  `"body":"{\\"password\\":\\"${KEY}\\",\\"user\\":\\"a\\"}"`,
  `<SecretAccessKey>${KEY}</SecretAccessKey>`,
  `export PGPASSWORD='${KEY}'`,
  `line one\\nAPI_KEY=${KEY}\\nline three`,
  `  password: ${KEY}`,
  `login --password ${KEY} --host db`,
  `curl -u deploy:${KEY} https://example.net`,
  `mysql -u root -p${KEY} app`,
  `docker login -u ci -p ${KEY} registry`,
  `git clone https://${KEY}@git.example.net/app.git`,
  `STRIPE_KEY=${KEY}`,
  `redis://:${KEY}@cache.example.net:6379`,
  `Server=db;Pwd=${KEY};Encrypt=true`,
  `AccountName=logs;AccountKey=${KEY};EndpointSuffix=example.net`,
  `{"name":"DB_PASSWORD","value":"${KEY}"}`,
  `- name: DB_PASSWORD\n  value: ${KEY}`,
  `- .password: was cty.StringVal("${KEY}"), but now null`,
  `\u001b[1mpassword\u001b[0m\u001b[0m = "${KEY}"`,
  `password = "${KEY}`,
  `client_secret "${KEY}"`,
  `psql -c "CREATE USER app WITH PASSWORD '${KEY}'"`,
  `CREATE USER 'app'@'%' IDENTIFIED BY '${KEY}';`,
  `echo "admin:${KEY}" | sudo chpasswd`,
  `echo "${KEY}" | docker login -u ci --password-stdin registry`,
  `redis-cli -h cache -a ${KEY} ping`,
  `requirepass ${KEY}`,
  `net user admin ${KEY} /add`,
  `ConvertTo-SecureString "${KEY}" -AsPlainText`,
  `app:${KEY}@tcp(db:3306)/app`,
  `jdbc:oracle:thin:app/${KEY}@db:1521/orders`,
  `{"keyName":"key1","value":"${KEY}"}`,
  `GITHUB_PAT=${KEY}`,
  `var.db_password is "${KEY}"`,
  `- name  = "auth.rootPassword" -> null\n- value = "${KEY}" -> null`,
  `"key"   = "Authorization"\n"type"  = "HEADER"\n"value" = "${KEY}"`,
])("finds the secret in %j", (text) => {
  expect(found(text)).toEqual([KEY]);
});

test("finds both sides of a diff, a basic login and a password with symbols", () => {
  expect(found(`~ token = "${KEY}" -> "${OTHER_KEY}"`)).toEqual([KEY, OTHER_KEY]);
  expect(found(`Authorization: Basic ${base64("admin:hunter")}`)).toEqual([base64("admin:hunter")]);
  expect(found(`DB_PASSWORD=${PASSWORD}`)).toEqual([PASSWORD]);
});

test.each([
  GITHUB_TOKEN,
  ["glpat", filler(20)].join("-"),
  ["hvs", filler(24)].join("."),
  ["sk", "live", filler(24)].join("_"),
  ["eyJ" + filler(20), "eyJ" + filler(30), filler(43)].join("."),
])("knows token format %# with no name beside it", (token) => {
  expect(found(`sent ${token} twice`)).toEqual([token]);
});

test("finds the second value of an error that was wrapped", () => {
  const error = `.password: was cty.StringVal("${KEY}"), but now\n│ cty.StringVal("${OTHER_KEY}").`;
  expect(found(error)).toEqual([KEY, OTHER_KEY]);
});

test("finds a script in base64, only if it holds a credential", () => {
  const script = (line: string) => base64(`#!/bin/bash\nset -eu\n${line}\n`);
  expect(found(`user_data = "${script(`export DB_PASSWORD=${KEY}`)}"`)).toEqual([script(`export DB_PASSWORD=${KEY}`)]);
  expect(found(`user_data = "${script("yum install -y nginx")}"`)).toEqual([]);
});

test("finds each line of a private key, plain, escaped or behind a log's prefix", () => {
  for (const text of [PRIVATE_KEY, JSON.stringify(PRIVATE_KEY), logOf(...PRIVATE_KEY.split("\n"))]) {
    expect(found(text)).toEqual(KEY_LINES);
  }
});

test.each([
  "Authorization: Bearer ****",
  "Authorization: Bearer ${TOKEN}",
  "Authorization: AWS4-HMAC-SHA256 Credential=test/20260310/eu-west-1/sts/aws4_request, Signature=*****",
  `X-Vault-Token: hmac-sha256:${"4a47510c5f53081f".repeat(4)}`,
  `X-Request-Id: ${KEY}`,
  `Set-Cookie: AWSALB=${KEY}; Path=/`,
  `"NextToken": "${KEY}"`,
  '"ClientToken": "5e1a8c47-92bd-4f06-b3a5-d80c6e27f914"',
  `public_key = "${KEY}"`,
  `secret_id = "${KEY}"`,
  "arn:aws:secretsmanager:eu-west-1:111122223333:secret:ledger-Xk3P9q",
  "password = (sensitive value)",
  "password = random_password.db1.result",
  'password = "<PASSWORD>"',
  'secret = "prod/db-password-v2"',
  "password_length: 24",
  "The password is required!",
  "The password is Base64-encoded",
  'secret "db-Creds1" not found',
  'echo "$TOKEN" | docker login -u ci --password-stdin registry',
  "CREATE USER app WITH PASSWORD '${var.password}'",
  `PARTITION_KEY=${KEY}`,
  'secret = "prod/db/Main2"',
  "PWD=/home/runner/work",
  "postgres://USER:PASSWORD@HOST:5432/NAME",
  "ssh://git@code.example.net:2222/jobs.git",
  "Basic authentication failed: the token expired",
  `-----BEGIN CERTIFICATE-----\n${filler(64)}\n-----END CERTIFICATE-----`,
])("is quiet on %j", (text) => {
  expect(found(text)).toEqual([]);
});

test("a plain word under a password's name is enough to mask, and too little to report", () => {
  expect(credentialsIn('password = "tundra"')).toMatchObject([{ strength: "faint" }]);
});
