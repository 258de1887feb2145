import { fork } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import * as lsp from "vscode-languageserver/node";
import { code, LEAKY_CODE, PASSWORD, planJson } from "../workspace/samples";
import { PROGRAM, scratch, type Setup, startEditor } from "./editor";

const PATIENCE = { timeout: 30_000 };
const HARDCODED = ["1 secret/hardcoded"];

/** Preloaded. A file named `die` beside it kills the worker, and one named `hang` keeps it in a folder named `slow`. */
const FAULTS = `
const fs = require("node:fs");
const has = (name) => fs.existsSync(__dirname + "/" + name);
if (!require("node:worker_threads").isMainThread) {
  setInterval(() => {
    if (!has("die")) return;
    fs.rmSync(__dirname + "/die");
    process.removeAllListeners("uncaughtException");
    throw new RangeError(${JSON.stringify(PASSWORD)});
  }, 10);
  const list = fs.readdirSync;
  fs.readdirSync = (folder, options) => {
    while (folder.endsWith("slow") && has("hang")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    return list(folder, options);
  };
}`;

async function start(files: Record<string, string>, faults = {}, setup: Setup = {}) {
  const switches = scratch({ "faults.cjs": FAULTS, ...faults });
  const editor = await startEditor(files, { ...setup, nodeOptions: ["--require", join(switches, "faults.cjs")] });
  const killWorker = async () => {
    const heard = editor.messages.length;
    writeFileSync(join(switches, "die"), "");
    await expect.poll(() => editor.messages.length, PATIENCE).toBe(heard + 1);
  };
  return { editor, switches, killWorker };
}

test("a worker that dies is replaced, and the new one has the unsaved text", async () => {
  const { editor, killWorker } = await start({ "main.tf": code("web"), "closed.tf": "" });
  await editor.open("closed.tf", LEAKY_CODE);
  await editor.close("closed.tf");
  await editor.open("main.tf");
  await editor.replace("main.tf", "resource", `${LEAKY_CODE}resource`);
  await killWorker();
  expect(editor.messages[0]).toContain("started again");
  expect(await editor.squiggles("main.tf")).toEqual(HARDCODED);
  expect(await editor.squiggles("closed.tf")).toEqual([]);
  await editor.replace("main.tf", "resource", "\nresource");
  expect(await editor.squiggles("main.tf")).toEqual(["2 secret/hardcoded"]);
  expect(editor.output).toContain("RangeError");
  expect(editor.output).not.toContain(PASSWORD);
  expect(editor.output.match(/client\/registerCapability.*?didChangeWatchedFiles/g)).toHaveLength(1);
});

test("the new worker has the folders that were added, and no finding outlives its cause", async () => {
  const { editor, killWorker } = await start(
    { "a/main.tf": LEAKY_CODE, "b/main.tf": LEAKY_CODE },
    {},
    { workspaceFolders: ["a"] },
  );
  const event = { added: [{ name: "b", uri: editor.uri("b") }], removed: [] };
  await editor.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
  expect(await editor.squiggles("a/main.tf")).toEqual(HARDCODED);
  rmSync(join(editor.folder, "a/main.tf"));
  await killWorker();
  expect(await editor.squiggles("a/main.tf")).toEqual([]);
  expect(await editor.squiggles("b/main.tf")).toEqual(HARDCODED);
});

test("the server stops when its workers keep dying", async () => {
  const { editor, killWorker } = await start({ "main.tf": code("web") });
  for (let deaths = 0; deaths < 3; deaths++) await killWorker();
  await killWorker().catch(() => undefined);
  expect(await editor.exited).toEqual([1, null]);
  expect(editor.output).toContain("keeps failing");
});

test("while the worker is stuck, the server shows progress, answers a hover, and keeps the edits", async () => {
  const files = { "main.tf": code("web"), "plan.json": planJson(["acme_pool.web"]), "slow/main.tf": "" };
  const { editor, switches } = await start(files, { hang: "" });
  await expect.poll(() => editor.progress.map(({ kind }) => kind), PATIENCE).toContain("report");
  await editor.open("main.tf");
  await editor.replace("main.tf", "resource", "\nresource");
  const at = { textDocument: { uri: editor.uri("main.tf") }, position: { line: 3, character: 3 } };
  expect(await editor.connection.sendRequest("textDocument/hover", at)).toBeNull();
  rmSync(join(switches, "hang"));
  expect(await editor.squiggles("main.tf")).toEqual(["3 drift/external-change"]);
  expect(await editor.connection.sendRequest("textDocument/hover", at)).not.toBeNull();
  await expect.poll(() => editor.progress.at(-1)?.kind, PATIENCE).toBe("end");
});

test.each([
  [true, 0],
  [false, 1],
])("after a shutdown request (%s), it exits with %i", async (shutsDown, exitCode) => {
  const editor = await startEditor({ "main.tf": code("web") });
  if (shutsDown) await editor.connection.sendRequest("shutdown");
  await editor.connection.sendNotification("exit");
  expect(await editor.exited).toEqual([exitCode, null]);
});

test("a method that the server lacks is refused as such", async () => {
  const editor = await startEditor({});
  await expect(editor.connection.sendRequest("acme/nothing")).rejects.toMatchObject({
    code: lsp.ErrorCodes.MethodNotFound,
  });
});

test("it serves over Node's IPC, and ends with the channel", async () => {
  const server = fork(PROGRAM, ["lsp", "--node-ipc"], { execArgv: [] });
  onTestFinished(() => void server.kill());
  const connection = lsp.createMessageConnection(new lsp.IPCMessageReader(server), new lsp.IPCMessageWriter(server));
  const published = new Promise((resolve) => connection.onNotification("textDocument/publishDiagnostics", resolve));
  connection.listen();
  const rootUri = pathToFileURL(scratch({ "main.tf": LEAKY_CODE })).href;
  await connection.sendRequest("initialize", { processId: null, rootUri, capabilities: {} });
  await connection.sendNotification("initialized", {});
  expect(await published).toMatchObject({ diagnostics: [{ code: "secret/hardcoded" }] });
  server.disconnect();
  expect(await once(server, "exit")).toEqual([1, null]);
});
