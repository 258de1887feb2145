import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadGrammar, read } from "./tokens";

const { tokenize, scopesOf } = await loadGrammar("hcl");
const inString = "string.quoted.double meta.template.expression";

test.each([
  ['resource "aws_vpc" "main" {', "resource", "entity.name.type"],
  ['resource "aws_vpc" "main" {', '"main"', "variable.other.enummember"],
  ["a {\n  lifecycle {", "lifecycle", "entity.name.type"],
  ["tags = {", "tags", "variable.other.readwrite"],
  ["a = b == c", "b", "variable.other.member"],
  ["a = 1.5e3", "1.5e3", "constant.numeric"],
  ["a = web-01.id", "web-01", "variable.other.member"],
  ["a = null", "null", "constant.language"],
  ["a = var.null", "null", "variable.other.member"],
  ["a = var.name", "var", "variable.language"],
  ["a = provider::aws::arn_parse(b)", "provider::aws::arn_parse", "support.function"],
  ["type = list(string)", "string", "storage.type"],
  ["a = [\n  for k in {", "for", "keyword.control"],
  ["a = [for k in(b) : k]", "in", "keyword.control"],
  ["a = 1 // why", "why", "comment.line"],
  ["/*\nb = 1\n*/", "b = 1", "comment.block"],
  ['a = "http://b#c"', "http://b#c", "string.quoted.double"],
  [String.raw`a = "b\"c"`, "c", "string.quoted.double"],
  ['a = "${upper("b")}"', "upper", `${inString} support.function`],
  ['a = "${f({ b = 1 }, c)} d"', "c", `${inString} variable.other.member`],
  ['a = "${f({ b = 1 }, c)} d"', "d", "string.quoted.double"],
  ['a = "$${b}"', "b}", "string.quoted.double"],
  ['a = "%{~ if b ~}c%{ endif }"', "endif", `${inString} keyword.control`],
  ['a = <<-EOT\n  # "b\n  EOT', '# "b', "string.unquoted.heredoc"],
  ["a = <<EOT\nEOT2\nb\nEOT", "b", "string.unquoted.heredoc"],
  ["a = <<EOT\nb\nEOT\nc = 1", "c", "variable.other.readwrite"],
  ['a = "half typed\nb = 1', "b", "variable.other.readwrite"],
])("in %j, %s is %s", (text, word, scopes) => {
  expect(scopesOf(text, word)).toBe(scopes);
});

test("no string, comment or heredoc of a real file runs on past its end", () => {
  const files = readdirSync("test/cases", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".tf"));
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => !tokenize(read(`test/cases/${file}`)).isClosed)).toEqual([]);
});
