// A user's settings and extensions, with driftlens installed.
import { cp, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { listFiles, PackageManager } from "@vscode/vsce";
import { requireProgram } from "./programs.mjs";

export async function write(path, content, options) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, typeof content === "string" ? content : JSON.stringify(content), options);
}

export async function createProfile(home, { otherExtensions = [] }) {
  const [data, extensions] = [join(home, "data"), join(home, "extensions")];
  for (const file of await listFiles({ packageManager: PackageManager.None })) {
    await cp(file, join(extensions, "driftlens.driftlens-0.0.0", file));
  }
  for (const manifest of otherExtensions) {
    await write(join(extensions, `${manifest.publisher}.${manifest.name}-${manifest.version}/package.json`), manifest);
  }
  const settings = {
    "driftlens.plan.program": await createSpy(home),
    "chat.disableAIFeatures": true,
    "files.autoSave": "off",
    "git.enabled": false,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.startupEditor": "none",
  };
  // A remote window reads machine-scoped settings from the second file.
  for (const scope of ["User", "Machine"]) await write(join(data, scope, "settings.json"), settings);
  return { data, extensions };
}

/** The real Terraform, behind a script that notes each run in runs.log. While the file `hang` exists, a run hangs. */
async function createSpy(home) {
  const spy = join(home, "bin", "terraform");
  const log = join(home, "runs.log");
  const script = [
    "#!/bin/sh",
    `echo "$*" >>'${log}'`,
    `[ -e '${join(home, "hang")}' ] && exec sleep 3600`,
    `exec '${requireProgram("terraform", "tofu")}' "$@"`,
  ].join("\n");
  await write(log, "");
  await write(spy, script, { mode: 0o755 });
  return spy;
}
