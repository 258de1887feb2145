import assert from "node:assert";
import { looksLikePlanText } from "../../server/src/plan/text/detect";
import { embeddedCode } from "../../server/src/plan/text/embedded";
import { readPlanText } from "../../server/src/plan/text/read";
import { stepsOfEither } from "../../server/src/value/compare";
import { fuzz } from "./driver";

const UPDATE = '  # a_b.c will be updated in-place\n  ~ resource "a_b" "c" {\n';
const DRIFT = '# a_b.c has changed\n~ resource "a_b" "c" {\n';

const TOKENS = [
  ...["\n", "\r", " ", "\t", '"', "\\", "a", "1", ".", ":", "#", "(", ")", "[", "]", "{", "}", ",", "> ", "│ ", "***"],
  ...["+ ", "- ", "~ ", "-/+ ", " -> ", " => ", " = ", "a = 1\n", "a {\n", "}\n", "a = [\n", "]\n", '"a",\n', "...\n"],
  ...["jsonencode(", "jsonencode(\n", "<<-EOT\n", "EOT\n", "(sensitive value)", "(known after apply)", "<computed>"],
  ...[" # forces replacement", "# (9999 unchanged elements hidden)\n", "# (1 unchanged block hidden)\n", "```\n"],
  ...["\x1b[0m", "\x1b]", "[1m  # ", "08:41:07 ", "08:41:07.113 STDOUT [a] tofu: ", "[a] ", "[WARN] ", "time=1 "],
  ...[UPDATE, DRIFT, "# (because ", " was moved to ", "Plan: 1 to add, ", "1 to add, ", "Changes to Outputs:\n"],
  ...["Terraform will perform the following actions:\n", "a_b.c: Refreshing state... [id=1]\n", "~ a_b.c\n"],
  ...['a.#: "9999" => "1"\n', 'a.9999.b: "" => "1"\n', "Error: a\n", "new value for ", "on a.tf line 1, ", "- .a[0]\n"],
  ...["produced an unexpected new value for ", "a_b.c during refresh", "When applying changes to ", "locals {\n"],
];

const OPENINGS = [
  ...["", UPDATE, `${UPDATE}a = `, `${UPDATE}a = [\n`, `${UPDATE}a = jsonencode(\n`, `${UPDATE}a = <<-EOT\n`, DRIFT],
  ...["# a_b.c will be destroyed\n", "~ a_b.c\n", "~ a_b.c\na: ", "Error: a\n", "│ Error: a\n│ ", "locals {\n"],
  "Changes to Outputs:\n",
];

function read(path: string, text: string) {
  return { document: readPlanText(path, text), kind: looksLikePlanText(text), code: embeddedCode(text) };
}

function check(path: string, text: string): void {
  const { document, code } = read(path, text);
  assert.equal((code ?? text).length, text.length, "The code has moved.");
  const lines = text.split("\n");
  const changes = document.plans.flatMap((plan) => plan.changes).slice(0, 20);
  const ranges = changes.flatMap((change) =>
    stepsOfEither(change.remote, change.planned)
      .slice(0, 20)
      .map((step) => change.rangeOf([step])),
  );
  for (const { start, end } of [...ranges, ...document.notices.map(({ range }) => range)]) {
    const isInside = start.line === end.line && start.character < end.character;
    assert(isInside && end.character <= lines[end.line].length, "A range is outside its line.");
  }
  for (const { status, changes } of document.plans) {
    assert(status !== "complete" || !changes.some(({ elided }) => elided), "A plan with gaps is complete.");
  }
}

fuzz({ samples: /\.(txt|log|md)$/, tokens: TOKENS, openings: OPENINGS.map((text) => ["plan.txt", text]), read, check });
