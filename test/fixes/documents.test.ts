import { describe, expect, test } from "vitest";
import { check } from "../support/engine";
import { update } from "../support/plan";

const taking = (expression, extra = "") => `resource "acme_log" "a" {\n${extra}  setting = ${expression}\n}\n`;
const drift = (planned, remote, address = "acme_log.a") => update(address, { setting: [planned, remote, planned] });
const YAML = 'yamldecode(file("${path.module}/s.yaml"))';

/** The files that the fix changes. */
async function fixed(files, plan, kind = "accept-remote") {
  const after = (await check(files, plan)).fix(kind);
  expect(after.findings).toEqual([]);
  return Object.fromEntries(Object.entries(after.files).filter(([name, text]) => files[name] !== text));
}

const isOffered = async (files, plan) =>
  (await check(files, plan)).offered.some(({ kind }) => kind === "accept-remote");

describe.each([
  ["LF", (text) => text],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte order mark", (text) => `\uFEFF${text}`],
])("YAML with %s", (_, saved) => {
  test.each([
    ["a number", "# Why.\na: 14 # short\nb: 14\n", 14, 30, "# Why.\na: 30 # short\nb: 14\n"],
    ["single quotes", "a: 'x'\n", "x", "it's", "a: 'it''s'\n"],
    ["double quotes", 'a: "x"\n', "x", "z", 'a: "z"\n'],
    ["text that reads as a bool", "a: x\n", "x", "no", 'a: "no"\n'],
    ["text that reads as a number", "a: x\n", "x", "1.10", 'a: "1.10"\n'],
    ["text that reads as a date", "a: x\n", "x", "2024-01-02", 'a: "2024-01-02"\n'],
    ["text that reads as a map", "a: x\n", "x", "k: v # w", 'a: "k: v # w"\n'],
    ["text that other readers take for a time", "a: x\n", "x", "1:30", 'a: "1:30"\n'],
    ["a number that the provider makes text", "a: 80\n", "80", "443", "a: 443\n"],
    ["the author's word for true", "a: yes\n", true, false, "a: no\n"],
    ["an anchor", "a: &days 14\nb: *days\n", 14, 30, "a: &days 30\nb: *days\n"],
    ["an alias", "b: &days 14\na: *days\n", 14, 30, "b: &days 30\na: *days\n"],
    ["an empty value", "a: # none\nb: 1\n", null, 30, "a: 30 # none\nb: 1\n"],
    ["a block of text", "a: | # c\n  x\n  z\nb: 1\n", "x\nz\n", "x\nw\n", "a: | # c\n  x\n  w\nb: 1\n"],
    [
      "a new item",
      "a:\n  - p # one\n  - q\nb: 1\n",
      ["p", "q"],
      ["p", "q", "r"],
      "a:\n  - p # one\n  - q\n  - r\nb: 1\n",
    ],
    ["the quotes of the other items", "a:\n- 'p'\n", ["p"], ["p", "q"], "a:\n- 'p'\n- 'q'\n"],
    ["a lost item", "a:\n  - p\n  # Old.\n  - q # too\n  - r\n", ["p", "q", "r"], ["p", "r"], "a:\n  - p\n  - r\n"],
    ["a lost first item", "a:\n  # P.\n  - p\n  # Q.\n  - q\n", ["p", "q"], ["q"], "a:\n  # Q.\n  - q\n"],
    ["the last item lost", "a:\n- p\nb: 1\n", ["p"], [], "a: []\nb: 1\n"],
    ["no line break at the end", "b: 1\na:\n  - p", ["p"], ["p", "q"], "b: 1\na:\n  - p\n  - q"],
    ["a list in brackets", "a: [p, q] # c\n", ["p", "q"], ["p", "q", "r,s"], 'a: [p, q, "r,s"] # c\n'],
    [
      "brackets over lines",
      "a: [\n  p, # c\n  q\n ]\n",
      ["p", "q"],
      ["p", "q", "r"],
      "a: [\n  p, # c\n  q,\n  r\n ]\n",
    ],
    [
      "a new key",
      "a:\n    k: v # c\n\nb: 1\n",
      { k: "v" },
      { k: "v", on: "w" },
      'a:\n    k: v # c\n    "on": w\n\nb: 1\n',
    ],
    ["a new key in braces", "a: { k: v }\n", { k: "v" }, { k: "v", l: "w" }, "a: { k: v, l: w }\n"],
    [
      "a new key beside a merge key",
      "b: &b\n  k: v\na:\n  <<: *b\nc: 1\n",
      { k: "v" },
      { k: "v", l: "w" },
      "b: &b\n  k: v\na:\n  <<: *b\n  l: w\nc: 1\n",
    ],
  ])("%s", async (_, before, planned, remote, after) => {
    const files = { "main.tf": taking(`${YAML}.a`), "s.yaml": saved(before) };
    expect(await fixed(files, [drift(planned, remote)])).toEqual({ "s.yaml": saved(after) });
  });

  test("a missing key at the top", async () => {
    const files = { "main.tf": taking(`try(${YAML}.days, 7)`), "s.yaml": saved("name: web\n") };
    expect(await fixed(files, [drift(7, 30)])).toEqual({ "s.yaml": saved("name: web\ndays: 30\n") });
  });

  test("a lost tag", async () => {
    const files = { "main.tf": `resource "acme_log" "a" {\n  tags = ${YAML}\n}\n`, "s.yaml": saved("k: v\nl: w\n") };
    const plan = [update("acme_log.a", { tags: [{ k: "v", l: "w" }, { l: "w" }, { k: "v", l: "w" }] })];
    expect(await fixed(files, plan)).toEqual({ "s.yaml": saved("l: w\n") });
  });

  test("items move with their comments", async () => {
    const files = { "main.tf": taking(`${YAML}.a`), "s.yaml": saved("a:\n  # P.\n  - p\n  - q # Q.\n") };
    const plan = [drift(["p", "q"], ["q", "p"])];
    expect(await fixed(files, plan, "reorder")).toEqual({ "s.yaml": saved("a:\n  - q # Q.\n  # P.\n  - p\n") });
  });
});

