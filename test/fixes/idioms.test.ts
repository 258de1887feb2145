// Values as real modules write them. The fix must land where a person would edit, and end the finding.
import { describe, expect, test } from "vitest";
import { check } from "../support/engine";
import { update } from "../support/plan";

const taking = (value, more = "") => `resource "acme_app" "a" {\n  it = ${value}\n}\n${more}`;
const local = (value) => `locals {\n  x = ${value}\n}\n`;

/** `from` in the file becomes `to`, and nothing else changes. */
async function expectEdit(files, change, [name, from, to]) {
  const fixed = (await check(files, [change])).fix("accept-remote");
  expect(files[name]).toContain(from);
  expect(fixed.files).toEqual({ ...files, [name]: files[name].replace(from, () => to) });
  expect(fixed.findings).toEqual([]);
}

const drift = (planned, remote, address = "acme_app.a") => update(address, { it: [planned, remote, planned] });

test.each([
  ['"app:${local.x}"', '"1.4"', "app:1.4", "app:1.5", '"1.4"', '"1.5"'],
  ['"${local.x}-${local.x}"', '"eu"', "eu-eu", "usa-usa", '"eu"', '"usa"'],
  ['"app-${local.x}"', '"eu"', "app-eu", "web-eu", "app-", "web-"],
  ['format("%s:%d", "app", local.x)', "80", "app:80", "app:8080", "80", "8080"],
  ['join("-", [local.x, "logs"])', '"eu"', "eu-logs", "us-logs", '"eu"', '"us"'],
  ["lower(local.x)", '"Shop"', "shop", "mail", '"Shop"', '"mail"'],
  ["trimspace(local.x)", '" shop "', "shop", "mail", "shop", "mail"],
  ["tostring(local.x)", "14", "14", "30", "14", "30"],
  ["tonumber(local.x)", '"14"', 14, 30, '"14"', '"30"'],
  ["local.x * 24", "2", 48, 72, "= 2", "= 3"],
  ["100 - local.x", "20", 80, 70, "20", "30"],
  ["max(local.x, 1)", "3", 3, 5, "= 3", "= 5"],
  ["!local.x", "true", false, true, "true", "false"],
  ['local.x ? "Enabled" : "Suspended"', "true", "Enabled", "Suspended", "true", "false"],
  ['local.x ? "small" : "large"', "true", "small", "medium", "small", "medium"],
  ["base64encode(local.x)", '"ab"', "YWI=", "Y2Q=", '"ab"', '"cd"'],
  ['lookup(local.x, "days", 7)', "{ size = 1 }", 7, 30, "size = 1", "size = 1, days = 30"],
  ["try(local.x.logs.days, 7)", "{ size = 1 }", 7, 30, "size = 1", "size = 1, logs = { days = 30 }"],
  ["try(local.x.days, null)", "{ size = path.root }", null, 30, "path.root", "path.root, days = 30"],
  ["coalesce(local.x.days, 7)", "{ days = null }", 7, 30, "null", "30"],
  ["merge({ days = 7 }, local.x).days", "{}", 7, 30, "= 7", "= 30"],
  ['zipmap(["a", "b"], local.x)["b"]', "[1, 2]", 2, 5, "1, 2", "1, 5"],
  ['one([for e in local.x : e.n if e.k == "b"])', '[{ k = "a", n = 1 }, { k = "b", n = 2 }]', 2, 5, "n = 2", "n = 5"],
  ['concat(local.x, ["z"])', '["a", "b"]', ["a", "b", "z"], ["a", "c", "z"], '"b"', '"c"'],
  ['concat(local.x, ["z"])', '["a", "b"]', ["a", "b", "z"], ["a", "z"], ', "b"', ""],
  ["sort(distinct(local.x))", '["b", "a"]', ["a", "b"], ["a", "b", "c"], '"a"]', '"a", "c"]'],
  ['split(",", local.x)', '"a,b"', ["a", "b"], ["a", "b", "c"], "a,b", "a,b,c"],
  ['[local.x, "b"]', '"a"', ["a", "b"], ["a", "b", "c"], '"b"]', '"b", "c"]'],
  ['[for n in local.x : "${n}/32"]', '["10.0.0.1"]', ["10.0.0.1/32"], ["10.0.0.2/32"], "0.1", "0.2"],
  ['[for n in local.x : "${n}/32"]', '["a"]', ["a/32"], ["a/32", "b/32"], '"a"]', '"a", "b"]'],
  ["local.x", "[{ n = 1 }]", [{ n: 1 }], [{ n: 1 }, { n: 2 }], "}]", "}, { n = 2 }]"],
  ['join(",", local.x)', '["a", "b"]', "a,b", "a,b,c", '"b"]', '"b", "c"]'],
  ['join(" ", local.x)', '["a", "b"]', "a b", "z a b", '["a"', '["z", "a"'],
  ['join(",", local.x)', '["a", "b"]', "a,b", "a,c,b", '"b"]', '"c", "b"]'],
  ['join(",", local.x)', '["a", "b", "c"]', "a,b,c", "a,c", '"b", ', ""],
  ['join(",", local.x)', '["a", "b"]', "a,b", "a, b", '","', '", "'],
  ['join("-", [local.x, "logs"])', '"eu"', "eu-logs", "eu-west-logs", '"eu"', '"eu-west"'],
  ['formatlist("arn:%s/*", local.x)', '["a"]', ["arn:a/*"], ["arn:a/*", "arn:c/*"], '"a"]', '"a", "c"]'],
  ['format("%s-%03d", "web", local.x)', "7", "web-007", "web-012", "= 7", "= 12"],
  ['"${local.x.a}:${local.x.b}"', "{ a = 1, b = 2 }", "1:2", "3:4", "1, b = 2", "3, b = 4"],
  ['"%{for s in local.x}to ${s};%{endfor}"', '["a", "b"]', "to a;to b;", "to a;to b;to c;", '"b"]', '"b", "c"]'],
  ['"%{for s in local.x} -p ${s}%{endfor}"', "[1, 2]", " -p 1 -p 2", " -p 2", "1, 2", "2"],
  ['[for n in local.x : "p${n}" if n > 1]', "[1, 2]", ["p2"], ["p2", "p3"], "1, 2", "1, 2, 3"],
  [
    '[for r in local.x : { p = r.n, c = try(r.c, "all") }]',
    "[{ n = 1 }]",
    [{ p: 1, c: "all" }],
    [
      { p: 1, c: "all" },
      { p: 2, c: "tcp" },
    ],
    "1 }]",
    '1 }, { n = 2, c = "tcp" }]',
  ],
  ["csvdecode(local.x)[1].d", '"n,d\\na,1\\nb,1"', "1", "x, y", "b,1", 'b,\\"x, y\\"'],
  ["<<-T\n    n ${local.x}\n    max 9\n  T", '"a"', "n a\nmax 9\n", "n a\nmax 9\nmin 1\n", "9", "9\n    min 1"],
  ["local.x", '{ k = "v", j = "w" }', { k: "v", j: "w" }, { j: "w" }, 'k = "v", ', ""],
  ["local.x", '{ K = "v", J = "w" }', { K: "v", J: "w" }, { K: null, J: "w" }, '"v"', "null"],
  ["jsonencode({ n = local.x })", "1", '{"n":1}', '{"n":2}', "x = 1", "x = 2"],
  ["yamlencode({ n = local.x })", "14", '"n": 14\n', '"n": 30\n', "14", "30"],
  [
    "<<-T\n    level = ${local.x}\n    port = 80\n  T",
    '"a"',
    "level = a\nport = 80\n",
    "level = a\nport = 81\n",
    "80",
    "81",
  ],
])("%s, from %s", (value, source, planned, remote, from, to) =>
  expectEdit({ "main.tf": taking(value, local(source)) }, drift(planned, remote), ["main.tf", from, to]),
);

