import { describe, expect, test } from "vitest";
import { ANY_MEMBER, isError, isKnown, marksIn, SENSITIVE, VOLATILE } from "../../server/src/eval/evaluated";
import { jsonOf } from "../../server/src/eval/functions/encode-json";
import { select } from "../../server/src/eval/members";
import { sourcesOf } from "../../server/src/eval/sources";
import { evaluated } from "../support/expressions";

const FAILS = Symbol("fails");
const UNKNOWN = Symbol("unknown");

function resultOf(text: string, files = {}) {
  const value = evaluated(text, files);
  return isError(value) ? FAILS : isKnown(value) ? JSON.parse(jsonOf(value)) : UNKNOWN;
}

// `later()` is no function of Terraform's, so its value is unknown.
const TABLES: Record<string, [string, unknown][]> = {
  collections: [
    ['length("e\\u0301\\U0001F1E9\\U0001F1EA")', 2],
    ["length([later(), 1])", 2],
    ['contains([1], "1")', false],
    ['contains([later(), "a"], "a")', true],
    ['contains([later(), "a"], "b")', UNKNOWN],
    ['index(["a", "b"], "b")', 1],
    ['index([later(), "b"], "b")', UNKNOWN],
    ['index(["a"], "b")', FAILS],
    ["alltrue([later(), false])", false],
    ["anytrue([null, false])", false],
  ],
  lists: [
    ['element(["a", "b", later()], 4)', "b"],
    ['element(["a", "b"], -1)', "b"],
    ["element([], 0)", FAILS],
    ["one([])", null],
    ["one([1, 2])", FAILS],
    ['concat(tolist([1]), tolist(["a"]))', ["1", "a"]],
    ['concat([1], ["a"])', [1, "a"]],
    ["flatten([[1, [2]], [], null, { a = [3] }])", [1, 2, null, { a: [3] }]],
    ["length(flatten([1, later()]))", UNKNOWN],
    ['flatten([["${later()}/*"], "a"])[1]', "a"],
    ["slice([1, 2, later()], 0, 2)", [1, 2]],
    ["slice([1], 0, 2)", FAILS],
    ['distinct(["b", "a", "b"])', ["b", "a"]],
    ['compact(["a", "", null])', ["a"]],
    ['sort(["\\U0001F600", "\\uff5e", 9, 10])', ["10", "9", "\uff5e", "\u{1F600}"]],
    ["chunklist([1, 2, 3], 2)", [[1, 2], [3]]],
    ['matchkeys(["a", "b"], [1, 2], ["2"])', ["b"]],
  ],
  maps: [
    ["keys({ b = later(), a = 1 })", ["a", "b"]],
    ["values({ b = 2, a = 1 })", [1, 2]],
    ['zipmap(["a", "b"], [1, later()]).a', 1],
    ['zipmap(["a"], [])', FAILS],
    ['transpose({ a = ["x", "y"], b = ["x"] })', { x: ["a", "b"], y: ["a"] }],
  ],
  sets: [
    ['setunion([2], ["10"])', ["10", "2"]],
    ["setintersection([1, 2], [2, 3])", [2]],
    ["setsubtract([1, 2], [2])", [1]],
    ['[for pair in setproduct(["b", "a"], [1, 2]) : join("", pair)]', ["b1", "b2", "a1", "a2"]],
    ["toset([[9], [10], [1e10]])", [[10], [1e10], [9]]],
  ],
  strings: [
    ['upper("straße")', "STRAßE"],
    ['title("a_b c-d")', "A_b C-D"],
    ['substr("hello", -3, 2)', "ll"],
    ['replace("ab", "", "-")', "-a-b-"],
    ['indent(2, "a\\nb")', "a\n  b"],
    ['trim("?!a!b!", "!?")', "a!b"],
    ['join("-", ["a", null])', FAILS],
    ['[dirname("a"), dirname("/a"), basename("a/b/")]', [".", "/", "b"]],
    ['basename("a\\\\b")', UNKNOWN],
  ],
  patterns: [
    ['replace("a-b", "/(\\\\w)-(\\\\w)/", "$2$1")', "ba"],
    ['regex("(?P<major>\\\\d+)(?P<rest>x)?", "v12")', { major: "12", rest: null }],
    ['regexall("b*", "abc")', ["", "b", ""]],
    ['can(regex("^a", "b"))', false],
    ['regex("(?=a)", "a")', FAILS],
  ],
  format: [
    ['format("%s-%03d|%-3s|%.2f|%q|%%", "a", 7, "b", 1.239, "c")', 'a-007|b  |1.24|"c"|%'],
    ['format("%[2]v %[1]v", [1], 1000000)', "1e+06 [1]"],
    ['format("%s", 1, 2)', FAILS],
    ['format("%.1f", 0.25)', UNKNOWN],
    ['formatlist("%s%s", ["a", later()], "!")[0]', "a!"],
  ],
  numbers: [
    ["0.1 + 0.2", 0.3],
    ["10 / 3", UNKNOWN],
    ["[ceil(10 / 3), floor(10 / 3), ceil(-10 / 3)]", [4, 3, -3]],
    ["floor(10 / 3 * 3)", UNKNOWN],
    ["[ceil(log(5, 2)), log(8, 2), pow(2, 10)]", [3, 3, 1024]],
    ["tostring(9007199254740993 + 1)", "9007199254740994"],
    ["tostring(0 * -1)", UNKNOWN],
    ["range(3, 0)", [3, 2, 1]],
    ['[sum([1, "2"]), min(2, 1), max(2, 1), abs(-1), signum(-4), parseint("fF", 16)]', [3, 1, 2, 1, -1, 255]],
  ],
  networks: [
    ['cidrsubnet("10.1.2.3/16", 8, 5)', "10.1.5.0/24"],
    ['cidrsubnet("fd00::/8", 40, 1)', "fd00:0:1::/48"],
    ['cidrsubnet("10.0.0.0/16", 1, 2)', FAILS],
    ['cidrsubnets("10.0.0.0/16", 8, 4)', ["10.0.0.0/24", "10.0.16.0/20"]],
    ['cidrhost("010.0.0.0/24", -1)', "10.0.0.255"],
    ['cidrnetmask("10.0.0.0/12")', "255.240.0.0"],
  ],
  encodings: [
    ['jsonencode({ b = sensitive("<"), a = [1.50] })', '{"a":[1.5],"b":"\\u003c"}'],
    ['yamlencode({ a = [1, { b = "x\\ny" }], c = {} })', '"a":\n- 1\n- "b": |-\n    x\n    y\n"c": {}\n'],
    ['csvdecode("a,b\\r\\n1,\\"x,y\\"\\r\\n")', [{ a: "1", b: "x,y" }]],
    ['[base64decode(base64encode("é")), urlencode("a b/é")]', ["é", "a+b%2F%C3%A9"]],
    ['base64decode("YQ")', FAILS],
    ['textencodebase64("ab", "UTF-16LE")', "YQBiAA=="],
    ['md5("")', "d41d8cd98f00b204e9800998ecf8427e"],
    ['uuidv5("dns", "www.example.com")', "2ed6657d-e927-568b-95e1-2665a8aea6a2"],
  ],
  times: [
    ['formatdate("EEE D MMM YY, H aa ZZZ", "2024-02-29T13:00:00+01:00")', "Thu 29 Feb 24, 1 pm +0100"],
    ['timeadd("2024-02-29T23:00:00Z", "1.5h")', "2024-03-01T00:30:00Z"],
    ['timeadd("2023-02-29T00:00:00Z", "1h")', FAILS],
    ['timecmp("2024-01-01T01:00:00+01:00", "2024-01-01T00:00:00Z")', 0],
  ],
  "types and marks": [
    ['true ? 1 : "a"', "1"],
    ['true ? [1] : ["a", "b"]', ["1"]],
    ['false ? toset(["a"]) : ["b", "a", "b"]', ["a", "b"]],
    ['convert(["2", 10], set(number))', [2, 10]],
    ["convert([], list(object({ a = string })))[*].b", FAILS],
    ['issensitive(true ? "a" : sensitive("b"))', true],
    ['issensitive(element(["a", sensitive("b")], 0))', false],
    ["issensitive(later())", UNKNOWN],
    ['ephemeralasnull(sensitive("a"))', UNKNOWN],
  ],
};

