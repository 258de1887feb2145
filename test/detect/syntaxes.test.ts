import { describe, expect, test } from "vitest";
import { FRAMES, remarked, reported } from "./marked";
import { KEY, OTHER_KEY } from "./samples";

const SAMPLES = {
  headers: [
    "X-Api-Key: «tulip;canyon 2&x»\nAccept: text/plain",
    "HEADERS      :\n\tX-Csrf-Token: «9f3c61d8»\n\tX-Frame-Options: DENY",
    "> X-XSRF-TOKEN: «plain»\n> Host: example.net",
    "sending header X-Auth-Token: «maple cedar»",
    "Set-Cookie: SSO=«7C1E»; Path=/; Secure; HttpOnly, APP=«4B8D»; Path=/api; Secure",
    "Set-Cookie: a=«one»; Expires=Wed, 21 Oct 2026 07:28:00 GMT; SameSite=Lax, b=«dHdv==»; Max-Age=60",
    'Cookie: lang=«en»; session=«x,y»; quoted="«a b;c»"',
    "map[Accept:[*/*] Set-Cookie:[a=«one»; Path=/ b=«two»; HttpOnly] X-Api-Key:[«maple cedar»] Via:[1.1 proxy]]",
    'http.Header{"Authorization":[]string{"Bearer «plain»"}, "Accept":[]string{"text/plain"}}',
    '{"Set-Cookie":["a=«one»; Path=/","b=«two»"],"Server":["nginx"]}',
    'sent: http.request.header.x_api_key="«maple cedar»" http.request.header.cookie="a=«b»; c=«d»" http.method=GET',
    'sent: http.response.header.set_cookie=["a=«one»; Path=/", "b=«two»"] http.status_code=200',
    "Authorization: «plain-word»",
    "X-CSRF: «one»\nX-Session-Id: «two»",
    '<meta name="csrf-token" content="«one»"><input name="_csrf" value="«two»">',
    "Proxy-Authorization: Basic «YTpi»",
    "Authorization: AWS4-HMAC-SHA256 Credential=test/20260310/eu-west-1/sts/aws4_request, SignedHeaders=host;x-amz-date, Signature=«5d67»",
  ],
  JSON: [
    '{"password":"«a \\"b\\" & c; d\\\\»","role":"reader"}',
    '{\n  "user": "orders",\n  "api_keys": [\n    "«one»",\n    "«two words»"\n  ],\n  "tier": "standard"\n}',
    '{"passwords":{"user":"«one»","database":"«two»"},"engine":"postgres"}',
    '{"tokens":[{"id":"first","value":"«one»"},{"id":"second","value":"«two»"}],"count":2}',
    '{"secrets":{"prod":{"ledger":"«one»"}},"pins":[«4815», «1623»]}',
    '{"credentials":{"username":"orders","password":"«one»"}}',
    '[{"name":"DB_PASSWORD","value":"«one»"},{"name":"LEVEL","value":"debug"},{"value":"«two»","name":"API_KEY"}]',
    '{"args":["--user","orders","--password","«maple cedar»","--verbose"]}',
    '{"password"\t: "«one»", "next": 1}',
    '{"password":\n"«wrapped\u00a0value»","next":1}',
    '{"user":"orders","api_keys":["«one»","«cut of»',
    "{'password': '«it\\'s one»', 'user': 'orders'}",
    'body="{"password":"«maple cedar»","user":"orders"}" status=200',
    'piece\\",\\"password\\":\\"«maple cedar»\\",\\"user\\":\\"orders\\"}',
  ],
  forms: [
    "Action=Create&MasterUserPassword=«a%26b+c;d»&MasterUsername=orders",
    "password=«maple cedar»&user=orders",
    "user%5Bpassword%5D=«one»&user[token]=«two»&user[name]=orders",
    "Tags.member.1.Key=Owner&Tags.member.1.Value=ops&Tags.member.2.Key=db_password&Tags.member.2.Value=«one»&V=2",
    "Parameters.member.1.ParameterKey=DBPassword&Parameters.member.1.ParameterValue=«one»&V=2",
    'Get "https://example.net/a?sv=2022&sig=«x%2Fy»": timeout',
    "GET /a?X-Amz-Signature=«5d67»&X-Amz-Expires=60 HTTP/1.1",
    "op=save&doc=%7B%22password%22%3A%22«maple+cedar»%22%2C%22user%22%3A%22orders%22%7D&v=2",
  ],
  XML: [
    "<Login><Password>«mossy anvil &amp; co»</Password><Region>eu</Region></Login>",
    '<wsse:Password Type="text">«one two»</wsse:Password><wsse:Username>orders</wsse:Username>',
    "<secret><![CDATA[«a <b> & c»]]></secret><next>1</next>",
    '<add key="ApiKey" value="«a &quot;b»"/><add key="Level" value="debug"/>',
    "<user name='orders' password='«a \"b»'/>",
    '<entry key="db.password">«one»</entry>',
    "<ApiKeys>\n  <member>«one»</member>\n  <member>«two»</member>\n</ApiKeys>\n<Tier>gold</Tier>",
    "<member><Value>«one»</Value><Key>password</Key></member>",
    "<Body>{&quot;password&quot;:&quot;«one two»&quot;,&quot;user&quot;:&quot;orders&quot;}</Body>",
    "<Login><Password>«cut of»",
  ],
  YAML: [
    "db:\n  password: «maple cedar; 41» # old\n  user: orders",
    "password: '«it''s»'\nuser: orders",
    "private_key: |\n  «first line»\n  «second: line»\nuser: orders",
    "password: «folded at»\n  «eighty columns»\nuser: orders",
    'api_keys:\n- «one»\n- "«two»"\nhosts:\n- a',
    "passwords:\n  reader: «one two»\n  writer: «three»\nengine: postgres",
    "tokens:\n  - «YQ==»\n  - «a(b:c»\ntier: gold",
    "tokens: [«one», «two»]\ntier: gold",
    "env:\n  - name: LEVEL\n    value: debug\n  - value: «one two»\n    name: DB_PASSWORD\n  - name: MODE\n    value: fast",
  ],
  HCL: [
    '  ~ password = "«one»" -> "«two words»"\n    user     = "orders"',
    '  ~ token = (sensitive value) -> "«two»"',
    '  password: "«one»" => "«two»"',
    '  ~ api_keys = [\n      - "«one»",\n      + "«two»",\n    ]\n    tier = "gold"',
    '  ~ secret = <<-EOT\n      - «one»\n      + «two words»\n    EOT\n    tier = "gold"',
    '  + secret_string = jsonencode(\n        {\n          + door = "«one»"\n        }\n    )\n  + name = "a"',
    'password = sensitive("«one»")',
    'password = var.on ? "«one»" : "«two»"\nuser = "orders"',
    'variable "db_password" {\n  type = string\n  description = "For orders"\n  default = "«one»"\n}',
    'set {\n  name  = "auth.password"\n  value = "«one»"\n}',
  ],
  "lines and commands": [
    "DB_PASSWORD=«maple cedar&x=1;y»\nDB_USER=orders",
    'export API_TOKEN="«a b»" REGION=eu',
    "PGPASSWORD=«one» psql -h db",
    "[db]\npassword = «maple cedar»\nuser = orders",
    "spring.datasource.password=«a(b{c»\nspring.port=1",
    "deploy --password '«it'\\''s one»' --token=«two» --api-key «three» --host db",
    "terraform apply -var 'db_password=«maple cedar»' -var region=eu",
    "curl -b '«sid=a; b=c»' -H 'X-Api-Key: «maple cedar»' https://example.net",
    'CLI args: []string{"terraform", "-var=token=«maple cedar»", "-input=false"}',
    "API Key: «maple cedar»\nClient Secret = «one two»\nClient Name = orders",
    "login failed: user=orders password=«maple cedar»",
    "mysql -u root -p'«maple cedar»' app",
    "curl -u 'deploy:«maple cedar»' https://example.net",
    "CREATE USER app WITH PASSWORD '«it''s one»';",
  ],
  "connection strings": [
    "with Server=db;User Id=worker;Password=«maple cedar»;Encrypt=true",
    "with Driver={ODBC 18};Uid=worker;Pwd=«{heron;x=}}basket}»;Timeout=30",
    "Server=db;Password=«violet&anchor=3»;Pooling=false",
    'Server=db;Password="«a;b""c»";Pooling=false',
    "Server=db;Password = «maple cedar»;Encrypt=true",
    "cache:6380,password=«a b=»,ssl=True",
    "Password=«maple cedar»;User Id=worker",
    "Server=db;Password=«last of all»",
    "host=db password='«a \\'b»' sslmode=require",
    "host=db password=«a;b&c» sslmode=require",
    "jdbc:sqlserver://db:1433;user=sa;password=«a b»;encrypt=true",
    "jdbc:postgresql://db/orders?user=app&password=«a;b»&ssl=true",
    "AccountName=logs;AccountKey=«YWJj+/==»;EndpointSuffix=example.net",
    "dial app:«p@ss:w/rd»@tcp(db:3306)/orders",
    "postgres://app:«p@ss/w#rd&;'x»@db.example.net:5432/orders?from=a@b",
  ],
  "Go's dumps": [
    "{User:orders Password:«maple cedar» Token: Port:5432}",
    '&api.Login{User:"orders", Password:"«a \\"b»", Token:(*string)(nil), Tokens:[]string{"«one»", "«two»"}}',
    "map[password:«a]b» user:orders]",
    '{\n  MasterUserPassword: "«one two»",\n  Port: 5432\n}',
    '- .password: was cty.StringVal("«one»"), but now cty.StringVal("«two»")',
    '.token: planned value cty.StringVal("«one»") does not match config value cty.StringVal("«two»")',
    'cty.ObjectVal(map[string]cty.Value{"password":cty.StringVal("«one»"), "user":cty.StringVal("orders")})',
  ],
  "what is no secret": [
    "Retrieving credentials: tf_req_id=b0f21634-35c8-3687-edfd-a08eae66b659 @module=aws",
    "credentials: tf_req_id=b0f21634-35c8-3687-edfd-a08eae66b659",
    "credentials: source=env region=eu",
    "password: request_id=5d0c7e1a-92b4-4f63-8a1d-6e3b0c9f2a47",
    "Secrets Manager Secret: orders/Db-Xk3P9qLm",
    "Error: invalid client secret: AADSTS7000215: not valid",
    "evalVariableValidations: var.secret: *terraform.nodeVariable1",
    "PWD=/home/runner/work",
    '{"NextToken":"a1","ClientRequestToken":"b2","SecretList":[{"Name":"a","Tags":[{"Key":"Team","Value":"ops"}]}]}',
    "Loaded credentials: profile=default region=eu",
    "Waiting for secret: orders/database-BKWjrO",
    "Error: reading secret: AccessDeniedException: not allowed",
    "Error: invalid password: must have 8 characters",
    "random_password.db: Refreshing state... [id=none]",
    'vertex "aws_secretsmanager_secret.token": starting visit',
    ".password: inconsistent values for sensitive attribute",
    '{"password":"","token":null,"secret":false,"api_key":"*****","secret_id":"arn:aws:kms:eu-west-1:1:key/a"}',
    '{"secrets":[{"name":"DB_PASSWORD","valueFrom":"arn:aws:ssm:eu-west-1:1:parameter/a"}]}',
    '{"password":{"references":["var.a"]},"module_calls":{"secrets":{"source":"./a"}}}',
    'password = var.password\ntoken = "${local.token}"\nsecret = aws_iam_access_key.a.secret\nprivate_key = file("a.pem")',
    'resource "aws_secretsmanager_secret" "secret" {\n  name = "orders"\n}',
    "password = (known after apply)",
    "https://example.net:8443/users/a@b.example",
    "docker run -u 1000:1000 app",
  ],
};

