// The expected values are those of `terraform console`, version 1.15.
import { describe, expect, test } from "vitest";
import { quote } from "../../server/src/base/path";
import { evaluatorOf } from "../../server/src/eval/module-evaluator";
import { toValue } from "../../server/src/eval/plain";
import { Config } from "../../server/src/modules/config";
import { encodeJson } from "../../server/src/value/json";
import { Workspace } from "../../server/src/workspace/workspace";
import { holds } from "../../server/src/value/value";
import { memoryFiles, ROOT } from "../support/engine";
import { MemoryHost } from "../workspace/memory-host";

const UNKNOWN = Symbol("unknown");
const codeOf = (expression) => `locals {\n  x = ${expression}\n  t = "$\${x}"\n}\n`;
const localIn = (config) => evaluatorOf(config.root).named("local.x");
const evaluated = (expression, files = {}) =>
  localIn(new Config(ROOT, memoryFiles({ ...files, "main.tf": codeOf(expression) })));

function plain(result) {
  const value = toValue(result);
  return holds(value, ({ kind }) => kind === "hidden") ? UNKNOWN : JSON.parse(encodeJson(value));
}

const valueOf = (expression, files = {}) => plain(evaluated(expression, files));

describe("yamldecode", () => {
  test.each([
    ...["y", "Yes", "ON", "True"].map((word) => [word, true]),
    ...["n", "NO", "off"].map((word) => [word, false]),
    ...["", "~", "NULL"].map((word) => [word, null]),
    ...["yEs", "nULL", "0X1F", "-0x1F", "0b101", "1_000", "1:30", "1.2.3", "1e", "="].map((word) => [word, word]),
    ["010", 10],
    ["0o17", 15],
    ["0x1F", 31],
    ["+.5", 0.5],
    ["1.", 1],
    ["1.10", 1.1],
    ["1E+3", 1000],
    ["2012-10-17", "2012-10-17T00:00:00Z"],
    ["2001-12-14 21:59:43", "2001-12-14T21:59:43Z"],
    ["'1'", "1"],
    ["!!str yes", "yes"],
    ["|\n  x", "x"],
    ["|+\n  x\n\n", "x\n\n"],
    ["|\r\n  p\r\n  q\r\n", "p\nq\n"],
    [">\n  x\n  y\n\n   z\n  w\n", "x y\n\n z\nw\n"],
    ["[b:c, d: e]", ["b:c", { d: "e" }]],
    ["{ 1.50: a, on: b, 0x10: c }", { "1.5": "a", true: "b", 16: "c" }],
    ["{ b: 1, b: 2 }", { b: 2 }],
    ["{ <<: { b: 1, c: 1 }, b: 2 }", { b: 2, c: 1 }],
    ["{ b: 2, <<: { b: 1 } }", { b: 1 }],
    ["[&x 1, &x 2, *x]", [1, 2, 2]],
    ...[".inf", "2001-02-30", "0xFFFFFFFFFFFFFFFFF", ">-\n  yes\n", "!foo 1", '"\\/"', "[x?y]", "&x [*x]", "*x"]
      .concat(["{ <<: [{ b: 1 }] }", "{ ~: 1 }", "\n\t- 1", "x\u2028y", "[1"])
      .map((text) => [text, UNKNOWN]),
  ])("%j", (text, value) => {
    expect(valueOf('yamldecode(file("a.yaml")).a', { "a.yaml": `a: ${text}` })).toEqual(value);
    expect(valueOf(`yamldecode(${quote(`a: ${text}`)}).a`)).toEqual(value);
  });

  test("a scalar that it isn't sure of leaves the others known", () => {
    expect(valueOf('yamldecode("a: .inf\\nb: 1").b')).toBe(1);
  });

  test.each(["", "# nothing\n", "a: 1\n---\nb: 2\n"])("refuses %j", (text) => {
    expect(valueOf('try(yamldecode(file("a.yaml")), "refused")', { "a.yaml": text })).toBe("refused");
  });

  test("aliases that multiply, and nesting without end, give an unknown value", () => {
    const levels = Array.from({ length: 40 }, (_, at) => `l${at + 1}: &l${at + 1} [*l${at}, *l${at}]\n`);
    for (const text of [`l0: &l0 x\n${levels.join("")}`, "[".repeat(20_000) + "]".repeat(20_000)])
      expect(valueOf('yamldecode(file("a.yaml"))', { "a.yaml": text })).toBe(UNKNOWN);
  });
});

