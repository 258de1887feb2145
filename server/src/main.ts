#!/usr/bin/env node
// Picks a front end. Each is built into a file of its own, so that a run loads only one.

async function main(args: string[]): Promise<void> {
  const [command, ...options] = args;
  const isForServer = options.every((option) => /^(--stdio|--clientProcessId(=\d+)?|\d+)$/.test(option));
  if (command === "lsp" && options.includes("--stdio") && isForServer) {
    (await import("./lsp/server")).startLanguageServer();
  } else {
    process.exitCode = await (await import("./cli/run")).run(args);
  }
}

void main(process.argv.slice(2));
