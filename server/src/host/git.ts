// Reads a repository through git's plumbing, which runs no hook, filter, pager or monitor, and writes nothing.
import { spawnSync } from "node:child_process";
import type { Gap } from "../diff/evidence";
import { type FileChange, type Git, HistoryGap, type LoggedCommit, type TreeEntry } from "../history/git";
import { toNativePath } from "./paths";
import { findProgram } from "./programs";

const PATIENCE_MS = 60_000;
const MOST_OUTPUT = 2 ** 29;
const OPTIONS = ["--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "protocol.allow=never"];
/** A partial clone would fetch what it lacks, by a command that its config may name. Older gits heed only the first. */
const ENVIRONMENT = {
  GIT_ALLOW_PROTOCOL: "",
  GIT_NO_LAZY_FETCH: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
};
/** A hook sets these for its own repository. */
const OF_ANOTHER_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|NAMESPACE|(?:NO)?GLOB_PATHSPECS|ICASE_PATHSPECS)$/;
const FILE_MODE = /^100/;

export function openGit(top: string): Git | Gap {
  const program = findProgram("git");
  return program === undefined ? "no-git" : new Plumbing(program, toNativePath(top));
}

class Plumbing implements Git {
  readonly #env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_ANOTHER_REPOSITORY.test(name))),
    ...ENVIRONMENT,
  };

  constructor(
    private readonly program: string,
    private readonly folder: string,
  ) {}

  isShallow(): boolean {
    return this.#run(["rev-parse", "--is-shallow-repository"]).toString().trim() === "true";
  }

  /** It goes through standard input, where it can't pass for an option. */
  resolve(revision: string): string | undefined {
    if (/[\n\r\0]/.test(revision)) return undefined;
    const answer = this.#run(["cat-file", "--batch-check"], `${revision}^{commit}\n`).toString();
    return /^([\da-f]+) commit /.exec(answer)?.[1];
  }

  log(from: string, skip: number, count: number): LoggedCommit[] {
    const format = "--format=%P%x00%ct%x00%an%x00%s%x00";
    const output = this.#run([
      "rev-list",
      `--skip=${skip}`,
      `--max-count=${count}`,
      "--encoding=UTF-8",
      format,
      from,
      "--",
    ]);
    const records = output.toString().matchAll(/commit (\w+)\n([^\0]*)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0\n/gy);
    return Array.from(records, ([, id = "", parents = "", time, author = "", subject = ""]) => ({
      id,
      parents: parents === "" ? [] : parents.split(" "),
      time: Number(time) * 1000,
      author,
      subject,
    }));
  }

  commitsBeyond(from: string, other: string): string[] {
    return this.#run(["rev-list", from, `^${other}`, "--"])
      .toString()
      .split("\n")
      .slice(0, -1);
  }

  tree(commit: string, folder: string): TreeEntry[] {
    const output = this.#run(["ls-tree", "-r", "-z", commit, "--", ...pathspec(folder)]).toString();
    return [...output.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/gy)]
      .filter(([, mode = ""]) => FILE_MODE.test(mode))
      .map(([, , blob = "", path = ""]) => ({ path, blob }));
  }

  differences(pairs: readonly (readonly [string, string])[], folder: string): FileChange[][] {
    const args = ["diff-tree", "--stdin", "--always", "-r", "-z", "--no-renames", "--no-ext-diff", "--no-textconv"];
    const input = pairs.map((pair) => `${pair.join(" ")}\n`).join("");
    const output = this.#run([...args, "--ignore-submodules", "--", ...pathspec(folder)], input).toString();
    const all: FileChange[][] = [];
    for (const match of output.matchAll(/\w+\0|:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/gy)) {
      const [, oldMode = "", newMode = "", before, after, path] = match;
      if (path === undefined) all.push([]);
      else all.at(-1)?.push({ path, before: ifFile(oldMode, before), after: ifFile(newMode, after) });
    }
    if (all.length !== pairs.length) throw new HistoryGap("refused");
    return all;
  }

  read(blobs: readonly string[]): (Uint8Array | undefined)[] {
    const output = this.#run(["cat-file", "--batch", "--buffer"], blobs.map((blob) => `${blob}\n`).join(""));
    let at = 0;
    return blobs.map(() => {
      const start = output.indexOf("\n", at) + 1;
      const size = / blob (\d+)\n$/.exec(output.toString("latin1", at, start))?.[1];
      at = size === undefined ? start : start + Number(size) + 1;
      return size === undefined ? undefined : output.subarray(start, at - 1);
    });
  }

  #run(args: readonly string[], input = ""): Buffer {
    const { status, stdout, stderr, error } = spawnSync(this.program, [...OPTIONS, ...args], {
      cwd: this.folder,
      env: this.#env,
      input,
      timeout: PATIENCE_MS,
      maxBuffer: MOST_OUTPUT,
      windowsHide: true,
    });
    if (status === 0) return stdout;
    if (error) throw new HistoryGap(/ETIMEDOUT|ENOBUFS/.test(error.message) ? "too-long" : "refused");
    throw new HistoryGap(stderr.includes("promisor") ? "shallow" : "refused");
  }
}

function pathspec(folder: string): string[] {
  return folder === "" ? [] : [folder];
}

function ifFile(mode: string, blob: string | undefined): string | undefined {
  return FILE_MODE.test(mode) ? blob : undefined;
}
