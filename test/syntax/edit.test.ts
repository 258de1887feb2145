import { describe, expect, test } from "vitest";
import { applyEdits, type Edit } from "../../server/src/base/edit";
import { appendBlocks, insertArgumentAfter, renameArgument } from "../../server/src/syntax/edit/body";
import { replaceExpression, setArgument } from "../../server/src/syntax/edit/body";
import { addIgnoredChanges, setLifecycleArgument } from "../../server/src/syntax/edit/lifecycle";
import { replaceWithValue } from "../../server/src/syntax/edit/literal";
import { realign } from "../../server/src/syntax/edit/realign";
import { reorderBlocks, reorderItems } from "../../server/src/syntax/edit/reorder";
import { parseHcl } from "../../server/src/syntax/parse";
import { childrenOf, expressionsIn } from "../../server/src/syntax/query";
import type { Block, Expression, SourceFile, Tuple } from "../../server/src/syntax/syntax";
import { Secret } from "../../server/src/value/secret";
import { HIDDEN, UNKNOWN, fromPlain, listValue, stringValue } from "../../server/src/value/value";

type Editor = (file: SourceFile, block: Block, firstValue: Expression) => Edit[] | undefined;

function edited(text: string, edit: Editor, path = "/main.tf") {
  const file = parseHcl(path, text);
  const edits = edit(file, file.body.blocks[0], expressionsIn(file.body)[0]);
  return edits && applyEdits(text, edits);
}

/** Checks the edit with both kinds of line ending. */
function check(before: string, edit: Editor, after: string | undefined, path?: string) {
  expect(edited(before, edit, path)).toBe(after);
  const crlf = (text: string) => text.replaceAll("\n", "\r\n");
  if (before.includes("\n")) expect(edited(crlf(before), edit, path)).toBe(after && crlf(after));
}

const block = (...lines: string[]) => ["r {", ...lines.map((line) => line && `  ${line}`), "}", ""].join("\n");

describe("setArgument", () => {
  test.each([
    ["r {}\n", block("name = 1")],
    ["r { a = 2 }\n", block("a    = 2", "name = 1")],
    ["r { # why\n}\n", "r { # why\n  name = 1\n}\n"],
    [block("b {}"), block("name = 1", "", "b {}")],
    [block("a = 2 # one", "", "depends_on = []"), block("a    = 2 # one", "name = 1", "", "depends_on = []")],
    [block("name = 100 # one", "a    = 2   # two"), block("name = 1 # one", "a    = 2 # two")],
    [block("a = {", "  b = 2", "}"), block("a = {", "  b = 2", "}", "name = 1")],
    [block("a = <<-A", "  b = (", "A"), block("a    = <<-A", "  b = (", "A", "name = 1")],
    [block('é = "#="'), block('é    = "#="', "name = 1")],
    [block("a = 2", "bb = 3"), block("a = 2", "bb = 3", "name = 1")],
    ["r {\n\tb {}\n}", "r {\n\tname = 1\n\n\tb {}\n}"],
    [block("...", "a = 2"), block("...", "a    = 2", "name = 1")],
    [block("name = 1"), undefined],
    [block("name = 2", "name = 3"), undefined],
    [block("a = ["), undefined],
  ])("%j", (before, after) => check(before, (file, r) => setArgument(file, r, "name", "1"), after));

  test("refuses text that is more than one expression", () => {
    check("r {}", (file, r) => setArgument(file, r, "a", "1\nb = 2"), undefined);
  });

  test("is not held back by another block's error", () => {
    check("r {}\ns { @ }\n", (file, r) => setArgument(file, r, "a", "1"), `${block("a = 1")}s { @ }\n`);
  });
});

