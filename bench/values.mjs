// Bundles and runs bench/values/measure.ts, which describes the arguments.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const folder = mkdtempSync(join(tmpdir(), "driftlens-values-"));
const outfile = join(folder, "measure.cjs");
try {
  const entryPoints = [fileURLToPath(new URL("values/measure.ts", import.meta.url))];
  await build({ entryPoints, outfile, bundle: true, platform: "node", mainFields: ["module", "main"] });
  process.exitCode = spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 1;
} finally {
  rmSync(folder, { recursive: true });
}
