// Lets `npm start` and `npm test` work on a fresh clone. A global install from a git URL, as pre-commit does, needs it
// too: there npm runs `prepare` without installing the build's packages.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --global=false --include=dev --no-audit --no-fund --loglevel=error", { stdio: "inherit" });
}
