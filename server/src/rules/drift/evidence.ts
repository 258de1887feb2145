// What a plan can prove about a diff that comes back.
import { startsWith } from "../../base/path";
import { formatAddress } from "../../base/address";
import type { RuleId } from "../../base/rule-id";
import type { Text } from "../../base/text";
import type { AttributeDiff } from "../../changes/diff";
import { fitsPlan } from "../../changes/provider-filled";
import { adviceOn, knownBug } from "../../knowledge/known-bugs";
import { isOpaque } from "../../value/compare";
import type { Context } from "../rule";

/** The code asks for just what the last apply stored. So the author didn't make this diff: the refresh did. */
export function cameFromRefresh(diff: AttributeDiff): boolean {
  return diff.resource.change.drift === "updated" && fitsPlan(diff.stored, diff) && !fitsPlan(diff.remote, diff);
}

/** The input doesn't show what the state held, as in most plan text. */
export function isStoredHidden({ stored }: AttributeDiff): boolean {
  return isOpaque(stored);
}

/** A debug log says that the refresh changed this value. */
export function isLoggedAsRefreshed({ resource, path }: AttributeDiff, { documents }: Context): boolean {
  return documents.some(({ notices }) =>
    notices.some(
      ({ kind, address, paths }) =>
        kind === "refresh-changed" &&
        address !== undefined &&
        paths.some((logged) => startsWith(path, logged)) &&
        formatAddress(address) === resource.address,
    ),
  );
}

/** What is publicly known about this attribute, and which provider version to move to. */
export function knownAdvice(rule: RuleId, { resource, path }: AttributeDiff, { code }: Context): Text | undefined {
  const locked = (provider: string): string | undefined => code.lockedVersion(provider);
  const bug = knownBug(rule, resource.type, path, locked);
  return bug && adviceOn(bug, locked);
}

export function nameOfDiff({ resource, path }: AttributeDiff): string {
  return resource.shapes.format(path);
}
