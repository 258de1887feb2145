// Bundles the extension, and the one program that is both the CLI and the language server.
import { existsSync } from "node:fs";
import { build } from "esbuild";

const entries = { driftlens: "server/src/main.ts", extension: "client/src/extension.ts" };

await build({
  entryPoints: Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file))),
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  // jsonc-parser's UMD build requires its parts at run time, which a bundle can't serve.
  mainFields: ["module", "main"],
  sourcemap: true,
  logLevel: "warning",
});
