import { describe, expect, test } from "vitest";
import * as check from "../../server/src/cli/commands/check";
import * as explain from "../../server/src/cli/commands/explain";
import * as fix from "../../server/src/cli/commands/fix";
import { FIX_KINDS } from "../../server/src/cli/selection";
import { folderWith, HARDCODED, PASSWORD, SIZE_DRIFT } from "./support";

describe("help", () => {
  test.each(Object.entries({ check, explain, fix }))("for %s lists its options", (name, { OPTIONS }) => {
    const { status, stdout } = folderWith({}).run(`${name} --help`);
    const listed = stdout.match(/(?<=^ {2}--)[a-z-]+/gm);
    expect([status, listed.sort()]).toEqual([0, Object.keys(OPTIONS).sort()]);
  });

  test("for fix names each kind", () => {
    const { stdout } = folderWith({}).run("help fix");
    expect(FIX_KINDS.filter((kind) => !stdout.includes(kind))).toEqual([]);
  });

  test("has the version", () => expect(folderWith({}).run("--version").stdout).toMatch(/^\d+\.\d+\.\d+\n$/));
});

describe("explain", () => {
  test("lists the rules, and shows one with its example", () => {
    const { run } = folderWith({});
    expect(run("explain").stdout).toMatch(/^drift\/reordered\n {2}\w/m);
    expect(run("explain drift/volatile").stdout).toMatch(/^drift\/volatile\n[^]*What to do[^]*^ {4}resource "/m);
  });

  test("tells a resource's three values and their cause", () => {
    expect(folderWith(SIZE_DRIFT).run("explain a_pool.web . --plan plan.json").stdout).toContain(
      "  size (drift/external-change)\n    state   2\n    remote  5\n    code    2\n    at      main.tf:2:3\n    why     ",
    );
  });

  test.each(["drift/nope", "a_pool.nope"])("refuses %s", (subject) => {
    const result = folderWith(SIZE_DRIFT).run(`explain ${subject}`);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(subject) });
  });
});

describe("redact", () => {
  test.each(["main.tf", "-"])("%s keeps all but the secret", (name) => {
    const { stdout } = folderWith({ "main.tf": HARDCODED }).run(`redact ${name}`, {
      input: name === "-" ? HARDCODED : "",
    });
    expect(stdout).not.toContain(PASSWORD);
    expect(stdout.replace(/= ".*"/, `= "${PASSWORD}"`)).toBe(HARDCODED);
  });

  test("names a file that is missing", () => {
    const result = folderWith({}).run("redact none.log");
    expect(result).toMatchObject({ status: 2, stdout: "", stderr: "driftlens: none.log: There is no such file.\n" });
  });
});
