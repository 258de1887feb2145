import { describe, expect, test } from "vitest";
import { parseHcl } from "../../server/src/syntax/parse";
import { childrenOf, headerOf, textOf } from "../../server/src/syntax/query";
import { LEFT_OUT, MAX_DEPTH, TOO_DEEP, type Body, type Expression } from "../../server/src/syntax/syntax";
import { checkTree } from "./invariants";

function parse(text: string, path = "/main.tf") {
  const file = parseHcl(path, text);
  checkTree(file);
  return file;
}

function sketch(node: Expression): string {
  if (node.kind === "string") return JSON.stringify(node.value);
  if ("text" in node) return node.text;
  if (node.kind === "variable") return node.name;
  const head = "operator" in node ? node.operator : "name" in node ? `${node.kind}:${node.name}` : node.kind;
  return `(${[head, ...childrenOf(node).map(sketch)].join(" ")})`;
}

function outline(body: Body): string {
  const blocks = body.blocks.map(
    ({ type, labels, body }) => `${[type, ...labels].map(({ text }) => text).join(".")}{${outline(body)}}`,
  );
  return [...body.attributes.map(({ name }) => name.text), ...blocks].join(" ");
}

describe("expressions", () => {
  test.each([
    ["1 + 2 * 3 - 4", "(- (+ 1 (* 2 3)) 4)"],
    ["a || b && !c == d < 1", "(|| a (&& b (== (! c) (< d 1))))"],
    ["-1.5e3 - -a", "(- -1.5e3 (- a))"],
    ["a-b -1", "(- a-b 1)"],
    ["a ? b : c ? null : true", "(conditional a b (conditional c null true))"],
    ["(a +\n b)", "(parentheses (+ a b))"],
    ['a.b["c"].0.1', '(index (index (index (get:b a) "c") 0) 1)'],
    ["a[*].b[0]", "(splat a (index (get:b (splat-item)) 0))"],
    ["a.*.b[0]", "(index (splat a (get:b (splat-item))) 0)"],
    ["provider::aws::arn_parse(\n a,\n)", "(call:provider::aws::arn_parse a)"],
    ['{ a = 1, "b" : 2\n (c) = 3, null = 4, for = 5 }', '(object "a" 1 "b" 2 (parentheses c) 3 "null" 4 "for" 5)'],
    ["[format, for_each, /* c */ 1,]", "(tuple format for_each 1)"],
    ["[for a in b : a if c]", "(for b a c)"],
    ["{\n for k, v in m :\n k => v...\n if v }", "(for m k v v)"],
    ["größe.名前", "(get:名前 größe)"],
    [String.raw`"\t\"\\\u00e9\U0001F600"`, JSON.stringify('\t"\\é😀')],
    ['"$${a} %%{b} $ 5%"', '"${a} %{b} $ 5%"'],
    ['"a${f("${b}")}c"', '(template "a" (call:f (template b)) "c")'],
    ['"a ${~ b ~} c"', '(template "a" b "c")'],
    ['"%{ if a }b%{ else }c%{ endif }"', '(template (conditional a (template "b") (template "c")))'],
    ["<<A\n  a\\n\n A1\n  A", JSON.stringify("  a\\n\n A1\n")],
    ["<<-A\n    a\n\n  b\n  A", JSON.stringify("  a\n\nb\n")],
    ["<<-A\n  a\n${b}\nA", '(template "  a\\n" b "\\n")'],
    ["<<A\r\na\r\nA", JSON.stringify("a\r\n")],
    ["<<A\nA", '""'],
    ["<<A\n%{ for a in b ~}\n${a}\n%{ endfor ~}\nA", '(template (for b (template "" a "\\n")) "")'],
  ])("%j", (code, expected) => {
    const file = parse(`x = ${code}\r\ny = 1\n`);
    expect(file.errors).toEqual([]);
    expect(sketch(file.body.attributes[0].value)).toBe(expected);
    expect(textOf(file, file.body.attributes[0].value)).toBe(code);
    expect(outline(file.body)).toBe("x y");
  });

  test("keeps the details of loops and calls", () => {
    const [loop, call] = parse("a = { for k, v in m : k => v... }\nb = f(c...)").body.attributes;
    expect(loop.value).toMatchObject({ form: "object", keyName: "k", valueName: "v", groups: true });
    expect(call.value).toMatchObject({ expandsLast: true });
  });
});

