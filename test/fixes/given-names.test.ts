// A new variable must not pick up a value that was left for an undeclared one.
import { expect, test } from "vitest";
import { KEY } from "../detect/samples";
import { check, memoryFiles, ROOT } from "../support/engine";

const MAIN = `locals {\n  db_password = "${KEY}"\n}\n`;

function nameIn({ offered }) {
  const { edits } = offered.find(({ kind }) => kind === "extract-variable");
  return /variable "(\w+)"/.exec(edits.map(({ newText }) => newText).join(""))[1];
}

test.each([
  ["terraform.tfvars", "other = 1\n", "db_password"],
  ["terraform.tfvars", "db_password = null\n", "db_password_2"],
  ["a.auto.tfvars.json", '{"db_password": null, "db_password_2": null}', "db_password_3"],
  ["env/prod/main.tfvars", "db_password = null\n", "db_password_2"],
])("%s with %s", async (file, text, name) => {
  expect(nameIn(await check({ "main.tf": MAIN, [file]: text }))).toBe(name);
});

test.each([
  ["inputs = { other = 1 }", "db_password"],
  ['inputs = { db_password = get_env("OLD") }', "db_password_2"],
  ["inputs = merge(dependency.a.outputs, { db_password = null })", "db_password_2"],
  [
    'terraform {\n  extra_arguments "a" {\n    commands = ["plan"]\n    arguments = ["-var", "db_password="]\n  }\n}',
    "db_password_2",
  ],
])("a Terragrunt unit with %s", async (text, name) => {
  const texts = { "main.tf": MAIN, "terragrunt.hcl": `${text}\n` };
  const files = { ...memoryFiles(texts), unit: { folder: ROOT, exists: () => true, mayRead: () => true } };
  expect(nameIn(await check(texts, undefined, { files }))).toBe(name);
});
