// Runs the editor suite against the files that the VSIX holds, in one fresh VS Code window for each scenario.
// Usage: node test/editor/run.mjs [SCENARIO...]
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInCodeServer } from "./runner/code-server.mjs";
import { runInDesktop } from "./runner/desktop.mjs";
import { buildHarness } from "./runner/harness.mjs";
import { createProfile } from "./runner/profile.mjs";
import { findProgram } from "./runner/programs.mjs";
import { SCENARIOS } from "./runner/scenarios.mjs";

const HOSTS = { "code-server": runInCodeServer, desktop: runInDesktop };

const hostName = process.env.DRIFTLENS_TEST_EDITOR ?? (findProgram("code-server") ? "code-server" : "desktop");
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENARIOS);
if (!(hostName in HOSTS)) throw new Error(`DRIFTLENS_TEST_EDITOR must be one of: ${Object.keys(HOSTS).join(", ")}`);
if (!names.every((name) => name in SCENARIOS)) throw new Error(`The scenarios: ${Object.keys(SCENARIOS).join(", ")}`);

// Ends with `exit`, whose listeners stop the editor.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

for (const name of names) {
  console.log(`\n${name}, in ${hostName}`);
  const scenario = SCENARIOS[name];
  const home = await realpath(await mkdtemp(join(tmpdir(), "driftlens-")));
  const workspace = join(home, scenario.opens ?? "workspace");
  const profile = await createProfile(home, scenario);
  await scenario.fill(workspace);
  const harness = await buildHarness(name);
  const code = await HOSTS[hostName]({ ...profile, ...harness, workspace, isTrusted: scenario.isTrusted });
  if (code === 0) {
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
  } else {
    console.error(`${name} failed. Its workspace and logs are in ${home}`);
    process.exitCode = 1;
  }
}