test("spans count past a byte order mark, CRLF and astral characters", () => {
  const file = parse('\uFEFF# 😀\r\nresource "a" b { /* c */\r\n  x = "😀" // d\r\n}\r\n');
  const [block] = file.body.blocks;
  expect(file.errors).toEqual([]);
  expect(file.comments.map((comment) => textOf(file, comment))).toEqual(["# 😀", "/* c */", "// d"]);
  expect(textOf(file, headerOf(block))).toBe('resource "a" b');
  expect(file.lines.rangeOf(block.body.attributes[0].value).end).toEqual({ line: 2, character: 10 });
});

describe("a half-typed file", () => {
  const around = (line: string) =>
    `resource "a" "b" {\n  one = 1\n  ${line}\n  two = 2\n}\n\ndata "c" "d" {\n  e = 1\n}\n`;

  test.each(
    ["", "var.", '"abc', '"${', '"${a', '"${a"', "[", "[1,", "{", "{ a =", "f(", "f(a,", "f(var.", "(", "a[", "1 +"]
      .concat(["a ?", "[for", "[for a in b :", "1 2", "@", "]", '"\\q"', '"%{ if a }"', '"%{ endif }"', "<<"])
      .map((value) => `x = ${value}`),
  )("keeps everything around %j", (line) => {
    const file = parse(around(line));
    expect(outline(file.body)).toBe("resource.a.b{one x two} data.c.d{e}");
    expect(file.errors.map((error) => file.lines.positionAt(error.start).line)).toSatisfy(
      (lines: number[]) => lines.length > 0 && lines.every((at) => at === 2 || at === 3),
    );
  });

  test.each([
    ["lifecycle {", "one two lifecycle{}"],
    ["lifecycle {\n    a = 1", "one two lifecycle{a}"],
    ["lifecy", "one two"],
    ['dynamic "a', "one two"],
    ["x = <<EOT", "one x"],
    ["/* note", "one"],
  ])("keeps the next block after %j", (line, kept) => {
    const file = parse(around(line));
    expect(outline(file.body)).toBe(`resource.a.b{${kept}} data.c.d{e}`);
    expect(file.errors).not.toEqual([]);
  });

  test("reports each unclosed block at its brace", () => {
    const file = parse('locals {\n  a = 1\nmodule "b" {\n  c = 1\noutput "d" {}\n');
    expect(outline(file.body)).toBe("locals{a} module.b{c} output.d{}");
    expect(file.errors.map((error) => textOf(file, error))).toEqual(["{", "{"]);
  });

  test("keeps the variables after an unclosed object", () => {
    expect(outline(parse("a = {\n  b = 1\nc = 2\n", "/a.tfvars").body)).toBe("a c");
  });

  test("keeps the other items of a list", () => {
    const file = parse('a = [\n  1,\n  @,\n  "b"\n  3,\n]');
    expect(sketch(file.body.attributes[0].value)).toBe('(tuple 1 (invalid) "b" 3)');
    expect(file.errors).toHaveLength(2);
  });

  test("no message quotes the source", () => {
    const { errors } = parse('hunter2 hunter2\na = hunter2 hunter2\nb = "%{ hunter2 }"\nc = <<hunter2\n');
    expect(errors).toHaveLength(4);
    expect(JSON.stringify(errors)).not.toContain("hunter2");
  });
});

describe("pasted code", () => {
  test("may leave parts out, lose its indents and repeat an argument", () => {
    const file = parse('resource "a" "b" {\n...\nx = [\n1,\n...\n]\nx = 2\nc {\n[...]\ny = 1\n}\n…\n}');
    expect(outline(file.body)).toBe("resource.a.b{x x c{y}}");
    expect(file.errors.map((error) => error.message)).toEqual(Array(4).fill(LEFT_OUT));
  });

  test("may have no-break spaces, and other odd spaces cost only their own item", () => {
    const file = parse("a\u00A0{\n\u00A0\u00A0x\u00A0= 1\n}\nb\uFEFF{}\nc\u2003{}\nd {}");
    expect(outline(file.body)).toBe("a{x} d{}");
    expect(file.errors).toHaveLength(2);
  });

  test("may be cut off", () => {
    expect(outline(parse('resource "a" "b" {\nx = 1\nc {\ny = 1\n').body)).toBe("resource.a.b{x c{y}}");
  });

  test("may be written for Terraform 0.11", () => {
    const file = parse('resource "a" "b"\n{\n  tags {\n    "a.b/c" = "${var.x}",\n    d = 1\n  }\n}');
    expect(outline(file.body)).toBe("resource.a.b{tags{a.b/c d}}");
    expect(file.errors).toEqual([]);
  });
});

