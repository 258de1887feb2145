// Precedence, override files, types and JSON syntax. The values are those of a plan by Terraform 1.15.
import { expect, test } from "vitest";
import { parseAddress } from "../../server/src/base/address";
import { valueIn } from "../../server/src/eval/evaluate";
import { Config } from "../../server/src/modules/config";
import { fromPlain } from "../../server/src/value/value";
import { hcl, memoryFiles, ROOT } from "../support/engine";

const FILES = {
  "a.auto.tfvars": hcl(`
    b = "auto-a"
    c = "auto-a"`),
  "a_override.tf": hcl(`
    variable "ov" { type = number }
    variable "ovd" { default = [1, 2] }
    locals { l1 = "first" }
    resource "terraform_data" "x" { triggers_replace = "over" }
    module "m" { t = "0" }`),
  "b.auto.tfvars.json": '{"c":"auto-b"}\n',
  "j.tf.json": hcl(`
    {"variable":{"jv":{"type":"map(object({p=optional(number,2)}))","default":{"\${k}":{}}}},
     "locals":{"jl":{"\${local.l1}":"\${1+2}","t":"$\${x} %{ if true }y%{ endif }","//":"kept"}},
     "resource":{"terraform_data":{"j":{"//":"c","for_each":"\${toset([\\"a\\"])}","input":["\${each.key}",{"n":null}]}}}}`),
  "main.tf": hcl(`
    variable "a" { default = "d" }
    variable "b" { default = "d" }
    variable "c" { default = "d" }
    variable "e" { default = "d" }
    variable "j" { type = object({ s = string, l = list(number), m = optional(map(string), { k = 1 }) }) }
    variable "ov" {
      type    = string
      default = "5"
    }
    variable "ovd" {
      type    = list(string)
      default = ["x"]
    }
    variable "nn" {
      type     = string
      default  = "d"
      nullable = false
    }
    variable "nl" {
      type    = string
      default = "d"
    }
    variable "opt" {
      type = map(object({
        a = optional(object({ b = optional(number, 3), c = optional(list(object({ d = optional(string, "dd") })), [{}]) }), {})
        n = optional(object({ b = optional(number, 4) }))
        s = optional(set(string), ["z", "a", "z"])
        y = optional(any, 7)
      }))
      default = { x = {}, y = { a = { b = null, c = [{ d = null }, { d = 1 }] }, n = {}, s = null, extra = 1 } }
    }
    variable "anyl" {
      type    = list(any)
      default = [1, "a", true]
    }
    variable "dollar" {}
    locals {
      l1 = "base"
      l2 = "\${local.l1}-2"
    }
    module "m" {
      source = "./m"
      nn     = null
      nl     = null
      o      = { inner = null }
      t      = "1"
    }
    resource "terraform_data" "x" {
      input = { a = var.a, b = var.b, c = var.c, e = var.e, j = var.j, ov = var.ov, ovd = var.ovd, nn = var.nn, nl = var.nl, opt = var.opt, anyl = var.anyl, l = local.l2, m = module.m.o, dollar = var.dollar, jl = local.jl, jv = var.jv }
      triggers_replace = "base"
    }`),
  "override.tf.json": '{"locals":{"l1":"second"}}\n',
  "terraform.tfvars": hcl(`
    a = "tfvars"
    b = "tfvars"
    c = "tfvars"
    nn = null
    nl = null`),
  "terraform.tfvars.json": '{"a":"json","b":"json","j":{"s":1,"l":["2"]},"dollar":"${x} $${y}"}\n',
  "m/main.tf": hcl(`
    variable "nn" {
      default  = "d"
      nullable = false
    }
    variable "nl" { default = "d" }
    variable "t" { type = bool }
    variable "o" { type = object({ inner = optional(object({ k = optional(number, 1) }), {}) }) }
    output "o" { value = [var.nn, var.nl, var.o, var.t] }`),
};

const PLANNED = {
  'terraform_data.j["a"]': ["a", { n: null }],
  "terraform_data.x": {
    a: "json",
    anyl: ["1", "a", "true"],
    b: "auto-a",
    c: "auto-b",
    dollar: "${x} $${y}",
    e: "d",
    j: { l: [2], m: { k: "1" }, s: "1" },
    jl: { "//": "kept", second: 3, t: "${x} y" },
    jv: { "${k}": { p: 2 } },
    l: "second-2",
    m: ["d", null, { inner: { k: 1 } }, false],
    nl: null,
    nn: "d",
    opt: {
      x: { a: { b: 3, c: [{ d: "dd" }] }, n: null, s: ["a", "z"], y: 7 },
      y: { a: { b: 3, c: [{ d: "dd" }, { d: "1" }] }, n: { b: 4 }, s: ["a", "z"], y: 7 },
    },
    ov: 5,
    ovd: ["1", "2"],
  },
};

test.each(Object.entries(PLANNED))("the files give %s its planned input", (address, input) => {
  const block = new Config(ROOT, memoryFiles(FILES)).find(parseAddress(address));
  expect(valueIn(block, ["input"])).toEqual(fromPlain(input));
});

test("JSON syntax has dynamic blocks, one inside another too", () => {
  const inner = [{ sub: { for_each: { k: "v" }, content: { n: "${sub.key}-${it.key}" } } }];
  const rule = { for_each: [1, 2], iterator: "it", content: { port: "${it.value}", dynamic: inner } };
  const files = { "main.tf.json": JSON.stringify({ resource: { a_b: { c: { dynamic: { rule } } } } }) };
  const block = new Config(ROOT, memoryFiles(files)).find(parseAddress("a_b.c"));
  expect(valueIn(block, ["rule"])).toEqual(fromPlain([1, 2].map((port) => ({ port, sub: [{ n: `k-${port - 1}` }] }))));
});
