import { describe, expect, test } from "vitest";
import type { Credential } from "../../server/src/detect/credential";
import { overlappingCredentialsIn } from "../../server/src/detect/scan";
import { sniff } from "../../server/src/plan/sniff";
import { FRAMES, remarked, reported } from "./marked";
import { filler, KEY, PASSWORD } from "./samples";

const SAMPLES = {
  "command lines": [
    "sqlcmd -S db -U sa -P '«maple cedar»' -Q 'select 1'",
    "ldapadd -D cn=admin -w «tundra» -f people.ldif",
    "mongosh --host db -p «tundra»; mkdir -p /srv/data",
    "mysql -h db \\\n  -p«tundra» orders",
    "acmectl sync -u robot -p «tundra» --all",
    "psql -U orders -p 5432",
    "htpasswd -bc users.db ops «tundra»",
    "rabbitmqctl add_user orders «tundra» && echo done",
    "vault kv put secret/orders smtp=«tundra» ledger='«maple cedar»' cert=@ca.pem",
    "vault login -no-print «tundra»",
    "kubectl create secret generic db --from-literal=conn=«tundra» --from-literal='ledger=«maple cedar»' -n orders",
    "aws ssm put-parameter --name /orders/db --value '«maple cedar»' --overwrite",
    "az keyvault secret set --name db --value=«tundra»",
    "gh secret set NPM --body «tundra»",
    "echo '«maple cedar»' | sudo -S reboot",
    "echo «tundra» | docker login --password-stdin registry.example.net",
    "aws configure set aws_secret_access_key «tundra»",
    "keytool -list -storepass «tundra» -v",
    "ssh-keygen -t rsa -N '«maple cedar»' -f id_rsa",
    "chpasswd <<< 'root:«tundra»'",
    "CREATE USER orders IDENTIFIED BY «tundra» DEFAULT TABLESPACE users",
    "CREATE LOGIN orders WITH PASSWORD = N'«maple cedar»'",
    "username ops privilege 15 secret 0 «tundra»",
    `curl https://ci.example.net/hooks/«${KEY}»`,
    "smbclient //files/share -U 'ops%«tundra»'",
    'Executing: ["/bin/sh" "-c" "vault login «tundra»"]',
    "SSHPASS=«tundra»",
    "SET PASSWORD FOR 'orders'@'%' = PASSWORD('«tundra»')",
    "ALTER USER orders PASSWORD '«maple cedar»'",
  ],
  "CI commands": [
    "::add-mask::«maple cedar»\n::endgroup::",
    "::set-output name=db_password::«maple cedar»\n::set-output name=region::north",
    "##vso[task.setvariable variable=sqlPassword]«tundra»",
  ],
  sentences: [
    "Connecting to db using password: «maple cedar birch»",
    "Admin password: «maple cedar» tf_rpc=Apply",
    "Logging in as admin with password «tundra»",
    "machine example.net login ci password «tundra»",
    "Setting the password to '«maple cedar»' now",
    "The admin password is `«tundra»`, and it fails.",
    "The password for ops is «tundra».",
    'Using token "«tundra»" for workspace "north"',
    `Unseal Key 1: «${filler(43)}=»`,
    `API key «${KEY}» accepted`,
    "Value '«maple cedar»' at 'masterUserPassword' failed to satisfy constraint",
    "Initial Root Token: «tundra»",
    "- **Client secret**: «tundra»",
    "Error: expected length of admin_password to be in the range (12 - 72), got «maple cedar»",
    'Error: "admin_password" must contain a\ndigit, got "«tundra»"',
  ],
  "sentences that go on": [
    "Error: invalid password: too short",
    "checking password: must be at least 8 characters",
    "failed to fetch token: context deadline exceeded",
    "login with password failed",
    "The password is required.",
    "Access denied for user 'orders' (using password: YES)",
    'secret "ledger" not found',
    "Error: ExpiredToken: The security token in the request is too old",
    'Error: "password": conflicts with manage_master_user_password',
    'Attribute "password" must be a string, got number',
    "Creating API token: deploy",
    "Please run vault login first",
    "Waiting for secret: ledger",
    "expected password_length to be in the range (8 - 41), got 400000",
    "token      Create a token for the API",
    "NAME      SECRETS   AGE\nSECRETS   AGE",
  ],
  "tables, calls and sessions": [
    "DB_PASSWORD      «maple cedar»\nDB_USER          orders",
    "| Password | Owner |\n|---|---|\n| api_token | «tundra» |\n| region | north |",
    "var.db_password\n  The database's login\n\n  Enter a value: «maple cedar»\n\nvar.region\n  Enter a value: north",
    'Content-Disposition: form-data; name="password"\n\n«maple cedar»\n--edge',
    "random_string.db_password: Refreshing state... [id=«tun]dra»]\nrandom_string.suffix: Refreshing state... [id=q3zx]",
    "define('DB_PASSWORD', '«maple cedar»');",
    '> nonsensitive(var.db_password)\n"«maple cedar»"\n> var.region\n"north"',
    "$ terraform output -raw db_password\n«tundra»\n$ terraform output -raw api_token\n$ exit",
    '{"traversal":"var.db_password","statement":"is \\"«maple cedar»\\""}',
  ],
  records: [
    '{"key":"LEDGER","value":"«tundra»","masked":true}',
    '{"key":"LEVEL","value":"debug","sensitive":false}',
    '{"type":"password","value":"«maple cedar»","temporary":false}',
    '{"name":"LEDGER","text":"«tundra»","type":"secret_text"}',
    '{"name":"LEDGER","secureValue":"«tundra»"}',
    `{"name":"ci","key":"«${KEY}»"}\n{"key":"envs/north/terraform.tfstate"}`,
    `{"key":"ssh-ed25519 ${KEY}"}`,
    "SecretID:   «0f8c2b1e-7a44-4c1d-9b3e-5d6f7a8b9c0d»",
    '{"snmp":{"community":"«tundra»"},"bgp":{"community":"no-export"}}',
    'password = """\n«maple cedar»\n"""\nuser = "orders"',
    '{"existingSecret":"ledger-login"}',
    "<config>&lt;pre_shared_key&gt;«tundra»&lt;/pre_shared_key&gt;</config>",
    '(string) (len=8) "password": (string) (len=11) "«maple cedar»",',
  ],
};

