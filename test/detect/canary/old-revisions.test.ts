// Secrets that only an old commit has, and that the subject of the blamed one quotes.
import fc from "fast-check";
import { expect, test } from "vitest";
import { plainText } from "../../../server/src/base/text";
import { folderWith } from "../../cli/support";
import { Repository } from "../../history/support";
import { startEditor } from "../../lsp/editor";
import { planJson, update } from "../../support/plan";
import { leaksIn, scenarios } from "./scenarios";
import { buildUnmasked } from "./unmasked";

const SEED = 20260311;
const SLOW = { timeout: 240_000 };
const PLAN = [update("acme_pool.web", { size: [1, 2] })];

const samples = fc.sample(scenarios(6), { seed: SEED, numRuns: 40 }).filter(({ written }) => written.length > 0);

function cleanedUp({ files, written }) {
  const old = {
    "main.tf": files["main.tf"].replace("size = 2", "size = 1"),
    "terraform.tfvars": files["terraform.tfvars"],
  };
  const clean = { "main.tf": 'resource "acme_pool" "web" {\n  size = 2\n}\n', "terraform.tfvars": undefined };
  return new Repository(old).write(clean).commit(`Grow, and drop ${written.join(" and ")}`);
}

test("no report holds one", SLOW, async () => {
  expect(samples.length).toBeGreaterThan(30);
  for (const scenario of samples) {
    const { report, details } = await cleanedUp(scenario).analyse(PLAN);
    const [size] = report.plan.changes[0].attributes;
    const commit = details.commitOf(size.edit.commit);
    expect(commit.subject).toMatch(/^Grow, and drop /);
    expect(leaksIn(JSON.stringify([report, commit, details.evidenceOf(size).map(plainText)]), scenario.halves)).toEqual(
      [],
    );
  }
});

/** The names of the outputs that hold one. Each of them shows the subject. */
async function leakingOutputs(scenario, program?: string) {
  const { folder } = cleanedUp(scenario).write({ "plan.json": planJson(PLAN) });
  const { run } = folderWith({});
  const outputs = ["check --group-by edit", "check --format markdown", "explain acme_pool.web"].map((command) => {
    const { stdout, stderr } = run(command, { cwd: folder, program });
    return [command, stdout + stderr];
  });
  const editor = await startEditor(folder, { options: { isTrusted: true, hasViews: true }, program });
  await editor.open("main.tf");
  await editor.nodes({ groupBy: "edit" });
  await editor.request("hover", "main.tf", { position: { line: 1, character: 3 } });
  outputs.push(["server", editor.output]);
  for (const [, output] of outputs) expect(output).toContain("Grow, and drop");
  return outputs.filter(([, output]) => leaksIn(output, scenario.halves).length > 0).map(([name]) => name);
}

test("no command and no message of the server holds one", SLOW, async () => {
  expect(await leakingOutputs(samples[0])).toEqual([]);
});

test("with masking switched off, each of them does", SLOW, async () => {
  expect(await leakingOutputs(samples[0], await buildUnmasked())).toHaveLength(4);
});
