// What the past says about a plan: older revisions of its code, and earlier plans.
import type { Path } from "../base/path";
import type { Span } from "../base/position";
import type { AttributeDiff } from "../diff/diff";
import type { Blame, Commit, Gap, Sightings } from "../diff/evidence";
import type { Change } from "../plan/model";
import type { Value } from "../value/value";

export interface Blames {
  readonly isRead: boolean;
  /** Why there is no history to read at all. */
  readonly gap?: Gap;
  /** The user has named the revision that was last applied, so each edit is newer than that. */
  readonly hasBase: boolean;
  /** Git is yet to be asked. */
  readonly isPending?: boolean;
  /** The stored values that old code took from a secret. */
  readonly secrets: readonly Value[];
  /** For each of the smallest diffs at, above or below a path. For a create or a destroy, the path is empty. */
  at(change: Change, path: Path): readonly Blame[];
  /** One that is blamed. `secrets` are where its subject quotes those of the old code. */
  commit(id: string): { readonly commit: Commit; readonly secrets: readonly Span[] } | undefined;
}

export interface EarlierPlans {
  /** Undefined where nothing can be remembered of it. */
  sightingsOf(diff: AttributeDiff): Sightings | undefined;
}

export function noBlames(gap?: Gap): Blames {
  return { isRead: false, gap, hasBase: false, secrets: [], at: () => [], commit: () => undefined };
}
