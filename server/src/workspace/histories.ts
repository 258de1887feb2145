import type { PlannedChanges } from "../diff/planned-changes";
import type { GitOpener } from "../history/git";
import { type Blames, noBlames } from "../history/history";
import type { Analysis } from "./analyse-root";
import type { Host } from "./host";
import type { RootFiles } from "./root-files";

export interface GitOptions {
  readonly open: GitOpener;
  /** The revision that was last applied. */
  readonly base?: string;
  /** An analysis doesn't wait for git, but takes what `read` has found. */
  readonly isDeferred?: boolean;
}

export class Histories {
  constructor(
    readonly host: Host,
    readonly options?: GitOptions,
  ) {}
  blamesOf(_changes: PlannedChanges, _files: RootFiles): Blames {
    return noBlames();
  }
  read(_analysis: Analysis): boolean {
    return false;
  }
  didChange(_path?: string): void {}
  knowsBase(_folder: string): boolean {
    return true;
  }
}