describe.each(Object.entries(FRAMES))("%s", (_, frame) => {
  test.each(Object.entries(SAMPLES))("masks the secrets of %s, and no more", (_, samples) => {
    const framed = samples.map(frame);
    expect(framed.map(remarked)).toEqual(framed);
  });
});

test("reports a URL's signature, but not Terraform's anonymous id or a site's public proof", () => {
  const url = "GET https://checkpoint.example.net/v1/check/terraform?arch=amd64&signature=";
  expect(reported(`${url}${KEY}&version=1.15.5`)).toEqual([KEY]);
  expect(reported(`${url}5d0c7e1a-92b4-4f63-8a1d-6e3b0c9f2a47&version=1.15.5`)).toEqual([]);
  expect(reported(`1password-site-verification=${KEY}`)).toEqual([]);
});

test("reports an unlikely password, and no plain word, token id or stored setting", () => {
  expect(reported(`Logging in with password ${PASSWORD}\nldapadd -w ${KEY}`)).toEqual([PASSWORD, KEY]);
  expect(reported(`with password tundra\nReading token "${KEY.slice(0, 14)}"\nvault kv put kv/a build=${KEY}`)).toEqual(
    [],
  );
});

test.each([
  "2021-01-05T10:00:01.000Z [DEBUG] plugin.terraform-provider-aws_v2.70.0_x4: POST / HTTP/1.1",
  'null_resource.seed (local-exec): Executing: ["/bin/sh" "-c" "true"]',
])("takes %j for a log of Terraform's", (line) => {
  expect(sniff(Buffer.from(`${line}\n`))).toBe("log");
});

test("masks a table's column of credentials", () => {
  const table =
    'User name,Team,Password,Secret access key\r\nops,,«tundra»,«birch»\r\nci,north,"«maple, ""cedar""»",\r\n';
  expect(remarked(table)).toBe(table);
});

test.each(["password '", "vault write a=", "::add-mask::"])("reads each part of a long run of %j once", (unit) => {
  const text = unit.repeat(300);
  const found: Credential[] = [];
  overlappingCredentialsIn(text, (credential) => found.push(credential) < 0);
  expect(found.reduce((sum, { start, end }) => sum + end - start, 0)).toBeLessThan(3 * text.length);
});

test.each([
  "Admin password:\u00a0«maple cedar»",
  "$ terraform output -raw db_password  \n«tundra»  \n",
  "plan\r$ terraform output -raw db_password\r«tundra»\r",
])("masks %j as it would in a clean file", (sample) => {
  expect(remarked(sample)).toBe(sample);
});
