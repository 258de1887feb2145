// What a plan can prove about a diff that comes back.
import { startsWith } from "../../base/path";
import { formatAddress } from "../../base/address";
import type { AttributeDiff } from "../../changes/diff";
import { fitsPlan } from "../../changes/provider-filled";
import { isOpaque, isSame } from "../../value/compare";
import type { Context } from "../rule";

/** The code asks for just what the last apply stored. So the author didn't make this diff: the refresh did. */
export function cameFromRefresh(diff: AttributeDiff): boolean {
  const { resource, stored, remote, planned } = diff;
  if (resource.change.drift !== "updated") return false;
  return isSame(stored, planned) || (fitsPlan(stored, diff) && !fitsPlan(remote, diff));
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

export function nameOfDiff({ resource, path }: AttributeDiff): string {
  return resource.shapes.format(path);
}
