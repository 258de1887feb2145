import fc from "fast-check";
import { expect, test } from "vitest";
import { cliOutputs, engineOutput, serverOutput } from "./outputs";
import { leaksIn, scenarios } from "./scenarios";
import { buildUnmasked } from "./unmasked";

const SEED = 20260310;
const SLOW = { timeout: 240_000 };

test("no report holds a canary", SLOW, async () => {
  const property = fc.asyncProperty(scenarios(4), async ({ files, halves }) => {
    expect(leaksIn(await engineOutput(files), halves)).toEqual([]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 200, endOnFailure: true });
});

// These start processes, so they take few modules with many canaries.
const crowded = fc.sample(scenarios(32), { seed: SEED, numRuns: 2 });

/** The names of the outputs that hold a canary, and of those that hold none. */
async function search({ files, halves }, program?: string) {
  const outputs = Object.entries({ ...cliOutputs(files, program), server: await serverOutput(files, program) });
  const named = (leaks: boolean) =>
    outputs.filter(([, output]) => leaksIn(output, halves).length > 0 === leaks).map(([name]) => name);
  return { leaking: named(true), clean: named(false) };
}

test.each(crowded)("no command and no message of the server holds a canary of module %#", SLOW, async (scenario) => {
  expect((await search(scenario)).leaking).toEqual([]);
});

test("with masking switched off, each of them holds one", SLOW, async () => {
  expect((await search(crowded[0], await buildUnmasked())).clean).toEqual([]);
});
