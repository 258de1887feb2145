/** All that the engine knows of the disk. What is missing or unreadable gives nothing, except in `chunks`. */
export interface Host {
  /** Ordinary files, links to them, and folders. Links to folders are left out, so that a walk can't loop. */
  list(folder: string): readonly Entry[];
  /** The names of the links that `list` leaves out. */
  linksToFolders?(folder: string): readonly string[];
  stat(path: string): Stat | undefined;
  /** The path with every symbolic link in it resolved. */
  realPath(path: string): string | undefined;
  /** An ordinary file's bytes, or the first `limit` of them. */
  read(path: string, limit?: number): Uint8Array | undefined;
  /** Reads pipes too. Each chunk may overwrite the last. Throws an `Error` whose message is a sentence for the user. */
  chunks(path: string): Iterable<Uint8Array>;
}

export interface Entry {
  readonly name: string;
  readonly isFolder: boolean;
}

export interface Stat {
  readonly isFolder: boolean;
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly modifiedAt: number;
  /** Set for a file with several hard links. It is the same for all of them. */
  readonly inode?: string;
}