describe("arguments", () => {
  test("a shorter name narrows its neighbours", () => {
    const rename: Editor = (file, r) => renameArgument(file, r.body.attributes[0], "b");
    check(block("long = 1", "a    = 2"), rename, block("b = 1", "a = 2"));
    check(block("a = 1", "b = 2"), rename, undefined);
  });

  test("a value of several lines takes the file's indent and leaves its chain", () => {
    check(
      "r {\n    a    = 1\n    long = 2\n}\n",
      (file, _, value) => replaceExpression(file, value, "{\n  b = 1\n  cc = 2\n}"),
      "r {\n    a = {\n        b  = 1\n        cc = 2\n    }\n    long = 2\n}\n",
    );
  });

  test("a new heredoc keeps its lines, and needs the line's end", () => {
    const heredoc: Editor = (file, _, value) => replaceExpression(file, value, "<<A\n  text\nA");
    expect(edited(block("a = 1"), heredoc)).toBe("r {\n  a = <<A\n  text\nA\n}\n");
    expect(edited(block("a = 1 # why"), heredoc)).toBeUndefined();
    expect(edited("a = 1", heredoc)).toBeUndefined();
  });

  test("realign settles edits that share a chain", () => {
    const both: Editor = (file, { body }) =>
      realign(file, [
        ...renameArgument(file, body.attributes[0], "key_wo")!,
        ...insertArgumentAfter(file, body.attributes[0], "key_wo_version", "1")!,
      ]);
    check(block("key = 1", "b   = 2"), both, block("key_wo         = 1", "key_wo_version = 1", "b              = 2"));
  });

  test.each([
    ["", ""],
    ["r {}", "r {}\n\n"],
    ["r {}\n", "r {}\n\n"],
    ["r {}\n\n", "r {}\n\n"],
  ])("appendBlocks to %j", (before, start) => {
    const moved = "moved {\n  from = a.b\n  to = a.c\n}";
    check(before, (file) => appendBlocks(file, moved), `${start}moved {\n  from = a.b\n  to   = a.c\n}\n`);
  });

  test("nothing is appended to an unclosed block", () =>
    check("r {\n", (file) => appendBlocks(file, "s {}"), undefined));
});

describe("lifecycle", () => {
  const ignore: Editor = (file, r) => addIgnoredChanges(file, r, ['tags["a"]', "size"]);
  const lifecycle = (...lines: string[]) => block("lifecycle {", ...lines.map((line) => `  ${line}`), "}");
  const list = (...lines: string[]) => lifecycle("ignore_changes = [", ...lines.map((line) => `  ${line}`), "]");
  const both = 'ignore_changes = [tags["a"], size]';

  test.each([
    ["r {}\n", lifecycle(both)],
    ["r { a = 1 }\n", block("a = 1", "", "lifecycle {", `  ${both}`, "}")],
    [block("a = 1", ""), block("a = 1", "", "lifecycle {", `  ${both}`, "}")],
    [block("lifecycle { a = true }"), lifecycle("a              = true", both)],
    [lifecycle("ignore_changes = []"), lifecycle(both)],
    [lifecycle("ignore_changes = [tags] # why"), lifecycle("ignore_changes = [tags, size] # why")],
    [lifecycle('ignore_changes = ["tags.a"]'), lifecycle('ignore_changes = ["tags.a", "size"]')],
    [list("b, # why"), list("b, # why", 'tags["a"],', "size,")],
    [list("b # why"), list("b, # why", 'tags["a"],', "size")],
    [list(), list('tags["a"],', "size,")],
    [lifecycle("ignore_changes = [size, tags.a]"), undefined],
    [lifecycle("ignore_changes = all"), undefined],
    [block("lifecycle {}", "lifecycle {}"), undefined],
  ])("%j", (before, after) => check(before, ignore, after));

  describe.each([2, "\t"])("in JSON indented by %j", (indent) => {
    const json = (b: object) => JSON.stringify({ resource: { a: { b } } }, null, indent);
    const protect: Editor = (file, r) => setLifecycleArgument(file, r, "prevent_destroy", "true");

    test.each([
      [{ x: 1 }, protect, { x: 1, lifecycle: { prevent_destroy: true } }],
      [{ lifecycle: { prevent_destroy: false } }, protect, { lifecycle: { prevent_destroy: true } }],
      [{ lifecycle: [{ x: 1 }] }, protect, { lifecycle: [{ x: 1, prevent_destroy: true }] }],
      [{ lifecycle: { ignore_changes: ["size"] } }, ignore, { lifecycle: { ignore_changes: ["size", 'tags["a"]'] } }],
    ])("%j", (before, edit, after) => check(json(before), edit, json(after), "/a.tf.json"));
  });

  test("one line of JSON stays one line", () => {
    const after = '{"data":{"a":{"b":{"x":1, "lifecycle": { "ignore_changes": ["tags[\\"a\\"]", "size"] }}}}}';
    check('{"data":{"a":{"b":{"x":1}}}}', ignore, after, "/a.tf.json");
  });
});

describe("reordering", () => {
  const swap: Editor = (file, _, value) => reorderItems(file, value as Tuple, [1, 0]);

  test.each([
    ["a = [b /* one */, c]", "a = [c, b /* one */]"],
    ["a = [\n  # top\n  b,   # one\n  long # two\n]", "a = [\n  long, # two\n  # top\n  b # one\n]"],
    ["a = [ # all\n  b, # one\n\n  c,\n]", "a = [ # all\n  c,\n\n  b, # one\n]"],
    ["a = [{\n  b = 1\n  }, {\n  c = 2\n}]", "a = [{\n  c = 2\n  }, {\n  b = 1\n}]"],
    ["a = [b, # one\nc]", undefined],
    ["a = [<<A\nA\n, c]", undefined],
    ["a = [b, c, d]", undefined],
  ])("%j", (before, after) => check(before, swap, after));

  test("blocks pass what stands between them", () => {
    check(
      block("# one", "b {", "  x = 1", "}", "y = 1", "b {} # two"),
      (file, r) => reorderBlocks(file, r.body.blocks, [1, 0]),
      block("b {} # two", "y = 1", "# one", "b {", "  x = 1", "}"),
    );
  });
});

