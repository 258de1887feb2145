// Secrets in the files that code reads, and in Terragrunt's.
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { Workspace } from "../../server/src/workspace/workspace";
import { GITHUB_TOKEN, KEY, PASSWORD, PRIVATE_KEY } from "../detect/samples";
import { MemoryHost } from "./memory-host";

const reading = (call) => `resource "terraform_data" "boot" {\n  input = ${call}\n}\n`;
const SCRIPT = `#!/bin/sh\nexport REGION=\${region}\nexport DB_PASSWORD="${KEY}"\nexport API_TOKEN="\${token}"\n`;
const READS_SCRIPT = reading('templatefile("${path.module}/boot.tftpl", {})');

async function open(files) {
  const inWorkspace = ([path, text]) => [path.startsWith("/") ? path : `/w/${path}`, text];
  const host = new MemoryHost(Object.fromEntries(Object.entries(files).map(inWorkspace)));
  const workspace = new Workspace(host, { folders: ["/w"] });
  await workspace.load();
  const findings = () =>
    workspace.analyseAll().flatMap(({ report, details }) =>
      report.findings.map((finding) => {
        const { file, range } = finding.place;
        const fixes = details.fixesOf(finding).offered.map(({ kind }) => kind);
        const [excerpt] = details.excerpt(file, range.start.line, range.start.line);
        expect(JSON.stringify([finding, excerpt])).not.toMatch(/Hs2Kd9|mQ2v|sunshine/);
        return [`${file.slice(3)}:${range.start.line + 1}`, finding.address, ...fixes].filter(Boolean).join(" ");
      }),
    );
  return { host, workspace, findings };
}

const findingsIn = async (files) => (await open(files)).findings();

describe("a file that the code reads", () => {
  test.each([
    READS_SCRIPT,
    reading('file("boot.tftpl")'),
    reading('base64encode(filebase64("${path.root}/./boot.tftpl"))'),
    reading('file(format("%s/%s", path.module, "boot.tftpl"))'),
    reading('templatefile("${path.module}/${each.key}.tftpl", {})'),
    `${reading("file(local.script)")}locals {\n  script = "\${path.module}/\${var.a}"\n}\nvariable "a" {\n  default = "boot.tftpl"\n}\n`,
  ])("is searched, and gets no fix: case %#", async (code) => {
    expect(await findingsIn({ "main.tf": code, "boot.tftpl": SCRIPT, "other.sh": SCRIPT })).toEqual([
      "boot.tftpl:3 terraform_data.boot",
    ]);
  });

  test("is reported once, however many calls lead to it", async () => {
    const calls = ["a", "b"].map((name) => `module "${name}" {\n  source = "./app"\n}\n`).join("");
    expect(await findingsIn({ "main.tf": calls, "app/main.tf": READS_SCRIPT, "app/boot.tftpl": SCRIPT })).toEqual([
      "app/boot.tftpl:3 module.a.terraform_data.boot",
    ]);
  });

  test("may be a private key, or nothing but a password", async () => {
    const code = `${reading('file("id.pem")')}resource "acme_db" "a" {\n  password = trimspace(file("admin.txt"))\n}\n`;
    expect(await findingsIn({ "main.tf": code, "id.pem": PRIVATE_KEY, "admin.txt": "sunshine\n" })).toEqual([
      "admin.txt:1 acme_db.a",
      "id.pem:2 terraform_data.boot",
    ]);
  });

  test("may describe an API, whose samples are no secrets", async () => {
    const api = `openapi: 3.0.1\nexample:\n  token: "${KEY}"\n  note: ${GITHUB_TOKEN}\n`;
    expect(await findingsIn({ "main.tf": READS_SCRIPT, "boot.tftpl": api })).toEqual([
      "boot.tftpl:4 terraform_data.boot",
    ]);
  });

  test.each([
    { ".gitignore": "*.tftpl" },
    { ".gitattributes": "*.tftpl filter=git-crypt" },
    { "boot.tftpl": SCRIPT.replace("export DB", "# driftlens:ignore secret/hardcoded\nexport DB") },
  ])("gives no finding when it is out of git, encrypted or silenced: case %#", async (files) => {
    expect(await findingsIn({ "main.tf": READS_SCRIPT, "boot.tftpl": SCRIPT, ...files })).toEqual([]);
  });

  test("is never opened outside the workspace, even through a link", async () => {
    const code = reading('[file("../home/boot.sh"), file("/home/boot.sh"), file("link.sh")]');
    const { host, findings } = await open({ "main.tf": code, "/home/boot.sh": SCRIPT, "link.sh": SCRIPT });
    host.realPath = (path) => (path === "/w/link.sh" ? "/home/boot.sh" : path);
    expect(findings()).toEqual([]);
    expect(host.reads.filter((path) => path.endsWith(".sh"))).toEqual([]);
  });

  test("is searched again when it is made, typed in or saved", async () => {
    const { host, workspace, findings } = await open({ "main.tf": READS_SCRIPT });
    expect(findings()).toEqual([]);
    host.write("/w/boot.tftpl", SCRIPT);
    workspace.didChangeOnDisk("/w/boot.tftpl");
    await workspace.load();
    expect(findings()).toEqual(["boot.tftpl:3 terraform_data.boot"]);
    workspace.setBuffer("/w/boot.tftpl", `\n${SCRIPT}`);
    expect(findings()).toEqual(["boot.tftpl:4 terraform_data.boot"]);
    workspace.setBuffer("/w/boot.tftpl", "#!/bin/sh\n");
    expect(findings()).toEqual([]);
  });
});

