import { expect, test } from "vitest";
import { check, hcl } from "../../support/engine";

const UUID = "0b7e4d21-6c93-4a58-bf10-e2d5a9c7834f";
const THEN = "2026-03-09T16:20:44Z";
const unknown = (name, remote) => [
  { address: "acme_host.web", remote: { [name]: remote }, planned: {}, unknown: [[name]] },
];

test("with no plan, follows a call through locals and a module to the key that it reaches", async () => {
  const checked = await check({
    "main.tf": hcl(`
      locals { tags = { Team = "web", At = formatdate("YYYY", timestamp()) } }
      module "m" {
        source = "./m"
        tags   = local.tags
      }`),
    "m/main.tf": hcl(`
      variable "tags" {}
      resource "acme_host" "web" {
        tags = merge(var.tags, { Name = "web" })
        team = var.tags.Team
      }`),
  });
  expect(checked.findings).toEqual(['drift/volatile certain module.m.acme_host.web tags["At"] m/main.tf:3']);
  expect(checked.fix("ignore-changes").findings).toEqual([]);
});

test.each([
  "triggers = { at = timestamp() }",
  "keepers = { id = uuid() }",
  'name = false ? uuid() : "fixed"',
  'name = var.open ? uuid() : "fixed"',
  "count = 0\n  name = uuid()",
  "password_wo = uuid()",
  'stale = timecmp(plantimestamp(), "2030-01-01T00:00:00Z") < 0',
  'name = coalesce("fixed", uuid())',
  'tags = merge({ At = timestamp() }, { At = "fixed" })',
  'provisioner "local-exec" { command = timestamp() }',
])("is silent on %s", async (line) => {
  expect((await check(`variable "open" {}\nresource "acme_host" "web" {\n  ${line}\n}`)).findings).toEqual([]);
});

test("an edit to the rest of the text is no noise", async () => {
  const code = 'resource "acme_host" "web" {\n  name = "new-${uuid()}"\n}';
  expect((await check(code, unknown("name", `new-${UUID}`))).causes).toEqual({ name: "drift/volatile" });
  expect((await check(code, unknown("name", `old-${UUID}`))).findings).toEqual([]);
});

test("an edit beside it in a JSON document is no noise", async () => {
  const code = 'resource "acme_host" "web" {\n  body = jsonencode({ size = 2, at = timestamp() })\n}';
  expect((await check(code, unknown("body", `{"at":"${THEN}","size":2}`))).causes).toEqual({ body: "drift/volatile" });
  expect((await check(code, unknown("body", `{"at":"${THEN}","size":1}`))).findings).toEqual([]);
});

test("an edit to another key shows, though the plan makes the whole map unknown", async () => {
  const code = 'resource "acme_host" "web" {\n  tags = { At = timestamp(), Team = "data" }\n}';
  const checked = await check(code, unknown("tags", { At: THEN, Team: "web", Gone: "x" }));
  expect(checked.causes).toEqual({
    'tags["At"]': "drift/volatile",
    'tags["Team"]': "intended",
    'tags["Gone"]': "intended",
  });
});

test("a hash may hide a new password, so it is likely and no fix is preferred", async () => {
  const checked = await check(
    'variable "p" {}\nresource "acme_host" "web" {\n  hash = bcrypt(var.p)\n}',
    unknown("hash", "old"),
  );
  expect(checked.findings).toEqual(["drift/volatile likely acme_host.web hash main.tf:3"]);
  expect(checked.fixKinds).toEqual(["ignore-changes"]);
});

test("a provider's default tags count, and its other settings don't", async () => {
  const checked = await check(
    'provider "acme" {\n  session = uuid()\n  default_tags {\n    tags = { At = timestamp() }\n  }\n}',
  );
  expect(checked.findings).toEqual(['drift/volatile certain provider.acme default_tags[0].tags["At"] main.tf:4']);
});

test.each([
  ['"web-${timestamp()}"', `web-${THEN}`, `web-legacy-${THEN}`],
  ['replace("blue-${timestamp()}", ":", "-")', "blue-2026-03-09T16-20-44Z", "green-2026-03-09T16-20-44Z"],
  ['formatdate("YYYY.MM", timestamp())', "2026.03", "release 7"],
  ["jsonencode({ at = timestamp(), role = acme_role.r.arn })", undefined, `{"at":"${THEN}"}`],
])("%s is noise only against a value that it could have given", async (expression, own, other) => {
  const code = `resource "acme_role" "r" {}\nresource "acme_host" "web" {\n  name = ${expression}\n}`;
  const findingsFor = async (remote) => (await check(code, unknown("name", remote))).findings;
  if (own) expect(await findingsFor(own)).toEqual(["drift/volatile certain acme_host.web name main.tf:3"]);
  expect(await findingsFor(other)).toEqual([]);
});

test("a bare call against a value of another form is only likely", async () => {
  const checked = await check('resource "acme_host" "web" {\n  name = uuid()\n}', unknown("name", "orders"));
  expect(checked.findings).toEqual(["drift/volatile likely acme_host.web name main.tf:2"]);
  expect(checked.report.plan.changes[0].isNoise).toBe(false);
});
