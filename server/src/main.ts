#!/usr/bin/env node
// Picks a front end. Each is built into a file of its own, so that a run loads only one.

async function main(args: string[]): Promise<void> {
  process.exitCode = await (await import("./cli/run")).run(args);
}

void main(process.argv.slice(2));
