#!/usr/bin/env node
// Picks a front end. Each is built into a file of its own, so that a run loads only one.

const SERVER_OPTION = /^(--stdio|--node-ipc|--clientProcessId(=\d+)?|\d+)$/;

async function main(args: string[]): Promise<void> {
  const [command, ...options] = args;
  const transport = (["stdio", "node-ipc"] as const).find((name) => options.includes(`--${name}`));
  if (command !== "lsp" || !transport || !options.every((option) => SERVER_OPTION.test(option))) {
    process.exitCode = await (await import("./cli/run")).run(args);
    return;
  }
  // The server's main thread starts this same script as its worker.
  const { parentPort } = await import("node:worker_threads");
  if (parentPort) {
    (await import("./lsp/server")).serve(parentPort);
    return;
  }
  // The worker has the most to load, so it starts before the main thread loads its own part.
  const thread = (await import("./lsp/supervisor/thread")).startThread(__filename);
  (await import("./lsp/supervisor/supervisor")).startLanguageServer(thread, transport);
}

void main(process.argv.slice(2));
