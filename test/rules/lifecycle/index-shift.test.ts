import { describe, expect, test } from "vitest";
import { check, hcl } from "../../support/engine";
import { update } from "../../support/plan";

const LIST = 'locals {\n  names = ["z", "c"]\n}\n';
const users = (body = "name  = local.names[count.index]", count = "length(local.names)") =>
  `resource "acme_user" "u" {\n  count = ${count}\n  ${body}\n}\n`;
const lost = (prefix = "") => [
  update(`${prefix}acme_user.u[1]`, { name: ["b", "c"] }),
  { address: `${prefix}acme_user.u[2]`, remote: { name: "c" } },
];
const fixed = async (code: string) => (await check({ "main.tf": code }, lost())).fix("moved").files["main.tf"];

describe("lifecycle/index-shift", () => {
  test("turns the block to for_each, moves all that stay, and goes", async () => {
    const result = await check({ "main.tf": LIST + users() }, lost());
    expect(result.findings).toEqual(
      [1, 2].map((index) => `lifecycle/index-shift certain acme_user.u[${index}] main.tf:5`),
    );
    const after = result.fix("moved");
    expect(after.findings).toEqual([]);
    expect(after.files["main.tf"].slice(LIST.length)).toBe(
      hcl(`
        resource "acme_user" "u" {
          for_each = toset(local.names)
          name     = each.key
        }

        moved {
          from = acme_user.u[0]
          to   = acme_user.u["z"]
        }

        moved {
          from = acme_user.u[2]
          to   = acme_user.u["c"]
        }`),
    );
  });

  test("leaves on count a block that only has as many instances", async () => {
    const other = 'resource "acme_key" "k" {\n  count = length(acme_user.u)\n}\n';
    expect(await fixed(LIST + users() + other)).not.toContain("acme_key.k[");
  });

  test.each([
    ["acme_user.u[*].id", "[for item in local.names : acme_user.u[item].id]"],
    ["acme_user.u.*.id", "[for item in local.names : acme_user.u[item].id]"],
    ["acme_user.u[0].id", "acme_user.u[local.names[0]].id"],
    ["reverse(acme_user.u)", "reverse([for item in local.names : acme_user.u[item]])"],
  ])("keeps the meaning of %s", async (before, after) => {
    expect(await fixed(`${LIST + users()}output "o" {\n  value = ${before}\n}\n`)).toContain(`value = ${after}\n`);
  });

  test("takes along the blocks that count with it, and no others", async () => {
    const counting = (name: string, user: string) =>
      `resource "acme_key" "${name}" {\n  count = length(local.names)\n  user  = ${user}\n}\n`;
    const code = await fixed(
      LIST + users() + counting("k", "element(acme_user.u[*].id, count.index)") + counting("other", "1"),
    );
    expect(code).toContain("user     = acme_user.u[each.key].id");
    expect(code).toContain('from = acme_key.k[2]\n  to   = acme_key.k["c"]');
    expect(code).toContain(counting("other", "1"));
  });

  test("keys a list of objects by a field, under the same condition", async () => {
    const list = 'locals {\n  on    = true\n  names = [{ name = "z" }, { name = "c" }]\n}\n';
    const code = await fixed(
      list + users("name  = local.names[count.index].name", "local.on ? length(local.names) : 0"),
    );
    expect(code).toContain("for_each = local.on ? { for item in local.names : item.name => item } : {}");
    expect(code).toContain("each.value.name");
  });

  test("keeps CRLF", async () => {
    expect(await fixed((LIST + users()).replaceAll("\n", "\r\n"))).not.toMatch(/(?<!\r)\n/);
  });

  test("moves the instances of every call of a module", async () => {
    const call = (name: string, names: string) => `module "${name}" {\n  source = "./m"\n  names  = ${names}\n}\n`;
    const files = {
      "main.tf": call("p", '["z", "c"]') + call("q", '["q"]'),
      "m/main.tf": `variable "names" {}\n${users().replaceAll("local.", "var.")}`,
    };
    const after = (await check(files, lost("module.p."))).fix("moved");
    expect(after.files["main.tf"]).toContain('from = module.q.acme_user.u[0]\n  to   = module.q.acme_user.u["q"]');
  });

  test.each([
    [
      "the index has another use",
      { "main.tf": LIST + users("name  = local.names[count.index]\n  slot  = count.index") },
    ],
    ["the list isn't the planned one", { "main.tf": LIST.replace('"c"', '"d"') + users() }],
    ["two elements are the same", { "main.tf": LIST.replace('"z"', '"c"') + users() }],
    [
      "JSON syntax refers to it",
      { "main.tf": LIST + users(), "o.tf.json": '{"output": {"o": {"value": "${acme_user.u[0].id}"}}}' },
    ],
    ["an import names an index", { "main.tf": `${LIST + users()}import {\n  to = acme_user.u[0]\n  id = "z"\n}\n` }],
    [
      "the list is sensitive",
      {
        "main.tf": `variable "names" {\n  default   = ["z", "c"]\n  sensitive = true\n}\n${users().replaceAll("local.", "var.")}`,
      },
    ],
  ])("offers no fix when %s", async (_, files) => {
    const result = await check(files, lost());
    expect(result.findings).toHaveLength(2);
    expect(result.fixKinds).toEqual([]);
  });

  test("goes when the element is back, but not for a move within the count", async () => {
    const result = await check({ "main.tf": LIST + users() }, lost());
    expect(result.with({ "main.tf": LIST.replace('"c"', '"b", "c"') + users() }).findings).toEqual([]);
    const move = "moved {\n  from = acme_user.u[2]\n  to   = acme_user.u[1]\n}\n";
    expect(result.with({ "main.tf": LIST + users() + move }).findings).toHaveLength(2);
  });

  test.each([
    ["the last element leaves", [{ address: "acme_user.u[2]", remote: { name: "c" } }]],
    [
      "each gets a new name",
      [update("acme_user.u[0]", { name: ["a", "x"] }), update("acme_user.u[1]", { name: ["b", "y"] })],
    ],
    [
      "sizes go up a step",
      [update("acme_user.u[0]", { size: ["s", "m"] }), update("acme_user.u[1]", { size: ["m", "l"] })],
    ],
  ])("is silent when %s", async (_, plan) => {
    expect((await check({ "main.tf": users("", "2") }, plan)).findings).toEqual([]);
  });
});