describe.each(Object.entries(TABLES))("%s", (_, rows) => {
  test.each(rows)("%s", (text, expected) => expect(resultOf(text)).toEqual(expected));
});

describe("a function that moves values", () => {
  test.each([
    'element(["a", "kept"], 3)',
    'one(distinct(compact(["", "kept", "kept"])))',
    'reverse(sort(["kept", "a"]))[0]',
    'flatten([[], [["kept"]]])[0]',
    'values(zipmap(["a"], slice(["a", "kept"], 1, 2)))[0]',
    'one(setsubtract(setunion(["kept"], ["a"]), ["a"]))',
    'chunklist(concat(["a"], ["kept"]), 1)[1][0]',
    'setproduct(["a"], ["kept"])[0][1]',
  ])("keeps their origins: %s", (text) => {
    expect(evaluated(text).origin).toMatchObject({ kind: "literal", expression: { value: "kept" } });
  });

  test.each([
    "values(MANY)",
    "concat([], MANY)",
    "flatten([for group in later() : MANY])",
    "slice(reverse(distinct(MANY)), 0, 1)",
    "[element(MANY, 1)]",
    "[one(MANY)]",
  ])("says what the members of an unknown collection are like: %s", (text) => {
    const list = evaluated(text.replace("MANY", '[for item in later() : { name = "wanted", note = "other" }]'));
    const sources = sourcesOf(select(select(list, ANY_MEMBER), "name"));
    const literals = sources.filter(({ kind, isSelector }) => kind === "literal" && !isSelector);
    expect(literals.map(({ site }) => site.expression.value)).toEqual(["wanted"]);
  });
});

