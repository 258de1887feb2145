// Real programs, and the scratch files that running them takes.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Command, Exit, Machine } from "../workspace/terraform/machine";
import { disk, toEnginePath, toNativePath } from "./disk";

const IS_WINDOWS = process.platform === "win32";
/** How long an interrupted program gets to release the state lock. */
const GRACE_MS = 15_000;
const MAX_ERRORS = 1_000_000;

export const machine: Machine = {
  find,
  run,
  nativePath: toNativePath,
  async withScratch(use) {
    const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "driftlens-")));
    try {
      return await use(toEnginePath(folder));
    } finally {
      fs.rmSync(folder, { recursive: true, force: true });
    }
  },
  list: (folder) => (disk.stat(folder)?.isFolder ? fs.readdirSync(toNativePath(folder)) : []),
  chunks: (file) => disk.chunks(file),
  write: (target, text) => fs.writeFileSync(cleared(target), text),
  copy: (source, target) => fs.copyFileSync(toNativePath(source), cleared(target)),
  link(source, target) {
    // On Windows, only a junction to a folder needs no special rights.
    if (IS_WINDOWS && !disk.stat(source)?.isFolder) this.copy(source, target);
    else fs.symlinkSync(toNativePath(source), cleared(target), "junction");
  },
};

function cleared(target: string): string {
  const path = toNativePath(target);
  fs.mkdirSync(dirname(path), { recursive: true });
  if (fs.realpathSync(dirname(path)) !== dirname(path)) throw new Error("This path leads out of the scratch folder.");
  fs.rmSync(path, { force: true });
  return path;
}

function find(program: string): string | undefined {
  const name = IS_WINDOWS && !/\.exe$/i.test(program) ? `${program}.exe` : program;
  // A relative entry in PATH would let a repository supply the program.
  const folders = /[\\/]/.test(name) ? [] : (process.env.PATH ?? "").split(delimiter);
  const paths = [name, ...folders.map((folder) => join(folder, name))];
  return paths.find((path) => isAbsolute(path) && disk.stat(toEnginePath(path))?.isFolder === false);
}

async function run(command: Command, signal?: AbortSignal): Promise<Exit> {
  signal?.throwIfAborted();
  if (command.outputFile === undefined) return watch(command, "ignore", signal);
  const draft = toNativePath(`${command.outputFile}.${randomUUID()}`);
  fs.mkdirSync(dirname(draft), { recursive: true });
  const output = fs.openSync(draft, "wx", 0o600);
  try {
    const exit = await watch(command, output, signal).finally(() => fs.closeSync(output));
    if (exit.isSuccess) fs.renameSync(draft, toNativePath(command.outputFile));
    return exit;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

async function watch(
  { program, args, folder, env }: Command,
  output: number | "ignore",
  signal?: AbortSignal,
): Promise<Exit> {
  const child = spawn(program, args, {
    cwd: toNativePath(folder),
    env: { ...process.env, ...env },
    stdio: ["ignore", output, "pipe"],
    // Apart from the terminal's Ctrl+C: Terraform takes a second interrupt as an order to quit with the lock held.
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  let errors = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    if (errors.length < MAX_ERRORS) errors += text;
  });
  const stop = (): void => {
    child.kill("SIGINT");
    setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
  };
  signal?.addEventListener("abort", stop);
  const isSuccess = await new Promise<boolean>((resolve) => {
    child.on("close", (code) => resolve(code === 0));
    child.on("error", (error) => {
      errors = error.message;
      resolve(false);
    });
  });
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  // A secret that is cut in two would get past the mask.
  return { isSuccess, errors: errors.length < MAX_ERRORS ? errors : errors.slice(0, errors.lastIndexOf("\n") + 1) };
}