describe("the way to a document", () => {
  const WEB = 'acme_log.a["web"]';

  test("fileset under for_each", async () => {
    const each = '  for_each = { for f in fileset(path.module, "apps/*.yaml") : f => yamldecode(file(f)) }\n';
    const files = {
      "main.tf": taking("each.value.days", each),
      "apps/a.yaml": "days: 7\n",
      "apps/b.yaml": "days: 7\n",
    };
    expect(await fixed(files, [drift(7, 9, 'acme_log.a["apps/b.yaml"]')])).toEqual({ "apps/b.yaml": "days: 9\n" });
  });

  test("a file for each key", async () => {
    const code = taking('yamldecode(file("${path.cwd}/${each.key}.yml")).days', 'for_each = toset(["web", "db"])\n');
    const files = { "main.tf": code, "web.yml": "days: 7\n", "db.yml": "days: 7\n" };
    expect(await fixed(files, [drift(7, 9, WEB)])).toEqual({ "web.yml": "days: 9\n" });
  });

  test("a record gets the key that shared defaults gave", async () => {
    const code = taking(
      "merge({ days = 7 }, each.value).days",
      `for_each = { for app in ${YAML} : app.name => app }\n`,
    );
    const files = { "main.tf": code, "s.yaml": "- name: web\n- name: db\n" };
    expect(await fixed(files, [drift(7, 9, WEB)])).toEqual({ "s.yaml": "- name: web\n  days: 9\n- name: db\n" });
  });

  test("a record overrides what it shares through a merge key", async () => {
    const text = "base: &base\n  days: 7\napps:\n  web:\n    <<: *base\n  db:\n    <<: *base\n";
    const files = { "main.tf": taking("each.value.days", `for_each = ${YAML}.apps\n`), "s.yaml": text };
    expect(await fixed(files, [drift(7, 9, WEB)])).toEqual({ "s.yaml": text.replace("  db", "    days: 9\n  db") });
  });

  test("a record gets its own value in the place of a shared alias", async () => {
    const text = "days: &days 7\napps:\n  web: { days: *days }\n  db: { days: *days }\n";
    const files = { "main.tf": taking("each.value.days", `for_each = ${YAML}.apps\n`), "s.yaml": text };
    expect(await fixed(files, [drift(7, 9, WEB)])).toEqual({ "s.yaml": text.replace("*days", "9") });
  });

  test("JSON gets a key, in its own layout", async () => {
    const code = `locals {\n  text = file("s.json")\n}\n${taking('lookup(jsondecode(local.text), "tier", "a")')}`;
    const files = { "main.tf": code, "s.json": '{\r\n\t"name": "web"\r\n}' };
    expect(await fixed(files, [drift("a", "${b}")])).toEqual({
      "s.json": '{\r\n\t"name": "web",\r\n\t"tier": "${b}"\r\n}',
    });
  });

  test("a text file", async () => {
    const files = { "main.tf": taking('trimspace(file("VERSION"))'), VERSION: "1.4.2\n" };
    expect(await fixed(files, [drift("1.4.2", "1.5.0")])).toEqual({ VERSION: "1.5.0\n" });
  });

  test.each([
    ['file("p.json")', "Allow"],
    ['templatefile("p.json", { effect = "Allow" })', "${effect}"],
  ])("a policy that the provider respells keeps its layout: %s", async (expression, effect) => {
    const text = `{\n  "Effect": "${effect}",\n  "Action": [\n    "s3:Get"\n  ]\n}\n`;
    const policy = (...Action) => JSON.stringify({ Action, Effect: "Allow" });
    const files = { "main.tf": taking(expression), "p.json": text };
    expect(await fixed(files, [drift(policy("s3:Get"), policy("s3:Get", "s3:List"))])).toEqual({
      "p.json": text.replace('Get"', 'Get",\n    "s3:List"'),
    });
  });

  test("a constant in a template file, with its escapes", async () => {
    const text = "level = ${level}\nhome = $${HOME}\nport = 80\n";
    const files = { "main.tf": taking('templatefile("t.tftpl", { level = "info" })'), "t.tftpl": text };
    const rendered = (port) => `level = info\nhome = \${HOME}\nport = ${port}\n`;
    expect(await fixed(files, [drift(rendered(80), rendered("${PORT}"))])).toEqual({
      "t.tftpl": text.replace("80", () => "$${PORT}"),
    });
  });

  describe("YAML that a template renders", () => {
    const text = "workers: 3\nretries: 3\nlevel: ${level}\n";
    const document = 'yamldecode(templatefile("t.tftpl", { level = "info" }))';
    const filesOf = (expression) => ({ "main.tf": taking(expression), "t.tftpl": text });

    test("a variable", async () => {
      const files = filesOf(`${document}.level`);
      expect(await fixed(files, [drift("info", "debug")])).toEqual({
        "main.tf": files["main.tf"].replace("info", "debug"),
      });
    });

    test("a constant that has a twin", async () => {
      expect(await fixed(filesOf(`${document}.retries`), [drift(3, 5)])).toEqual({
        "t.tftpl": text.replace("retries: 3", "retries: 5"),
      });
    });

    test("a missing key", async () => {
      expect(await fixed(filesOf(`try(${document}.days, 7)`), [drift(7, 9)])).toEqual({
        "t.tftpl": `${text}days: 9\n`,
      });
    });
  });

  test("a constant in a template's loop", async () => {
    const text = "%{ for host in hosts ~}\nserver ${host}:80\n%{ endfor ~}\n";
    const files = { "main.tf": taking('templatefile("t.tftpl", { hosts = ["p", "q"] })'), "t.tftpl": text };
    const rendered = (port) => `server p:${port}\nserver q:${port}\n`;
    expect(await fixed(files, [drift(rendered(80), rendered(8080))])).toEqual({
      "t.tftpl": text.replace("80", "8080"),
    });
  });

  test("a file gets the key that it leaves to the code's defaults", async () => {
    const code = `locals {\n  defaults = { days = 7 }\n}\n${taking(`merge(local.defaults, ${YAML}).days`)}`;
    const files = { "main.tf": code, "s.yaml": "level: warn\n" };
    expect(await fixed(files, [drift(7, 9)])).toEqual({ "s.yaml": "level: warn\ndays: 9\n" });
  });

  test("YAML in a heredoc", async () => {
    const code = `locals {\n  text = <<-END\n    a: 3\n    b: 3\n  END\n}\n${taking("yamldecode(local.text).b")}`;
    expect(await fixed({ "main.tf": code }, [drift(3, 5)])).toEqual({ "main.tf": code.replace("b: 3", "b: 5") });
  });
});

test.each([
  ["reads the same key", `${YAML}.a`],
  ["reads it through an alias", `${YAML}.b`],
  ["takes the file's text", 'file("s.yaml")'],
  ["takes the file's hash", 'filemd5("s.yaml")'],
  ["takes its bytes", 'filebase64("s.yaml")'],
  ["renders it", 'templatefile("s.yaml", {})'],
  ["may read it, by a name that isn't known", 'file("${acme_x.y.name}.yaml")'],
])("no fix is offered when another resource %s", async (_, other) => {
  const files = { "main.tf": taking(`${YAML}.a`), "s.yaml": "a: &a 14\nb: *a\n" };
  expect(await isOffered(files, [drift(14, 30)])).toBe(true);
  const more = { ...files, "other.tf": `resource "acme_log" "b" {\n  other = ${other}\n}\n` };
  expect(await isOffered(more, [drift(14, 30)])).toBe(false);
});
