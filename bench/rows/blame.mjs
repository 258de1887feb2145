import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { withEditor } from "../editor.mjs";
import { ratio } from "../figures.mjs";
import { inTurn, timed } from "../measure.mjs";
import { checkArguments } from "./check.mjs";

const SIZE = { resources: 1000, commits: 5000, changed: 100 };

/** Fails unless each change is traced to the commit that was planted for it, or without git, to none. */
function check({ folder, plan, planted }, hasGit) {
  const log = execFileSync("git", ["log", "--format=%H:%s"], { cwd: folder, encoding: "utf8" });
  const subjects = new Map(log.split("\n").map((line) => line.split(":")));
  const env = hasGit ? process.env : { ...process.env, PATH: "" };
  return () => {
    const { time, output } = timed(process.execPath, checkArguments(folder, plan), { stdout: "pipe", env });
    const { changes } = JSON.parse(output).plans[0];
    const traced = changes.flatMap(({ address, attributes: [{ edit }] }) =>
      edit ? [[address, subjects.get(edit.commit)]] : [],
    );
    deepStrictEqual(Object.fromEntries(traced), hasGit ? planted : {});
    return { time };
  };
}

function firstDiagnostics({ folder }, isTrusted) {
  const open = async (editor) => {
    await editor.open(join(folder, "locals.tf"), 'locals {\n  password = "winter-harbour-77"\n}\n');
    return { time: performance.now() - editor.startedAt };
  };
  return () => withEditor(folder, open, { isTrusted });
}

export const blame = {
  title: "check on 100 changes that lie among the last 500 of 5,000 commits, against the same without git",
  async measure({ workloads, rounds }) {
    const [recent, spread] = [500, 4900].map((depth) => workloads.history({ ...SIZE, depth }));
    const [run, reference, deep, trusted, untrusted] = await inTurn(
      rounds,
      check(recent, true),
      check(recent, false),
      check(spread, true),
      firstDiagnostics(spread, true),
      firstDiagnostics(spread, false),
    );
    return [
      ratio("time", "ms", run.time, reference.time, 2),
      ratio("time with them among all commits", "ms", deep.time, reference.time),
      ratio("the editor's first diagnostics", "ms", trusted.time, untrusted.time),
    ];
  },
};
