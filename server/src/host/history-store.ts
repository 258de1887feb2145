// Keeps a history on disk: one writer at a time, and a whole file or none.
import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { lock } from "proper-lockfile";
import { HistoryError } from "../history/plans/history-file";
import type { HistoryStore } from "../workspace/plan-memory";
import { toNativePath } from "./paths";

/** Far more than a history can grow to. */
const LARGEST = 64 * 1024 * 1024;
const MOST_LINKS = 40;
/** A writer can't renew its lock while it computes, which takes seconds at worst. */
const STALE_MS = 20_000;
/** About a minute, which outlasts the lock of a job that was killed. */
const RETRY = { times: 600, afterMs: 100 };

export const historyStore: HistoryStore = { read, update };

function read(file: string): string | undefined {
  try {
    const stats = fs.statSync(toNativePath(file), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new HistoryError(file, "A history must be an ordinary file.");
    if (stats.size > LARGEST) throw new HistoryError(file, "This file is too large to be a history.", true);
    return fs.readFileSync(toNativePath(file), "utf8");
  } catch (error) {
    throw explained(error, file, "read");
  }
}

async function update(file: string, change: (text: string | undefined) => string): Promise<void> {
  try {
    const path = behindLinks(toNativePath(file));
    fs.mkdirSync(dirname(path), { recursive: true });
    const release = await locked(path);
    try {
      const before = read(file);
      const after = change(before);
      if (after !== before) replace(path, after);
    } finally {
      await release();
    }
  } catch (error) {
    throw explained(error, file, "written");
  }
}

/** The library's own retries would also wait a minute for a folder that can't be written. */
async function locked(path: string): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      // The lock is held for one synchronous step, so news of its loss would come too late to act on.
      return await lock(path, { realpath: false, stale: STALE_MS, onCompromised: () => undefined });
    } catch (error) {
      if (codeOf(error) !== "ELOCKED" || attempt === RETRY.times) throw error;
      await new Promise((done) => setTimeout(done, RETRY.afterMs * (0.5 + Math.random())));
    }
  }
}

/** A rename would replace the link. Its target may not be there yet. */
function behindLinks(start: string): string {
  let path = start;
  for (let hops = 0; hops < MOST_LINKS && fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink(); hops++) {
    path = resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path));
  }
  return path;
}

/** Only the holder of the lock writes the draft, so one name serves, and a crash leaves no heap of them. */
function replace(path: string, text: string): void {
  const draft = `${path}.driftlens-draft`;
  const mode = (fs.statSync(path, { throwIfNoEntry: false })?.mode ?? 0o600) & 0o777;
  fs.rmSync(draft, { force: true });
  try {
    fs.writeFileSync(draft, text, { flag: "wx", mode, flush: true });
    fs.chmodSync(draft, mode);
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function explained(error: unknown, file: string, verb: "read" | "written"): unknown {
  const code = codeOf(error);
  if (code === "ELOCKED") return new HistoryError(file, "Another job has kept this history locked for a minute.");
  return code === undefined ? error : new HistoryError(file, `This history can't be ${verb} (${code}).`);
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
