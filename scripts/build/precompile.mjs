// Rehearses both front ends on the example, and keeps the bytecode of the functions that ran. That of all functions
// would take longer to load than the few others that a run needs take to compile.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";

const EXAMPLE = resolve("examples/storefront");
const PROGRAM = ["--require", join(import.meta.dirname, "keep-bytecode.cjs"), "dist/driftlens.js"];
const PATIENCE_MS = 60_000;

/** Each rehearsal starts from the cache that the last one left, and adds to it. */
export async function precompile() {
  await Promise.all([rehearseChecks(), rehearseServer()]);
}

async function rehearseChecks() {
  for (const options of [[], ["--format", "json", "--plan", join(EXAMPLE, "plan.json")]]) {
    await success(start(["check", EXAMPLE, "--fail-on", "never", ...options], "ignore"));
  }
}

async function rehearseServer() {
  const server = start(["lsp", "--stdio"], "pipe");
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.listen();
  await Promise.all([success(server), playEditor(connection)]);
}

async function playEditor(connection) {
  const file = join(EXAMPLE, "main.tf");
  const text = readFileSync(file, "utf8");
  const textDocument = { uri: pathToFileURL(file).href, languageId: "terraform", version: 1, text };
  await connection.sendRequest("initialize", { rootUri: pathToFileURL(EXAMPLE).href, capabilities: {} });
  await connection.sendNotification("initialized", {});
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  await connection.sendRequest("driftlens/status");
  await connection.sendRequest("shutdown");
  await connection.sendNotification("exit");
}

function start(args, stdio) {
  return spawn(process.execPath, [...PROGRAM, ...args], { stdio: [stdio, stdio, "inherit"], timeout: PATIENCE_MS });
}

async function success(child) {
  const [code, signal] = await once(child, "exit");
  if (code !== 0) throw new Error(`${child.spawnargs.join(" ")} ended with ${code ?? signal}.`);
}
