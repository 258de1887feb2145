import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build } from "esbuild";

/** VS Code runs tests only for an extension under development. This empty one lets driftlens be an installed one. */
const MANIFEST = {
  name: "harness",
  publisher: "driftlens",
  version: "0.0.0",
  engines: { vscode: "^1.91.0" },
  main: "./suite.js",
  activationEvents: ["workspaceContains:**/*.md"],
  extensionKind: ["workspace"],
  capabilities: { untrustedWorkspaces: { supported: true } },
};

export async function buildHarness(scenario) {
  const harness = resolve(".vscode-test", scenario);
  const suite = join(harness, "suite.js");
  await build({
    entryPoints: ["test/editor/suite/index.ts"],
    outfile: suite,
    bundle: true,
    platform: "node",
    packages: "external",
    define: { SCENARIO: JSON.stringify(scenario) },
  });
  await writeFile(join(harness, "package.json"), JSON.stringify(MANIFEST));
  return { harness, suite };
}
