import { expect, test } from "vitest";
import { loadGrammar, read } from "./tokens";

const { tokenize, scopesOf } = await loadGrammar("plan");

const plan = `
Terraform will perform the following actions:

  # module.a["b c"].aws_vpc.main must be replaced
-/+ resource "aws_vpc" "main" {
      ~ cidr_block = "10.0.0.0/16" -> "10.1.0.0/16" # forces replacement
      + arn        = (known after apply)
      - port       = 80 -> null
      ~ script     = <<-EOT
            # kept
          - gone
          + come
        EOT
        url        = "https://example.com/#top"
        # (3 unchanged attributes hidden)
    }

Plan: 1 to add, 0 to change, 1 to destroy.
╷
│ Error: Instance cannot be destroyed
╵`;

const expected = [
  ['module.a["b c"].aws_vpc.main', "entity.name.type markup.bold"],
  ["must be replaced", "markup.deleted"],
  ["-/+", "markup.deleted"],
  ["~", "markup.changed"],
  ["+", "markup.inserted"],
  ["-", "markup.deleted"],
  ["cidr_block", "variable.other.readwrite"],
  ["->", "keyword.control.arrow"],
  ["# forces replacement", "markup.bold markup.deleted"],
  ["(known after apply)", "comment.other.placeholder"],
  ["# kept", ""],
  ["- gone", "markup.deleted"],
  ["+ come", "markup.inserted"],
  ['"https://example.com/#top"', "string.quoted.double"],
  ["# (3 unchanged attributes hidden)", "comment.line"],
  ["1 to add", "markup.inserted"],
  ["Error: Instance cannot be destroyed", "markup.bold markup.deleted"],
];

test.each(expected)("%s is %j, with or without indentation", (word, scopes) => {
  expect(scopesOf(plan, word)).toBe(scopes);
  expect(scopesOf(plan.replace(/^ +/gm, ""), word)).toBe(scopes);
});

test("a plan.txt that is no Terraform plan stays plain", () => {
  const { tokens } = tokenize('# Monday\n- buy 2 "apples"\n+ call home');
  expect(tokens.flatMap(({ scopes }) => scopes)).toEqual([]);
});

test("each resource of a recorded plan gets its header", () => {
  const text = read("test/cases/aws/large-stack/plan.txt");
  const headers = tokenize(text).tokens.filter(({ scopes }) => scopes.includes("entity.name.type"));
  expect(headers).toHaveLength(text.match(/^.{3} (resource|data) "/gm)?.length ?? NaN);
});