test("JSON syntax is searched", async () => {
  const json = JSON.stringify({ locals: { admin_password: PASSWORD } }, null, 2);
  expect(await findingsIn({ "main.tf.json": json })).toEqual(["main.tf.json:3 local.admin_password"]);
});

describe("Terragrunt", () => {
  const APP = { "app/main.tf": 'variable "login" {\n  sensitive = true\n}\n' };
  const SOURCE = 'terraform {\n  source = "../../app"\n}\n';
  const INCLUDE = 'include "root" {\n  path = find_in_parent_folders("root.hcl")\n}\n';

  test.each([
    [`inputs = {\n  db_password = "${PASSWORD}"\n}`, " var.db_password"],
    [`inputs = merge(local.all, {\n  login = "${KEY}"\n})`, " var.login"],
    ['locals {\n  admin_password = "sunshine"\n}', " local.admin_password"],
    [`remote_state {\n  config = { access_key = "${KEY}" }\n}`, ""],
    [`inputs = {\n  # api_token = "${KEY}"\n}`, ""],
  ])("has its unit searched, and gets no fix: case %#", async (text, address) => {
    expect(await findingsIn({ ...APP, "live/a/terragrunt.hcl": `${SOURCE}${text}\n` })).toEqual([
      `live/a/terragrunt.hcl:5${address}`,
    ]);
  });

  test("has each file that units include or read searched, and reported once", async () => {
    const reads = 'locals {\n  env = read_terragrunt_config(find_in_parent_folders("env.hcl"))\n}\n';
    const files = {
      "live/root.hcl": `inputs = { api_token = "${KEY}" }\n${reads}`,
      "live/env.hcl": `locals {\n  db_password = "${PASSWORD}"\n}\n`,
      "live/a/terragrunt.hcl": INCLUDE,
      "live/b/terragrunt.hcl": INCLUDE + SOURCE,
      "live/b/b.tfvars": `login = "${KEY}"\n`,
    };
    expect(await findingsIn({ ...APP, ...files })).toEqual([
      "live/env.hcl:2 local.db_password",
      "live/root.hcl:1 var.api_token",
      "live/b/b.tfvars:1 var.login gitignore",
    ]);
  });

  test("has the YAML searched that it takes inputs from", async () => {
    const inputs = 'inputs = yamldecode(file(find_in_parent_folders("all.yaml")))\n';
    const files = { "live/a/terragrunt.hcl": SOURCE + inputs, "live/all.yaml": "size: 2\ndb_password: sunshine\n" };
    expect(await findingsIn({ ...APP, ...files })).toEqual(["live/all.yaml:2"]);
  });

  test("has no secret in a dependency's mock outputs", async () => {
    const mock = `dependency "db" {\n  mock_outputs = { password = "${PASSWORD}" }\n}\n`;
    expect(await findingsIn({ ...APP, "live/a/terragrunt.hcl": SOURCE + mock })).toEqual([]);
  });
});

describe("test data and the snippets of a provider's manual", () => {
  const user = (password) => `resource "acme_user" "a" {\n  password = ${JSON.stringify(password)}\n}\n`;
  const SAMPLES = [
    "internal/testdata/create",
    "test/fixtures/user",
    "examples/resources/acme_user",
    "examples/provider",
  ];

  test.each(SAMPLES)("hold dummies, unless a value may be from a real account: %s", async (folder) => {
    expect(await findingsIn({ [`${folder}/main.tf`]: user("Sunshine-2046") })).toEqual([]);
    for (const generated of folder.startsWith("examples/") ? [GITHUB_TOKEN] : [KEY, GITHUB_TOKEN, PRIVATE_KEY]) {
      expect(await findingsIn({ [`${folder}/main.tf`]: user(generated) })).toHaveLength(1);
    }
  });

  const counted = Buffer.from(Array.from({ length: 32 }, (_, index) => (index % 8) + 1));
  test.each([counted.toString("base64"), counted.toString("hex"), btoa("abcdefghijklmnopqrstuvwx")])(
    "hold counted bytes as a dummy, which elsewhere are a weak secret: %s",
    async (value) => {
      expect(await findingsIn({ "testdata/main.tf": user(value) })).toEqual([]);
      expect(await findingsIn({ "live/main.tf": user(value) })).toHaveLength(1);
    },
  );

  test("hold a state whose marked output is a dummy", async () => {
    const state = (value) =>
      JSON.stringify({
        version: 4,
        terraform_version: "1.15.5",
        serial: 1,
        lineage: "a",
        outputs: { answer: { value, sensitive: true } },
        resources: [],
      });
    const countIn = async (folder, value) =>
      (await findingsIn({ [`${folder}/terraform.tfstate`]: state(value) })).length;
    expect([await countIn("fixtures", 42), await countIn("fixtures", KEY), await countIn("live", 42)]).toEqual([
      0, 1, 1,
    ]);
  });

  test.each(["envs/test", "examples/complete", "app/resources/users"])("are not in %s", async (folder) => {
    expect(await findingsIn({ [`${folder}/main.tf`]: user("Sunshine-2046") })).toHaveLength(1);
  });
});

