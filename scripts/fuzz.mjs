// Bundles and runs test/fuzz/NAME.ts. test/fuzz/driver.ts describes the other arguments.
import { spawnSync } from "node:child_process";
import { build } from "esbuild";

const [name = "hcl", ...rest] = process.argv.slice(2);
const outfile = `node_modules/.cache/fuzz-${name}.cjs`;
await build({
  entryPoints: [`test/fuzz/${name}.ts`],
  outfile,
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
});
process.exitCode = spawnSync(process.execPath, [outfile, ...rest], { stdio: "inherit" }).status ?? 1;
