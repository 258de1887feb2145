import { compareVersions, validate } from "compare-versions";
import { identifier } from "../base/names";
import { dottedNames, type Path } from "../base/path";
import type { RuleId } from "../base/rule-id";
import { prose, sentences, text, type Text } from "../base/text";
import { BUG_REPORTS, type KnownBug } from "./bug-reports";

export type { KnownBug };

type LockedVersion = (provider: string) => string | undefined;

/** The reported bug at this path or around it, unless the lock file pins a version that doesn't have it. */
export function knownBug(rule: RuleId, type: string, path: Path, lockedVersion: LockedVersion): KnownBug | undefined {
  return BUG_REPORTS.find(
    (bug) =>
      bug.rule === rule &&
      bug.type === type &&
      `${dottedNames(path)}.`.startsWith(`${bug.path}.`) &&
      mayAffect(bug, lockedVersion(bug.provider)),
  );
}

/** For a bug that `knownBug` gave. A report with no last version may be about one that is long gone, and with no lock file any version may be in use. */
export function surelyAffects({ provider, fixedIn }: KnownBug, lockedVersion: LockedVersion): boolean {
  return fixedIn !== undefined && releaseOf(lockedVersion(provider)) !== undefined;
}

/** What the bug is, where it was reported, and which version ends it. */
export function adviceOn(bug: KnownBug, lockedVersion: LockedVersion): Text {
  return sentences(
    text`This is a known problem: ${prose(bug.summary)} (${prose(bug.link)}).`,
    upgrade(bug, lockedVersion),
  );
}

function upgrade({ provider, fixedIn }: KnownBug, lockedVersion: LockedVersion): Text | undefined {
  if (fixedIn === undefined) return undefined;
  const locked = lockedVersion(provider);
  const fixed = prose(identifier(fixedIn));
  return locked === undefined
    ? text`Version ${fixed} of ${identifier(provider)} fixes it.`
    : text`The lock file pins ${identifier(provider)} at ${identifier(locked)}: move to ${fixed} or later, which fixes it.`;
}

function mayAffect({ since, fixedIn }: KnownBug, locked: string | undefined): boolean {
  const release = releaseOf(locked);
  if (release === undefined) return true;
  const hasReached = (version: string): boolean => compareVersions(release, version) >= 0;
  return (since === undefined || hasReached(since)) && (fixedIn === undefined || !hasReached(fixedIn));
}

function releaseOf(locked: string | undefined): string | undefined {
  // Some providers mark every release as a beta.
  const release = locked?.replace(/-.*/, "");
  return release !== undefined && validate(release) ? release : undefined;
}
