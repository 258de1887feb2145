import { spawn } from "node:child_process";
import { once } from "node:events";
import { downloadAndUnzipVSCode } from "@vscode/test-electron";

/** The library's own `runTests` always trusts the workspace, so this starts VS Code itself. */
export async function runInDesktop({ data, extensions, harness, suite, workspace, isTrusted }) {
  const flags = [
    `--user-data-dir=${data}`,
    `--extensions-dir=${extensions}`,
    `--extensionDevelopmentPath=${harness}`,
    `--extensionTestsPath=${suite}`,
    "--no-sandbox",
    "--disable-updates",
    "--skip-welcome",
    "--skip-release-notes",
    ...(isTrusted ? ["--disable-workspace-trust"] : []),
  ];
  const [code] = await once(spawn(await downloadAndUnzipVSCode(), [workspace, ...flags], { stdio: "inherit" }), "exit");
  return code ?? 1;
}