describe("nesting", () => {
  test.each(["[", "{a=", "(", "f(", "!", "a?", "a+", "a.", "a[*].", '"${', "[for a in "])("%j has a limit", (unit) => {
    const file = parse(`a = ${unit.repeat(20_000)}\nlocals {}`);
    expect(file.errors.map((error) => error.message)).toContain(TOO_DEEP);
    expect(outline(file.body)).toBe("a locals{}");
  });

  test.each([
    ["/a.tf", "a {\n".repeat(20_000)],
    ["/a.tf", `a = "${"%{ if a }".repeat(20_000)}"`],
    ["/a.tfvars.json", `{"a": ${"[".repeat(100_000)}`],
    ["/a.tfvars.json", `{"a": ${"[".repeat(MAX_DEPTH)}${"]".repeat(MAX_DEPTH)}}`],
  ])("has a limit in %s (%#)", (path, text) => {
    expect(parse(text, path).errors.map((error) => error.message)).toContain(TOO_DEEP);
  });

  test("width has none", () => {
    expect(parse(`a = [${"b.c + 1, ".repeat(5000)}]\nb = "${"%{ if a }b%{ endif }".repeat(5000)}"`).errors).toEqual([]);
  });
});

describe("JSON syntax", () => {
  const json = (value: unknown, path = "/main.tf.json") => parse(JSON.stringify(value, null, 2), path);

  test("makes blocks of what the language defines", () => {
    const file = json({
      "//": "comment",
      resource: {
        a: { b: { rule: [{}], constructor: 1, lifecycle: { x: 1 }, dynamic: { d: { content: { e: 1 } } } } },
      },
      provider: { aws: [{ region: "a" }, { alias: "b" }] },
      terraform: { backend: { s3: {} } },
    });
    expect(outline(file.body)).toBe(
      "resource.a.b{rule constructor lifecycle{x} dynamic.d{content{e}}} provider.aws{region} provider.aws{alias} terraform{backend.s3{}}",
    );
    expect(textOf(file, headerOf(file.body.blocks[0]))).toBe('"b"');
  });

  test("finds a template's parts behind escapes", () => {
    const file = parse(String.raw`{"locals": {"a": "\u00e9\n${"$"}{var.b[\"c\"]}!"}}`, "/a.tofu.json");
    const { value } = file.body.blocks[0].body.attributes[0];
    expect(sketch(value)).toBe('(template "é\\n" (index (get:b var) "c") "!")');
    expect(textOf(file, childrenOf(value)[1])).toBe(String.raw`var.b[\"c\"]`);
  });

  test("reads references where the language wants them, and defaults as they are", () => {
    const { blocks } = json({
      moved: { from: "a.b[0]" },
      module: { m: { depends_on: ["a.b", "*"] } },
      variable: { v: { default: "${a" } },
    }).body;
    expect(blocks.map(({ body }) => sketch(body.attributes[0].value))).toEqual([
      "(index (get:b a) 0)",
      '(tuple (get:b a) "*")',
      '"${a"',
    ]);
  });

  test("a variables file has only literals", () => {
    const file = parse('\uFEFF{"resource": {"a": "${b}", "id": 12345678901234567890}}', "/a.tfvars.json");
    expect(sketch(file.body.attributes[0].value)).toBe('(object "a" "${b}" "id" 12345678901234567890)');
    expect(file.errors).toEqual([]);
  });

  test("a broken file keeps what it can", () => {
    const file = parse('{"locals": {"a": 1 "b": 2}}', "/a.tf.json");
    expect(outline(file.body)).toBe("locals{a b}");
    expect(file.errors.map((error) => error.message)).toEqual(["Not JSON: comma expected."]);
  });
});

test("names lines that end in CR alone as the cause", () => {
  expect(parseHcl("/main.tf", "a = 1\rb = 2\r").errors[0].message).toContain("CR alone");
});