describe.each(Object.entries(SAMPLES))("%s", (_, samples) => {
  test.each(samples)("%j", (sample) => {
    for (const frame of Object.values(FRAMES)) expect(remarked(frame(sample))).toBe(frame(sample));
  });
});

test("a value that a diagnostic wraps is covered on both lines", () => {
  const error = '│ Error: 400: {"user":"orders","password":"«tulip»\n│ «canyon»","role":"reader"}\n│ \n│   with a.b,';
  expect(remarked(error)).toBe(error);
});

test.each(["app-1 DEBUG client - ", "client: ", "> ", "null_resource.a (local-exec): "])(
  "a body behind %j",
  (prefix) => {
    const body = [
      "{",
      '  "token": "«one»",',
      '  "passwords": [',
      '    "«two»",',
      '    "«three»"',
      "  ],",
      '  "tier": "gold"',
      "}",
    ];
    const log = body.map((line) => prefix + line).join("\n");
    expect(remarked(log)).toBe(log);
  },
);

test("another entry may come between the lines of a body", () => {
  const log = `{\n "passwords": {\n  "a": "«one»",\nvertex "a.b": visit complete\n  "b": "«two»"\n },\n "tier": "gold"\n}`;
  expect(remarked(FRAMES["behind a log's prefix"](log))).toBe(FRAMES["behind a log's prefix"](log));
});

