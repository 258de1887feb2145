// The ancestors of one commit, and their files below one folder. Git is asked for many at a time, and only as needed.
import { throwIfCancelled } from "../base/cancellation";
import { addTo, getOrCreate } from "../base/collections";
import { decode } from "../base/decode";
import { once } from "../base/query";
import { type FileChange, type Git, HistoryGap, type LoggedCommit } from "./git";
import { folderOf, Tree } from "./tree";

/** Each further batch is as large as all before it, so at most half of what is read is read in vain. */
const FIRST_BATCH = 128;
const MOST_COMMITS = 32_768;
const MOST_BYTES = 256 * 2 ** 20;
const MOST_BLOBS_AT_ONCE = 512;

export interface Step {
  readonly parent: string;
  readonly changes: readonly FileChange[];
}

export interface Logged extends LoggedCommit {
  /** One for each parent. */
  readonly steps: readonly Step[];
}

export class Commits {
  readonly isShallow = once(() => this.git.isShallow());
  readonly #logged = new Map<string, Logged>();
  /** By a commit's id, a step that leads to it. */
  readonly #waysTo = new Map<string, { readonly child: string; readonly step: Step }>();
  readonly #trees = new Map<string, Tree>();
  readonly #blobs = new Map<string, Uint8Array | string | undefined>();
  /** By folder, the changes whose older side hasn't been read. */
  readonly #unread = new Map<string, FileChange[]>();
  #bytes = 0;

  constructor(
    readonly git: Git,
    readonly head: string,
    readonly scope: string,
  ) {}

  get(id: string): Logged {
    for (;;) {
      const logged = this.#logged.get(id);
      if (logged) return logged;
      this.#readMore();
    }
  }

  treeOf(id: string): Tree {
    return getOrCreate(this.#trees, id, () => {
      const steps: Step[] = [];
      let newer = id;
      for (let way = this.#waysTo.get(id); way && !this.#trees.has(newer); way = this.#waysTo.get(newer)) {
        steps.push(way.step);
        newer = way.child;
      }
      if (newer === id) return Tree.of(this.git.tree(id, this.scope));
      return this.treeOf(newer).before(steps.reverse().flatMap(({ changes }) => changes));
    });
  }

  /** Commits are made in the order of their times, so the search ends at that of the older one. */
  isAncestor(older: Logged, newer: string): boolean {
    const due = new Set([newer]);
    for (const id of due) {
      if (id === older.id) return true;
      const { time, parents } = this.get(id);
      if (time >= older.time) for (const parent of parents) due.add(parent);
    }
    return false;
  }

  /** Along with it come the older versions of its neighbours that pass a test, since they will be asked for next. */
  textOf(path: string, blob: string, isAlike: (path: string) => boolean): string {
    if (!this.#blobs.has(blob)) this.read([blob, ...this.#takeUnread(path, isAlike)]);
    const content = this.#blobs.get(blob);
    if (content === undefined) throw new HistoryGap("shallow");
    if (typeof content === "string") return content;
    const text = decode(content);
    this.#blobs.set(blob, text);
    return text;
  }

  read(blobs: readonly string[]): void {
    const missing = [...new Set(blobs)].filter((blob) => !this.#blobs.has(blob));
    if (missing.length === 0) return;
    if (this.#bytes > MOST_BYTES) throw new HistoryGap("too-long");
    throwIfCancelled();
    this.git.read(missing).forEach((bytes, at) => {
      this.#bytes += bytes?.length ?? 0;
      this.#blobs.set(missing[at] ?? "", bytes);
    });
  }

  #takeUnread(path: string, isAlike: (path: string) => boolean): string[] {
    const taken: string[] = [];
    const left = (this.#unread.get(folderOf(path)) ?? []).filter((change) => {
      const isTaken = taken.length < MOST_BLOBS_AT_ONCE && (change.path === path || isAlike(change.path));
      if (isTaken && change.before !== undefined) taken.push(change.before);
      return !isTaken;
    });
    this.#unread.set(folderOf(path), left);
    return taken;
  }

  #readMore(): void {
    const known = this.#logged.size;
    if (known >= MOST_COMMITS) throw new HistoryGap("too-long");
    throwIfCancelled();
    const commits = this.git.log(this.head, known, Math.max(FIRST_BATCH, known));
    if (commits.length === 0) throw new HistoryGap("refused");
    const pairs = commits.flatMap(({ id, parents }) => parents.map((parent) => [id, parent] as const));
    const differences = pairs.length > 0 ? this.git.differences(pairs, this.scope).reverse() : [];
    for (const commit of commits) {
      const steps = commit.parents.map((parent) => ({ parent, changes: differences.pop() ?? [] }));
      this.#logged.set(commit.id, { ...commit, steps });
      for (const step of steps) {
        if (!this.#waysTo.has(step.parent)) this.#waysTo.set(step.parent, { child: commit.id, step });
        for (const change of step.changes) addTo(this.#unread, folderOf(change.path), change);
      }
    }
  }
}
