import type { Commit, Gap } from "../diff/evidence";

/** Opens the repository whose work tree starts at a folder. `host/` has the real one. */
export type GitOpener = (top: string) => Git | Gap;

/** All that the engine asks of a repository. Paths count from the top of its work tree, which is "". */
export interface Git {
  isShallow(): boolean;
  /** Undefined unless it names a commit that the repository has. */
  resolve(revision: string): string | undefined;
  /** The ancestors of a commit, itself first, and then mostly by age. */
  log(from: string, skip: number, count: number): LoggedCommit[];
  /** Those that `from` has, and `other` lacks. */
  commitsBeyond(from: string, other: string): string[];
  /** The files below a folder. */
  tree(commit: string, folder: string): TreeEntry[];
  /** For each pair, the files below a folder in which the two differ. */
  differences(pairs: readonly (readonly [commit: string, parent: string])[], folder: string): FileChange[][];
  /** Undefined for one that the repository lacks. */
  read(blobs: readonly string[]): (Uint8Array | undefined)[];
}

export interface LoggedCommit extends Commit {
  readonly parents: readonly string[];
}

export interface TreeEntry {
  readonly path: string;
  readonly blob: string;
}

/** A side on which it is no ordinary file has no blob. */
export interface FileChange {
  readonly path: string;
  readonly before?: string;
  readonly after?: string;
}

/** Git has failed, or a part of the history isn't there. */
export class HistoryGap extends Error {
  constructor(readonly gap: Gap) {
    super(gap);
  }
}
