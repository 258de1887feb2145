import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { NotRedactable } from "../../server/src/redact/refusal";
import { unmarked } from "./marked";
import { PLACEHOLDER, recorded, redacted, redactedBytes } from "./redacted";
import { filler, logOf } from "./samples";

const fenced = (text: string) => `It's odd, and I don't know why:\n\`\`\`\n${text}\n\`\`\`\nAny "idea"?\n`;
const CODE = `variable "ledger" {
  sensitive = true
  default   = "«maple cedar»"
}
resource "aws_ssm_parameter" "mail" {
  name  = "/orders/mail"
  value = "«tundra»"
}`;

test.each([
  ["HCL in a bug report", fenced(CODE)],
  ["HCL beside a log", fenced(CODE) + fenced(logOf("sent «maple cedar» to the API"))],
  [
    "a state as `terraform show` lists it",
    `# random_password.db:
resource "random_password" "db" {
    bcrypt_hash = (sensitive value)
    result      = "«tundra»"
}

# aws_instance.web:
resource "aws_instance" "web" {
    instance_type = "t3.micro"
}
`,
  ],
  [
    "a piece of a plan in a fence",
    fenced('"after": { "ledger": "«tundra»" },\n"after_sensitive": { "ledger": true },'),
  ],
  [
    "a state that breaks off in a fence",
    fenced('{\n "mode": "«managed»",\n "instances": [{\n  "attributes": { "ledger": "«maple cedar»",\n  ...'),
  ],
  ["keys of a plan in a sentence", 'I see `"sensitive_attributes": []` and `"after_sensitive": {}`.\n'],
  [
    "a change in a log's field",
    logOf(
      `denied: input=${JSON.stringify('{"after":{"ledger":"«tundra»"},"after_sensitive":{"ledger":true}}')} rule=7`,
    ),
  ],
  ["a log with a stray byte, and a run of zeros", logOf("read \0", `${"\0".repeat(900)}password="«tundra»"`)],
  ["keys that nothing names", logOf(`stdout: «${filler(20)}+/${filler(18)}»`, `stdout: «${filler(90)}»`)],
])("replaces the secrets of %s, and no more", async (_, sample) => {
  const result = await redacted(unmarked(sample));
  expect(result.replace(PLACEHOLDER, "«»")).toBe(sample.replace(/«[^»]*»/g, "«»"));
});

test.each([
  ["that nothing encloses", '"ledger": "tundra"},\n"after_sensitive": {"ledger": true}'],
  ["whose fence never closes", '```\n"ledger": "tundra"},\n"after_sensitive": {"ledger": true}'],
  ["that a logger has cut", logOf(JSON.stringify('dra"},"after_sensitive":{"ledger":true}'))],
])("refuses a piece of a plan %s", async (_, text) => {
  await expect(redacted(text)).rejects.toThrow(NotRedactable);
});

test("names the line where binary data starts", async () => {
  const log = Buffer.concat([Buffer.from(logOf("waiting").repeat(5000)), gzipSync("tundra")]);
  await expect(redactedBytes(log, "a.log")).rejects.toMatchObject({ line: 5001 });
});

test("reads a plan whose keys are in reverse order", async () => {
  const plan = recorded("terraform-plan.json");
  const reversed = JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(plan)).reverse()));
  expect(JSON.parse(await redacted(reversed))).toEqual(JSON.parse(await redacted(plan)));
});