describe("a downloaded module", () => {
  const ADDRESS = "module.m.acme_app.a";
  const calling = (lines, code) => ({
    "main.tf": `module "m" {\n  source = "acme/m/aws"\n${lines}}\n`,
    ".terraform/modules/modules.json": '{"Modules":[{"Key":"m","Dir":".terraform/modules/m"}]}',
    ".terraform/modules/m/main.tf": code,
  });
  const variable = (...lines) => `variable "limits" {\n${lines.join("\n")}\n}\n`;
  const added = (line) => ["main.tf", 'aws"\n', `aws"\n  limits = ${line}\n`];

  test.each([
    ["var.limits", variable("default = 7"), 7, "30"],
    ["var.limits", variable("default = null"), null, "30"],
    ["var.limits.days", variable("default = { days = 7, size = 1 }"), 7, "{ days = 30, size = 1 }"],
    ["try(var.limits.days, 7)", variable("default = {}"), 7, "{ days = 30 }"],
    ["try(var.limits.days, 7)", variable("default = null"), 7, "{ days = 30 }"],
    ["var.limits.days", variable("type = object({ days = optional(number, 7) })", "default = {}"), 7, "{ days = 30 }"],
    ["var.limits.days", variable("type = object({ days = optional(number) })", "default = {}"), null, "{ days = 30 }"],
  ])("gets the argument that it lacks: %s, case %#", (value, declared, planned, argument) =>
    expectEdit(calling("", declared + taking(value)), drift(planned, 30, ADDRESS), added(argument)),
  );

  test("gets an attribute that its type makes optional, in a list", () => {
    const declared = variable("type = list(object({ name = string, days = optional(number, 7) }))");
    const files = calling('  limits = [{ name = "a" }]\n', declared + taking("var.limits[0].days"));
    return expectEdit(files, drift(7, 30, ADDRESS), ["main.tf", '"a" }', '"a", days = 30 }']);
  });

  test("is not edited where no argument reaches the value", async () => {
    const checked = await check(calling("", taking("7")), [drift(7, 30, ADDRESS)]);
    expect(checked.fixKinds).toEqual([]);
  });
});