describe("an example in a script", () => {
  const inScript = (line) => findingsIn({ "main.tf": READS_SCRIPT, "boot.tftpl": `#!/bin/sh\n${line}\n` });

  test.each(["# Without quotes, example:", "  // e.g.", "-- Usage:"])("is no finding after %s", async (words) => {
    expect(await inScript(`${words} API_TOKEN=${KEY}`)).toEqual([]);
  });

  test.each([`# API_TOKEN=${KEY}`, `deploy example API_TOKEN=${KEY}`, `# Example: API_TOKEN=${GITHUB_TOKEN}`])(
    "takes a comment that says so, and a value that no issuer made: %#",
    async (line) => {
      expect(await inScript(line)).toHaveLength(1);
    },
  );
});

describe("a JSON Web Key", () => {
  const under = (name, member) =>
    findingsIn({ "main.tf": `locals {\n  ${name} = {\n    kty = "EC"\n    ${member} = "${KEY}"\n  }\n}\n` });

  test.each(["x", "y", "n", "kid"])("has a public %s, even among credentials", async (member) => {
    expect(await under("credentials", member)).toEqual([]);
  });

  test("leaves any other member to its surroundings", async () => {
    expect(await under("credentials", "extra")).toHaveLength(1);
    expect(await under("signer", "extra")).toEqual([]);
  });

  test.each(["d", "k", "qi"])("has a private %s, under any name", async (member) => {
    expect(await under("signer", member)).toHaveLength(1);
  });
});

test("`mypassword` is a blank in a provider's login, and a weak password in a resource", async () => {
  const usedBy = (header) =>
    findingsIn({
      "main.tf": `variable "password" {}\n${header} {\n  password = var.password\n}\n`,
      "terraform.tfvars": 'password = "mypassword"\n',
    });
  expect(await usedBy('provider "acme"')).toEqual([]);
  expect(await usedBy('resource "acme_user" "a"')).toHaveLength(1);
});

describe("a value of several lines under a secret's name", () => {
  const LINES = ["a", "b", "c"].map((seed) => createHash("sha384").update(seed).digest("base64"));
  const armoured = (label) => [`-----BEGIN ${label}-----`, ...LINES, `-----END ${label}-----`];
  const yaml = (name, lines) => `${name}: |-\n${lines.map((line) => `  ${line}\n`).join("")}`;
  const inValues = (text) => findingsIn({ "main.tf": reading('file("values.yaml")'), "values.yaml": text });

  test.each(["CERTIFICATE", "CERTIFICATE REQUEST", "RSA PUBLIC KEY", "X509 CRL"])("may be a %s", async (label) => {
    const bundle = yaml("nginx_secret", ["## Roots", ...armoured(label), "", ...armoured(label)]);
    expect(await inValues(bundle)).toEqual([]);
    expect(await inValues(bundle.replaceAll("\n", "\r\n"))).toEqual([]);
  });

  test("is one finding", async () => {
    expect(await inValues(yaml("nginx_secret", LINES) + yaml("app_secret", LINES))).toHaveLength(2);
  });

  test("is a finding beside a certificate, and after one that isn't closed", async () => {
    const certificate = armoured("CERTIFICATE");
    for (const lines of [
      [...certificate, KEY],
      [...certificate, ...PRIVATE_KEY.split("\n")],
      certificate.slice(0, -1),
    ]) {
      expect(await inValues(yaml("nginx_secret", ["## Roots", ...lines]))).toHaveLength(1);
    }
  });

  test("is masked in every line", async () => {
    const { workspace } = await open({
      "main.tf": reading('file("values.yaml")'),
      "values.yaml": yaml("app_secret", LINES),
    });
    const [{ details }] = workspace.analyseAll();
    const shown = JSON.stringify(details.excerpt("/w/values.yaml", 0, 3));
    expect(shown).toContain("app_secret");
    for (const line of LINES) expect(shown).not.toContain(line.slice(8, 24));
  });
});

test("the name of a key's file is no key, though a part of it is generated", async () => {
  const login = (value) => findingsIn({ "main.tf": `provider "acme" {\n  credentials = "${value}"\n}\n` });
  expect(await login("shop-481516-9f3c27e1b0d4.json")).toEqual([]);
  expect(await login("shop-481516-9f3c27e1b0d4")).toHaveLength(1);
});

test.each([
  ["a private key with its middle left out", PRIVATE_KEY.replace(/\n(?=.*==)/, "\n...\n")],
  ["a Slack webhook with no team and no channel", `https://hooks.slack.com/services/${KEY}`],
])("%s is no secret", async (_, value) => {
  expect(await findingsIn({ "main.tf": `locals {\n  note = ${JSON.stringify(value)}\n}\n` })).toEqual([]);
});