test.each([
  ['upper(sensitive("a"))', SENSITIVE],
  ["ceil(sensitive(10) / 3)", SENSITIVE],
  ["compact([sensitive(later())])", SENSITIVE],
  ['flatten(sensitive([["a"]]))', SENSITIVE],
  ['formatlist("%s", [sensitive("a")])', SENSITIVE],
  ['formatdate("YYYY", timestamp())', VOLATILE],
  ['formatlist("%s", ["a", uuid()])', VOLATILE],
  ['contains([uuid()], "a")', VOLATILE],
  ['true ? "a" : uuid()', 0],
])("marks travel through %s", (text, marks) => expect(marksIn(evaluated(text))).toBe(marks));

describe("bad input", () => {
  const doubling = (first: string, double: string) => ({
    "main.tf": `locals {\nv0 = ${first}\n${Array.from({ length: 60 }, (_, index) => `v${index + 1} = ${double.replaceAll("V", `local.v${index}`)}\n`).join("")}}\n`,
  });

  test.each([
    "setproduct(range(1000), range(1000), range(1000))",
    "[for a in range(1000) : [for b in range(1000) : range(1000)]]",
    'format("%999999999999s", "a")',
    'format("%.999999999999d", 1)',
    'indent(999999999999, "a\\nb")',
    'replace(format("%100000s", ""), " ", format("%100000s", ""))',
    'replace(format("%1000s", ""), "/.*/", replace(format("%400000s", ""), " ", "$0"))',
    'regexall(" .*x| ", format("%100000s", ""))',
    'regex(replace(format("%10000s", ""), " ", "a{1000}"), "a")',
    'length(format("é%1000000s\\u4e00", ""))',
    "pow(10, 999999999)",
    "1e999999999 + 1",
    'parseint(replace(format("%100000s", ""), " ", "9"), 10)',
  ])("is too much: %s", (text) => expect(resultOf(text)).toBe(UNKNOWN));

  test("a range that is too long fails, as in Terraform", () => expect(resultOf("range(1e12)")).toBe(FAILS));

  test("a pattern that would backtrack for ever is answered", () => {
    expect(resultOf(`can(regex("^(a+)+$", "${"a".repeat(200)}b"))`)).toBe(false);
  });

  test.each([
    ['"ab"', '"${V}${V}"'],
    ['"ab"', 'join("", [V, V])'],
    ['"ab"', 'format("%s%[1]s", V)'],
    ['"\\""', "jsonencode(V)"],
    ["[1]", "concat(V, V)"],
    ["[1]", "flatten([V, V])"],
    ["[1]", "[V, V]"],
    ["later()", "flatten([V, V])"],
    ["3", "V * V"],
  ])("%s, doubled again and again by %s, is unknown", (first, double) => {
    expect(resultOf("local.v60", doubling(first, double))).toBe(UNKNOWN);
  });

  test("a cycle is unknown, and no error for a try to catch", () => {
    const files = { "main.tf": 'locals {\na = upper(local.b)\nb = join("", [local.a])\n}\n' };
    expect(resultOf('try(local.a, "caught")', files)).toBe(UNKNOWN);
  });
});