describe("replaceWithValue", () => {
  const to =
    (plain: unknown): Editor =>
    (file, _, value) =>
      replaceWithValue(file, value, fromPlain(plain));

  test.each([
    ['a = "b"', '${c} "d"\n', 'a = "$${c} \\"d\\"\\n"'],
    ["a = var.b", [1, null], "a = [1, null]"],
    ["a = [1, 2, 3]", [0, 3, 1], "a = [0, 3, 1]"],
    ["a = [1, 2, 3]", [2], "a = [2]"],
    ["a = [1.50, 1e3]", [1.5, 1000, 2], "a = [1.50, 1e3, 2]"],
    ["a = [1, 2]", [], "a = []"],
    ["a = [{\n  b = 1\n}]", [{ b: 1 }, { b: 2 }], "a = [{\n  b = 1\n  }, {\n  b = 2\n}]"],
    ["a = [{\n  b = 1\n  }, {\n  b = 2\n}]", [{ b: 1 }], "a = [{\n  b = 1\n}]"],
    ["a = [{\n  b = 1\n  }, {\n  b = 2\n}]", [{ b: 2 }], "a = [{\n  b = 2\n}]"],
    ["a = [{\n  b = 1\n}]", [{ b: 0 }, { b: 1 }], "a = [{\n  b = 0\n  }, {\n  b = 1\n}]"],
    ["a = [\n  1, # one\n  # two\n  2,\n  3, # three\n]", [3, 1, 40], "a = [\n  3, # three\n  1, # one\n  40,\n]"],
    ["a = [\n  { b = 1 }, # one\n]", [{ b: 2 }], "a = [\n  { b = 2 }, # one\n]"],
    ["a = {\n  b    = 1 # one\n  long = 2\n}", { for: 3, b: 1 }, 'a = {\n  b     = 1 # one\n  "for" = 3\n}'],
    ['a = { "b" = 1 }', { b: 1, c: 2 }, 'a = { "b" = 1, "c" = 2 }'],
    [block("a = {}"), { b: 1, "c d": 2 }, block("a = {", "  b     = 1", '  "c d" = 2', "}")],
    ["a = <<A\nb\nA\n", "no ending", 'a = "no ending"\n'],
    ["a = <<A\nb\nA\n", "A\n", 'a = "A\\n"\n'],
    ["a = <<-A\n  b\nA\n", " c\n", 'a = " c\\n"\n'],
    ["a = [1, /* why */ 2]", [1], undefined],
    ["a = { b = var.b, c = 1 }", { b: 1, c: 2 }, undefined],
    ["a = { b = 1, c = 2 }", { c: 2, b: 1 }, undefined],
  ])("%j to %j", (before, plain, after) => check(before, to(plain), after));

  test("changes only the lines of a heredoc that differ", () => {
    const file = parseHcl("/a.tf", "a = <<-A\n  one\n  two\n  three\nA\n");
    const edits = replaceWithValue(file, file.body.attributes[0].value, stringValue("one\n ${2}\nthree\n"));
    expect(edits).toEqual([{ file: "/a.tf", start: 15, end: 21, newText: "   $${2}\n" }]);
  });

  test.each([UNKNOWN, HIDDEN, new Secret(stringValue("b"))])("never writes a part that is $kind", (part) => {
    check("a = []", (file, _, value) => replaceWithValue(file, value, listValue([part])), undefined);
  });

  test("escapes a JSON string only where it is a template", () => {
    check('{"a": "b"}', to("${c}"), '{"a": "${c}"}', "/a.tfvars.json");
    check('{"locals": {"a": "b"}}', to("${c}"), '{"locals": {"a": "$${c}"}}', "/a.tf.json");
    check('{\n  "a": [\n    1,\n    2\n  ]\n}', to([1]), '{\n  "a": [\n    1\n  ]\n}', "/a.tfvars.json");
  });

  test("leaves the inside of a JSON string alone", () => {
    const inner: Editor = (file, _, value) => replaceWithValue(file, childrenOf(value)[0], stringValue("b"));
    check('{"locals": {"a": "${1}"}}', inner, undefined, "/a.tf.json");
  });
});
