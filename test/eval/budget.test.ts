// Without its bound, each of these would run for minutes, fill the memory or overflow the stack.
import { describe, expect, test } from "vitest";
import { sourcesOf } from "../../server/src/eval/sources";
import { Workspace } from "../../server/src/workspace/workspace";
import { check } from "../support/engine";
import { evaluated } from "../support/expressions";
import { MemoryHost } from "../workspace/memory-host";

/** `local.last` is the end of a chain, in which `PREVIOUS` stands for the local before. */
function chain(first: string, next: string, length: number): string {
  const links = Array.from({ length }, (_, at) => `l${at + 1} = ${next.replaceAll("PREVIOUS", `local.l${at}`)}`);
  return `locals {\nl0 = ${first}\n${links.join("\n")}\nlast = local.l${length}\n}\n`;
}

const output = (name: string, value: string) => `output "${name}" {\n  value = ${value}\n}\n`;
const VARIABLES = 'variable "db_password" {}\nvariable "open" {}\n';
const HUGE = "[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : a]]]";
const LOOP = '{ for i in range(900) : "k${i}" => i == 5 ? var.db_password : "x" }';
const NAMES_SECRET = expect.stringContaining("var.db_password");
const GIVES_UP = expect.stringContaining("too large or too deep to trace");

describe("a walk over shared structure ends", () => {
  test.each([
    ["timestamp()", "try(PREVIOUS.a, PREVIOUS.b, PREVIOUS)"],
    ["var.open", "var.open ? PREVIOUS.a : PREVIOUS.b"],
    ["var.open", "merge(PREVIOUS.a, PREVIOUS.b, PREVIOUS)"],
    ["var.open", "[PREVIOUS[*].a, PREVIOUS[*].b][var.open]"],
    ['["a"]', "tolist([PREVIOUS, PREVIOUS])"],
    ['["a"]', "coalesce([PREVIOUS, PREVIOUS], [PREVIOUS, PREVIOUS])"],
    ['["a"]', "sensitive([PREVIOUS, PREVIOUS])"],
    ["tolist([])", "slice(tolist([{ a = PREVIOUS, b = PREVIOUS }]), 0, 0)"],
  ])("%s, then %s", async (first, next) => {
    const files = {
      "a.tf": chain(first, next, 40) + output("a", "local.last"),
      "z.tf": VARIABLES + output("z", "var.db_password"),
    };
    expect((await check(files)).findings).toContain("secret/unmasked likely output.z z.tf:4");
  });

  test.each(["contains([local.last], local.l16)", "length(toset([local.last]))", "coalesce(local.last, local.l15)"])(
    "%s in a loop",
    (call) => {
      const loop = `[for a in range(1000) : [for b in range(100) : can(${call})]][999][99]`;
      expect(evaluated(loop, { "main.tf": chain("[1]", "[PREVIOUS, PREVIOUS]", 16) }).data.kind).toBe("unknown");
    },
  );

  test("any member of any member", () => {
    const files = { "main.tf": VARIABLES + chain("[1, 2]", "[PREVIOUS, PREVIOUS]", 16) };
    const value = evaluated(`[for a in range(1000) : local.last${"[var.open]".repeat(16)}][999]`, files);
    expect(sourcesOf(value).map(({ kind }) => kind)).toContain("untraced");
  });
});

describe("a long chain", () => {
  test.each(["PREVIOUS", "lower(PREVIOUS)", "[for x in [1] : PREVIOUS][0]", "true ? try(PREVIOUS) : null"])(
    "of %s is unknown, and one of a real length is known",
    (next) => {
      expect(evaluated("local.last", { "main.tf": chain('"a"', next, 2000) }).data.kind).toBe("unknown");
      expect(evaluated("local.last", { "main.tf": chain('"a"', next, 100) }).data.kind).toBe("string");
    },
  );

  test("is verified again after each edit", async () => {
    const disk = {
      "/w/a.tf": chain("local.first", "PREVIOUS", 3000) + output("a", "local.last"),
      "/w/z.tf": `${VARIABLES}locals {\n  first = 0\n}\n${output("z", "var.db_password")}`,
    };
    const workspace = new Workspace(new MemoryHost(disk), { folders: ["/w"] });
    await workspace.load();
    for (const first of [0, 1, 2]) {
      workspace.setBuffer("/w/z.tf", disk["/w/z.tf"].replace("= 0", `= ${first}`));
      const { report } = workspace.analyse(workspace.roots().get("/w")!);
      expect(report.problems).toEqual([]);
      expect(report.findings.map(({ address }) => address)).toEqual(["output.a", "output.z"]);
    }
  });
});

describe("beside huge code", () => {
  const innocent = `${VARIABLES}locals {\n  m = ${LOOP}\n}\n${output("innocent", "local.m.k5")}`;

  test.each(["a.tf", "z.tf"])("in %s, other code keeps its finding, even if both read one local", async (name) => {
    const huge = ["one", "two", "three"].map((each) => output(each, `[${HUGE}, local.m.k6]`)).join("");
    const { report, messages } = await check({ [name]: huge, "m.tf": innocent });
    expect(messages[report.findings.findIndex(({ address }) => address === "output.innocent")]).toEqual(NAMES_SECRET);
  });

  test("a value that can't be traced is reported, with no fix", async () => {
    const checked = await check({ "main.tf": VARIABLES + output("a", `[${HUGE}, var.db_password]`) });
    expect(checked.messages).toEqual([GIVES_UP]);
    expect(checked.offered).toEqual([]);
  });

  test("a secret behind a large value is still found", async () => {
    const value = "[[for a in range(900) : [a, a, a]], var.db_password]";
    expect((await check({ "main.tf": VARIABLES + output("a", value) })).messages).toEqual([NAMES_SECRET]);
  });

  test("nothing is reported for a masked output, a cycle, or code without an unmarked secret", async () => {
    const deep = chain("1", "PREVIOUS", 1000);
    for (const code of [
      `${VARIABLES}${deep}output "a" {\n  value = local.last\n  sensitive = true\n}\n`,
      `${VARIABLES}locals {\n  a = local.a\n}\n${output("a", "local.a")}`,
      deep + output("a", "local.last"),
    ])
      expect((await check({ "main.tf": code })).findings).toEqual([]);
  });
});