const FILES = {
  "d/a.yaml": "x",
  "d/.h.yaml": "x",
  "d/B.yml": "x",
  "d/sub/b.yaml": "x",
  "one.tpl": "${x}",
  "loop.tpl": "%{ for i in x ~}\r\n${i}\r\n%{ endfor ~}\r\n",
  "escapes.tpl": 'a\\n $${x} $$ %%{ "q"',
  "dead.tpl": "%{ if false }${z}%{ endif }",
  "self.tpl": '${templatefile("self.tpl", {})}',
  "half.json": '{ "a": ',
};

test.each([
  ['jsondecode("{\\"a\\": [1.50, null]}")', { a: [1.5, null] }],
  ['jsondecode("{\\"a\\": 1, \\"a\\": \\"x\\"}")', UNKNOWN],
  ['can(jsondecode("[1,]"))', false],
  ['[jsondecode(file("half.json")), 1][1]', 1],
  ['[file("built.zip"), 1][1]', 1],
  ['try(file("optional.yaml"), "none")', "none"],
  ['file("${abspath(path.module)}/d/a.yaml")', "x"],
  ['file("~/.ssh/id.pub")', UNKNOWN],
  ['[fileexists("d/a.yaml"), fileexists("d/z.yaml"), can(fileexists("d"))]', [true, false, false]],
  ['[filemd5("d/a.yaml"), filebase64("d/a.yaml")]', ["9dd4e461268c8034f5c8564e155c67a6", "eA=="]],
  ['fileset("d", "*")', [".h.yaml", "B.yml", "a.yaml"]],
  ['fileset("d", "**")', [".h.yaml", "B.yml", "a.yaml", "sub/b.yaml"]],
  ['fileset("d", "**/?.yaml")', ["a.yaml", "sub/b.yaml"]],
  ['fileset("d", "**.yaml")', [".h.yaml", "a.yaml"]],
  ['fileset(".", "d/[^.]*.{yaml,yml}")', ["d/B.yml", "d/a.yaml"]],
  ['fileset("d/sub", "../a.*")', ["../a.yaml"]],
  ['fileset("none", "*")', []],
  ['fileset("d", "[!a].*")', UNKNOWN],
  ['templatefile("one.tpl", { x = [1] })', [1]],
  ['templatefile("loop.tpl", { x = [1, 2] })', "1\r\n2\r\n"],
  ['templatefile("escapes.tpl", {})', 'a\\n ${x} $$ %{ "q"'],
  ['templatefile("dead.tpl", {})', UNKNOWN],
  ['templatefile("self.tpl", {})', UNKNOWN],
  ["templatestring(local.t, { x = 1 })", "1"],
])("%s", (expression, value) => {
  expect(valueOf(expression, FILES)).toEqual(value);
});

test("a template's result is marked by a variable that it doesn't read", () => {
  expect(toValue(evaluated('templatefile("one.tpl", { x = 1, y = sensitive(2) })', FILES)).kind).toBe("secret");
});

test.each([
  ['yamldecode(file("a")).b[1]', "a: 1\nb:\n  - 2\n  - 3\n", { line: 3, character: 4 }],
  ['jsondecode(file("a")).b', '{\n  "b": 1\n}', { line: 1, character: 7 }],
])("%s is a literal of its file", (expression, text, start) => {
  const { origin } = evaluated(expression, { a: text });
  expect([origin.scope.file.path, origin.scope.file.lines.rangeOf(origin.expression).start]).toEqual([
    `${ROOT}/a`,
    start,
  ]);
});

test.each([
  ['length(file("marked"))', 2],
  ['filebase64("marked")', "77u/YQ=="],
  ['file("wide")', UNKNOWN],
  ['filemd5("latin")', UNKNOWN],
  ['filemd5("decomposed")', UNKNOWN],
  ['fileset(".", "**/*.yaml")', ["d/a.yaml"]],
  ['file("../outside")', UNKNOWN],
  ['try(file("../missing"), "none")', UNKNOWN],
  ['fileexists("../outside")', UNKNOWN],
  ['fileset("..", "*")', UNKNOWN],
])("on a disk, %s", async (expression, value) => {
  const host = new MemoryHost({
    "/w/main.tf": codeOf(expression),
    "/w/marked": "\uFEFFa",
    "/w/wide": Buffer.from("\uFEFFa", "utf16le"),
    "/w/latin": Buffer.from("é", "latin1"),
    "/w/decomposed": "e\u0301",
    "/w/d/a.yaml": "x",
    "/outside": "x",
  });
  const workspace = new Workspace(host, { folders: ["/w"] });
  await workspace.load();
  const [{ reporting }] = workspace.analyseAll();
  expect(plain(localIn(new Config("/w", reporting.input.files)))).toEqual(value);
  expect(host.reads).not.toContain("/outside");
});
