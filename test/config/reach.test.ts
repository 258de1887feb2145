import { expect, test } from "vitest";
import { Config } from "../../server/src/config/config";
import { Reach } from "../../server/src/config/reach";
import { attributeOf } from "../../server/src/hcl/query";
import { memoryFiles, ROOT } from "../support/engine";

const CHILD = `variable "given" {}
variable "unset" { default = sought() }
output "echo" { value = var.given }
`;

/** Whether `sought()` may lie on the way to the value of `acme_a.a`, in whichever module that is. */
function reaches(files: Record<string, string>) {
  const code = new Config(ROOT, memoryFiles(files));
  const block = code.blocks().find(({ declaration }) => declaration.name === "acme_a.a");
  const reach = new Reach((expression) => expression.kind === "call" && expression.name === "sought");
  return reach.reachesPart(block, attributeOf(block.declaration.block.body, "value").value);
}

const reader = (value: string, more = "") => `resource "acme_a" "a" {\n  value = ${value}\n  ${more}\n}\n`;
const call = (given: string, more = "") => `module "m" {\n  source = "./m"\n  given = ${given}\n  ${more}\n}\n`;

test.each([
  ["locals", (source) => ({ "main.tf": `${reader('"x${local.a}"')}locals {\n a = [local.b]\n b = ${source}\n}` })],
  ["for_each", (source) => ({ "main.tf": reader("each.value", `for_each = ${source}`) })],
  ["a module's output", (source) => ({ "main.tf": reader("module.m.echo") + call(source), "m/main.tf": CHILD })],
  ["a module's input", (source) => ({ "main.tf": call(source), "m/main.tf": CHILD + reader("var.given") })],
  [
    "a module's for_each",
    (source) => ({ "main.tf": call("each.value", `for_each = ${source}`), "m/main.tf": CHILD + reader("var.given") }),
  ],
])("goes through %s", (_, filesWith) => {
  expect([reaches(filesWith("sought()")), reaches(filesWith("other()"))]).toEqual([true, false]);
});

test("a variable that the call leaves out has its default", () => {
  expect(reaches({ "main.tf": call("1"), "m/main.tf": CHILD + reader("var.unset") })).toBe(true);
});

test.each([
  ["a name in brackets", reader('local["a"]')],
  ["a cycle", `${reader("local.a")}locals {\n a = local.b\n b = local.a\n}`],
])("can't rule out %s", (_, text) => {
  expect(reaches({ "main.tf": text })).toBe(true);
});
