// code-server is VS Code with its window in a browser. It runs extension tests when the page's address asks for them.
import { spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { clearTimeout, setTimeout } from "node:timers";
import { chromium } from "playwright-core";
import { requireProgram } from "./programs.mjs";

/** An extension host that fails to start never calls back. */
const TIME_LIMIT = 30 * 60_000;

export async function runInCodeServer(options) {
  const browser = await chromium.launch({
    executablePath: requireProgram("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const server = startServer(options);
  const stopServer = () => server.exitCode === null && process.kill(-server.pid, "SIGKILL");
  process.once("exit", stopServer);
  let timer;
  const timeLimit = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error("The editor suite did not finish in time.")), TIME_LIMIT);
  });
  try {
    return await Promise.race([addressOf(server).then((address) => runSuite(browser, address, options)), timeLimit]);
  } finally {
    clearTimeout(timer);
    await browser.close();
    process.off("exit", stopServer);
    stopServer();
  }
}

function startServer({ data, extensions, isTrusted }) {
  const program = realpathSync(requireProgram("code-server"));
  const flags = [
    `--config=${join(data, "code-server.yaml")}`,
    `--user-data-dir=${data}`,
    `--extensions-dir=${extensions}`,
    "--auth=none",
    "--bind-addr=127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
    ...(isTrusted ? ["--disable-workspace-trust"] : []),
  ];
  // Its launcher takes `node` from the PATH, and needs the one that lies beside it.
  const env = { ...process.env, PATH: dirname(program) + delimiter + process.env.PATH, EXTENSIONS_GALLERY: "{}" };
  return spawn(program, flags, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    server.once("exit", () => reject(new Error(`code-server stopped:\n${log}`)));
    server.stdout.on("data", (chunk) => {
      log += chunk;
      const address = /listening on (http:\S+)\s/.exec(log)?.[1];
      if (address) resolve(new URL(address));
    });
  });
}

async function runSuite(browser, address, { harness, suite, workspace }) {
  const remote = (path) => `vscode-remote://${address.host}${path}`;
  const payload = [
    ["extensionDevelopmentPath", remote(harness)],
    ["extensionTestsPath", remote(suite)],
  ];
  address.searchParams.set(workspace.endsWith(".code-workspace") ? "workspace" : "folder", workspace);
  address.searchParams.set("payload", JSON.stringify(payload));

  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  let finish;
  const exitCode = new Promise((resolve) => (finish = resolve));
  page.once("crash", () => finish(1));
  await page.exposeFunction("codeAutomationLog", (level, values) => {
    // Mocha indents its lines. The rest is VS Code's own log.
    if (level === "error" || /^\s/.test(values[0])) console.log(...values);
  });
  await page.exposeFunction("codeAutomationExit", finish);
  await page.goto(address.href, { timeout: 0 });
  return exitCode;
}
