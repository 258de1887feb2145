import { expect, test } from "vitest";
import { redactWithRoots } from "../../server/src/workspace/redaction";
import { bytesOf, PLACEHOLDER, recorded } from "../detect/redacted";
import { base64, logOf, textPlan } from "../detect/samples";
import { MemoryHost } from "./memory-host";

const SECRET = "walnut/harbour 7";
const CODE = 'variable "answer" {\n  sensitive = true\n}\n';
const VARIABLES = `answer = "${SECRET}"\n`;
const LOG = logOf(`seeding with ${SECRET} for orders`, "GET /?v=walnut%2Fharbour+7", `{"blob":"${base64(SECRET)}"}`);
const CLEAN = logOf("seeding with ? for orders", "GET /?v=?", '{"blob":"?"}');

const rootIn = (folder: string) => ({ [`${folder}/main.tf`]: CODE, [`${folder}/terraform.tfvars`]: VARIABLES });

async function redactedIn(files: Record<string, string> | MemoryHost, file: string, text: string, more = {}) {
  const host = files instanceof MemoryHost ? files : new MemoryHost({ ...files, [file]: text });
  const request = { file, open: () => [Buffer.from(text)], salt: Buffer.from("salt"), ...more };
  return (await bytesOf(redactWithRoots(host, request))).toString().replace(PLACEHOLDER, "?");
}

test.each([
  ["beside it", rootIn("/infra"), "/infra/debug.log"],
  ["above it", rootIn("/infra"), "/infra/logs/today/debug.log"],
  ["among several below it", { ...rootIn("/infra/envs/prod"), "/infra/envs/dev/main.tf": "" }, "/infra/debug.log"],
  ["elsewhere in its repository", { ...rootIn("/repo/a/b/c"), "/repo/.git/HEAD": "" }, "/repo/logs/debug.log"],
  ["with a var file in a subfolder", { "/infra/main.tf": CODE, "/infra/vars/a.tfvars": VARIABLES }, "/infra/a.log"],
])("a log loses the secrets of a root module %s", async (_, files, file) => {
  expect(await redactedIn(files, file, LOG)).toBe(CLEAN);
});

test("a log that lies elsewhere loses the secrets of the working folder", async () => {
  expect(await redactedIn(rootIn("/infra"), "/tmp/a.log", LOG)).toBe(LOG);
  expect(await redactedIn(rootIn("/infra"), "/tmp/a.log", LOG, { workingFolder: "/infra" })).toBe(CLEAN);
});

test("unsaved text counts", async () => {
  const buffers = new Map([["/infra/terraform.tfvars", VARIABLES]]);
  expect(await redactedIn({ "/infra/main.tf": CODE }, "/infra/a.log", LOG, { buffers })).toBe(CLEAN);
});

test.each([
  ["a plan", "plan.json", recorded("terraform-plan.json")],
  ["a state", "terraform.tfstate", recorded("terraform-state.json")],
  ["a workspace's state", "terraform.tfstate.d/prod/terraform.tfstate", recorded("tofu-state.json")],
  ["a plan that is cut off", "plan.json", recorded("terraform-plan.json").slice(0, 6000)],
])("a log loses what %s marks", async (_, name, text) => {
  const files = { "/infra/main.tf": "", [`/infra/${name}`]: text };
  const log = logOf('sent mossy "anvil" <é> and tulip canyon');
  expect(await redactedIn(files, "/infra/a.log", log)).toBe(logOf("sent ? and ?"));
});

test("a plan loses what only the root's schema marks", async () => {
  const block = { attributes: { door: { type: "string", optional: true, sensitive: true } } };
  const schema = { format_version: "1.0", provider_schemas: { acme: { resource_schemas: { acme_app: { block } } } } };
  const change = { actions: ["create"], after: { door: "fox" }, after_sensitive: {} };
  const plan = JSON.stringify({ resource_changes: [{ address: "acme_app.a", type: "acme_app", change }] });
  const files = { "/infra/main.tf": "", "/infra/schema.json": JSON.stringify(schema) };
  expect(await redactedIn(files, "/infra/<stdin>", plan)).toBe(plan.replace("fox", "?"));
});

test("a var file loses its secrets and the comments on them, and keeps the rest", async () => {
  const text = `size = "t3.micro"\nanswer = "${SECRET}" # was tundra\n`;
  const files = { "/infra/main.tf": `${CODE}variable "size" {}\n` };
  expect(await redactedIn(files, "/infra/prod.tfvars", text)).toBe('size = "t3.micro"\nanswer = "?" # ?\n');
});

test("a var file that no root explains loses every value", async () => {
  const text = `size = "t3.micro"\nanswer = "${SECRET}"\n`;
  expect(await redactedIn({}, "/a.tfvars", text)).toBe('size = "?"\nanswer = "?"\n');
  const other = { "/main.tf": 'variable "size" {}\n' };
  expect(await redactedIn(other, "/a.tfvars", text)).toBe('size = "t3.micro"\nanswer = "?"\n');
});

test("code loses a literal that another file puts in a secret's place", async () => {
  const files = { "/infra/main.tf": 'resource "aws_db_instance" "a" {\n  password = local.word\n}\n' };
  const text = 'locals {\n  word = "tundra"\n  size = "large"\n}\n';
  expect(await redactedIn(files, "/infra/locals.tf", text)).toBe(text.replace("tundra", "?"));
});

test("plan text loses the root's secrets and what stands under a credential's name", async () => {
  const plan = (note: string, key: string) =>
    textPlan(
      "  # acme_app.a will be created",
      '  + resource "acme_app" "a" {',
      `      + note     = "${note}"`,
      "      + api_keys = [",
      `          + "${key}",`,
      "        ]",
      '      + size     = "large"',
      "      + password = (sensitive value)",
      "    }",
    );
  expect(await redactedIn(rootIn("/infra"), "/infra/<stdin>", plan(SECRET, "fox"))).toBe(plan("?", "?"));
});

test("a file loses the secrets that only a log beside it gives away", async () => {
  const files = { "/infra/main.tf": "", "/infra/apply.log": logOf(`BODY: {"password":"${SECRET}"}`) };
  expect(await redactedIn(files, "/infra/debug.log", LOG)).toBe(CLEAN);
});

test("no large log is loaded, and no folder is searched far below a file that has no root", async () => {
  const far = { ...rootIn("/home/me/a/b/c"), "/home/me/notes/plan.json": "{}" };
  const host = new MemoryHost({
    ...far,
    ...rootIn("/home/me/infra"),
    "/home/me/infra/other.log": LOG.padEnd(17 << 20),
  });
  const opened = [];
  const chunks = host.chunks.bind(host);
  host.chunks = (path) => (opened.push(path), chunks(path));
  expect(await redactedIn(host, "/home/me/debug.log", LOG)).toBe(CLEAN);
  expect(opened).toEqual([]);
  expect(host.reads.filter((path) => path in far)).toEqual([]);
});
