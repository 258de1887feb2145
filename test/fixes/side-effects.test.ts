// What an edit does beside the values that it feeds: errors, and other ways to the file that it rewrites.
import { describe, expect, test, vi } from "vitest";
import { Budget } from "../../server/src/eval/budget";
import { filesMatching } from "../../server/src/eval/glob";
import { evaluatorOf } from "../../server/src/eval/module-evaluator";
import { tryEdits } from "../../server/src/fixes/trial/trial";
import { Config } from "../../server/src/modules/config";
import { nameOf } from "../../server/src/modules/instances";
import { memoryFiles, ROOT } from "../support/engine";

const log = (name, days) => `resource "acme_log" "${name}" {\n  days = ${days}\n}\n`;
const call = (name, source, days) => `module "${name}" {\n  source = "${source}"\n  days = ${days}\n}\n`;
const zip = (argument) => `data "archive_file" "z" {\n  ${argument}\n}\n`;
const LOCAL = { "main.tf": log("a", "local.days"), "locals.tf": "locals { days = 30 }\n" };
const TFVARS = { "main.tf": `variable "days" {}\n${log("a", "var.days")}`, "terraform.tfvars": "days = 30\n" };
const YAML = { "main.tf": log("a", 'yamldecode(file("conf/s.yaml")).days'), "conf/s.yaml": "days: 30\n" };

/** All that changes beside `acme_log.a` when the file's 30 is replaced. */
function effectsOf(texts, file, { newText = "90", links = {} } = {}) {
  const files = memoryFiles(texts);
  const identityOf = (path) => links[path.slice(ROOT.length + 1)] ?? path.slice(ROOT.length + 1);
  const disk = { ...files.disk, identityOf: (path) => `/disk/${identityOf(path)}`.replace(/\/$/, "") };
  const start = texts[file].indexOf("30");
  const edit = { file: `${ROOT}/${file}`, start, end: start + 2, newText };
  const { alterations } = tryEdits(new Config(ROOT, { ...files, disk }), [edit]);
  const all = alterations.map((one) => (one.kind === "failure" ? `${one.name} fails` : nameOf(one.block)));
  expect(all).toContain("acme_log.a");
  return all.filter((name) => name !== "acme_log.a");
}

describe("a value that nothing reads", () => {
  test.each([
    ['{ "30" = 1 }[local.days]', ["local.z fails"]],
    ['[{ a = cidrsubnet("10.0.0.0/8", local.days - 20, 1) }]', ["local.z fails"]],
    ['{ a = yamldecode(file("${local.days}.yaml")) }', ["local.z fails"]],
    ['try({ "30" = 1 }[local.days], 2)', []],
    ['acme_x.y.on ? { "30" = 1 }[local.days] : 2', ["local.z fails"]],
    ['{ a = ["n${acme_x.y.on ? 2 : range(40)[local.days]}"] }', ["local.z fails"]],
    ["local.days < 60 ? 1 : acme_x.y.on ? [][0] : 2", ["local.z fails"]],
    ["[for name in acme_x.y.names : range(40)[local.days]]", ["local.z fails"]],
    ['[for name in ["a"] : range(40)[local.days] if acme_x.y.on]', ["local.z fails"]],
    ['[acme_x.y.id, yamldecode(file("${local.days}.yaml"))]', ["local.z fails"]],
    ["acme_x.y.on ? local.days : [][0]", []],
    ["acme_x.y.on ? try(range(40)[local.days], 0) : 2", []],
    ["try(acme_x.y.size, range(40)[local.days], 0)", []],
    ["local.days < 60 ? 1 : acme_x.y.on ? 3 : 2", []],
    ["local.days * 2", []],
    ["local.days > 60 ? acme_x.y.id : 1", []],
  ])("%s", (value, effects) => {
    const files = { ...LOCAL, "z.tf": `locals { z = ${value} }`, "30.yaml": "a: 1" };
    expect(effectsOf(files, "locals.tf")).toEqual(effects);
  });

  test.each([
    ['variable "days" { type = number }', '"never"', "var.days fails"],
    ['variable "days" {}\noutput "o" { value = range(40)[var.days] }', "90", "output.o fails"],
  ])("in a module: %s", (module, newText, effect) => {
    const files = { ...LOCAL, "call.tf": call("m", "./m", "local.days"), "m/main.tf": module };
    expect(effectsOf(files, "locals.tf", { newText })).toEqual([effect]);
  });
});