test("a body that is cut off takes no later field with it", () => {
  const log = FRAMES["in a log field of several lines"]('{"api_keys":["«one»","«tw»');
  expect(remarked(log)).toBe(log);
});

test("reports each generated member of a collection and each session cookie, and no plain word", () => {
  expect(reported(`{"api_keys":["${KEY}","plain"],"passwords":{"reader":"${OTHER_KEY}"}}`)).toEqual([KEY, OTHER_KEY]);
  expect(reported(`Set-Cookie: a=${KEY}; Path=/, lang=en, b=${OTHER_KEY}`)).toEqual([KEY, OTHER_KEY]);
  expect(reported(`TOKEN=${KEY} and then some`)).toEqual([KEY]);
  expect(reported(`Using token: ${KEY}`)).toEqual([KEY]);
});

test.each([
  "reading: secret=orders-db-Xk3P9q version=1",
  `{"passwordCredentials":[{"customKeyIdentifier":"${KEY}"}]}`,
  `{"lease_id":"","data":{"accessor":"${KEY}","plugin":"v0.16.1+builtin"}}`,
  `GET /items?pageToken=${KEY} HTTP/1.1`,
])("raises no alarm for %j", (text) => {
  expect(reported(text)).toEqual([]);
});

test.each(["Cookie: a=", "Authorization: Bearer ", "requirepass "])(
  "covers millions of letters after %j",
  (lead) => {
    const sample = `${lead}«${"a".repeat(6e6)}»`;
    expect(remarked(sample) === sample).toBe(true);
  },
  60_000,
);

test("a text that is quoted or nested beyond all reason is masked unread", () => {
  const nested = `{"token_type":${"[".repeat(200)}{"a":"one"}${"]".repeat(200)}}`;
  const quoted = Array.from({ length: 13 }).reduce((text) => JSON.stringify({ a: text }), "password=one");
  for (const text of [nested, quoted as string]) expect(remarked(text)).toMatch(/«[^»]*one[^«]*»/);
});