describe("a map of tags", () => {
  const files = {
    "main.tf": `resource "acme_app" "a" {\n  tags = merge(local.x, { Name = "a", Tier = "web" })\n}\nresource "acme_app" "b" {\n  tags = local.x\n}\n${local('{ Team = "shop" }')}`,
  };
  const tags = { Team: "shop", Name: "a", Tier: "web" };
  const retagged = (remote) => update("acme_app.a", { tags: [tags, remote, tags] });

  test("loses a key", () =>
    expectEdit(files, retagged({ Team: "shop", Name: "a" }), ["main.tf", ', Tier = "web"', ""]));

  test("overrides a shared key for one resource", () =>
    expectEdit(files, retagged({ ...tags, Team: "data" }), ["main.tf", '"web"', '"web", Team = "data"']));
});

test("a member of a set of dynamic blocks is found by what it holds", () => {
  const block =
    'dynamic "rule" {\n    for_each = local.x\n    content {\n      port = rule.value\n      name = rule.key\n    }\n  }';
  const files = { "main.tf": `resource "acme_app" "a" {\n  ${block}\n}\n${local("{ a = 90, b = 80 }")}` };
  const rules = (...all) => all.map(([name, port]) => ({ name, port, note: "" }));
  const [planned, remote] = [rules(["b", 80], ["a", 90]), rules(["b", 80], ["a", 70])];
  return expectEdit(files, update("acme_app.a", { rule: [planned, remote, planned] }), ["main.tf", "90", "70"]);
});

describe("a block of a set", () => {
  const block = (to) =>
    `dynamic "rule" {\n    for_each = local.x\n    content {\n      from  = rule.value.n\n      to    = ${to}\n      cidrs = rule.value.c\n    }\n  }`;
  const source = local('[{ n = 443, m = 443, c = ["b"] }, { n = 80, m = 80, c = ["a"] }]');
  const rules = (last) => [
    { from: 80, to: 80, cidrs: ["a"] },
    { from: 443, to: 443, cidrs: ["b"], ...last },
  ];

  test.each([
    ["rule.value.n", { cidrs: ["b", "c"] }, '"b"]', '"b", "c"]'],
    ["rule.value.n", { from: 8443, to: 8443 }, "n = 443", "n = 8443"],
    ["rule.value.m", { from: 1, to: 2 }, "443, m = 443", "1, m = 2"],
  ])("with %s takes %j", (to, last, ...edit) => {
    const files = { "main.tf": `resource "acme_app" "a" {\n  ${block(to)}\n}\n${source}` };
    return expectEdit(files, update("acme_app.a", { rule: [rules(), rules(last), rules()] }), ["main.tf", ...edit]);
  });
});

test("a literal inside a JSON string keeps its escapes", () => {
  const code = JSON.stringify({ resource: { acme_app: { a: { it: '${lookup({ k = "old" }, "k")}' } } } });
  return expectEdit({ "main.tf.json": code }, drift("old", "new"), ["main.tf.json", "old", "new"]);
});

test("there is no fix where the code doesn't give the plan's value", async () => {
  const checked = await check(taking('"app-${local.x}"', local('"eu"')), [drift("app-us", "app-ap")]);
  expect(checked.fixKinds).not.toContain("accept-remote");
});

describe("the reason for no fix", () => {
  const reasonFor = async (code, change) => JSON.stringify((await check(code, [change])).withheld);

  test("is not what speaks against a wrong guess", async () => {
    const code = taking("[for n in local.x : md5(n)]", local("[]"));
    expect(await reasonFor(code, drift([], ["abc"]))).toContain("make the edit by hand");
  });

  test("is the instance's key, where the right edit would change that", async () => {
    const code = taking("each.value\n  for_each = toset(local.x)", local('["a"]'));
    expect(await reasonFor(code, drift("a", "b", 'acme_app.a["a"]'))).toContain("decides which instances");
  });
});