describe("the edited file", () => {
  test.each([
    [LOCAL, "locals.tf", 'filemd5("locals.tf")'],
    [LOCAL, "locals.tf", '[for name in fileset(".", "l*") : filesha1(name)]'],
    [LOCAL, "locals.tf", "[for name in fileset(acme_x.y.id, 1) : filesha1(name)]"],
    [LOCAL, "locals.tf", 'file("${acme_x.y.folder}/locals.tf")'],
    [LOCAL, "locals.tf", 'file("${acme_x.y.folder}/${acme_x.y.name}.tf")'],
    [LOCAL, "locals.tf", '[for name in fileset(acme_x.y.folder, "*.tf") : file(name)]'],
    [{ ...LOCAL, "t.tftpl": 'sum ${filemd5("locals.tf")}' }, "locals.tf", 'templatefile("t.tftpl", {})'],
    [{ ...LOCAL, "t.tftpl": "sum ${filemd5(p)}" }, "locals.tf", 'templatefile("t.tftpl", { p = "locals.tf" })'],
    [
      { ...LOCAL, "t.tftpl": 'a ${file("${p}/locals.tf")}' },
      "locals.tf",
      'templatefile("t.tftpl", { p = acme_x.y.id })',
    ],
    [TFVARS, "terraform.tfvars", 'file("${path.module}/terraform.tfvars")'],
  ])("is read as text: %#", (files, file, value) => {
    expect(effectsOf({ ...files, "b.tf": log("b", value) }, file)).toEqual(["acme_log.b"]);
  });

  test.each([
    '"locals.tf"',
    'file("${acme_x.y.folder}/main.tf")',
    '[file(acme_x.y.path), filemd5("main.tf")]',
    '[file("main.tf"), [][0]]',
  ])("is not read by %s", (value) => {
    expect(effectsOf({ ...LOCAL, "b.tf": log("b", value) }, "locals.tf")).toEqual([]);
  });

  test.each([
    [LOCAL, "locals.tf", "source_dir = path.module", 1],
    [LOCAL, "locals.tf", 'source_file = "locals.tf"', 1],
    [LOCAL, "locals.tf", 'source_dir = "src"', 0],
    [YAML, "conf/s.yaml", 'source_dir = "${path.cwd}/conf/"', 1],
    [YAML, "conf/s.yaml", 'source_dir = "con"', 0],
    [YAML, "conf/s.yaml", 'chart = "${path.module}/conf"', 1],
    [YAML, "conf/s.yaml", 'chart = "redis"', 0],
  ])("is opened by a provider: %#", (files, file, argument, count) => {
    expect(effectsOf({ ...files, "z.tf": zip(argument) }, file)).toHaveLength(count);
  });

  test("is a document with a link to it", () => {
    const files = { ...YAML, "link.yaml": YAML["conf/s.yaml"], "b.tf": log("b", 'file("link.yaml")') };
    expect(effectsOf(files, "conf/s.yaml")).toEqual([]);
    expect(effectsOf(files, "conf/s.yaml", { links: { "link.yaml": "conf/s.yaml" } })).toEqual(["acme_log.b"]);
  });

  test("is code that a module links to", () => {
    const module = { "m/locals.tf": LOCAL["locals.tf"], "m/main.tf": log("b", "local.days") };
    const files = { ...LOCAL, ...module, "call.tf": 'module "m" { source = "./m" }' };
    expect(effectsOf(files, "locals.tf")).toEqual([]);
    expect(effectsOf(files, "locals.tf", { links: { "m/locals.tf": "locals.tf" } })).toEqual(["module.m.acme_log.b"]);
  });
});

test("once code has used up a budget, its variants get less", () => {
  const original = new Budget();
  const affordsMuch = (budget) => budget.enter() && budget.afford(1_000_000);
  expect(affordsMuch(new Budget(original))).toBe(true);
  while (original.afford(1000));
  expect(affordsMuch(new Budget(new Budget(original)))).toBe(false);
  expect(affordsMuch(new Budget())).toBe(true);
});

test("a deep diamond of modules is given up on after few of its calls", () => {
  const files = { "main.tf": log("a", "module.m.o") + call("m", "./m0", "30") };
  for (let level = 0; level <= 30; level++) {
    const calls = level < 30 ? ["a", "b"].map((name) => call(name, `../m${level + 1}`, "var.days")) : [];
    const value = level < 30 ? "max(module.a.o, module.b.o)" : "var.days";
    files[`m${level}/main.tf`] = `variable "days" {}\n${calls.join("")}output "o" { value = ${value} }\n`;
  }
  const code = new Config(ROOT, memoryFiles(files));
  const calls = vi.spyOn(code, "calledBy");
  expect(evaluatorOf(code.root).named("module.m").data.part("o").data.kind).toBe("unknown");
  expect(calls.mock.calls.length).toBeLessThan(5000);
});

test.each([
  ["*/a.txt", undefined],
  ["**", undefined],
  ["*", ["a.txt"]],
  ["r*/a.txt", ["real/a.txt"]],
])("fileset beside a link to a folder: %s", (pattern, names) => {
  const disk = {
    ...memoryFiles({ "a.txt": "", "real/a.txt": "" }).disk,
    linksIn: (at) => (at === ROOT ? ["link"] : []),
  };
  expect(filesMatching(ROOT, pattern, disk, new Budget())).toEqual(names?.map((name) => `${ROOT}/${name}`));
});
