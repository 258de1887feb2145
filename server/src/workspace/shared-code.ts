// One root's analysis can't see that an edit to a shared module changes other roots too.
import { posix } from "node:path";
import type { ReportedFinding, ReportedFix } from "../analysis/report";
import { counted, text } from "../base/text";
import { isCodeFile } from "../config/files";
import type { FolderCode } from "./survey";

/** The folder itself, and each that it calls, directly or not. */
export function reachedFrom(folder: string, code: ReadonlyMap<string, FolderCode>): Set<string> {
  const reached = new Set([folder]);
  for (const next of reached) for (const called of code.get(next)?.calls ?? []) reached.add(called);
  return reached;
}

/** How many of these roots run each folder's code. */
export function countUsers(roots: Iterable<string>, code: ReadonlyMap<string, FolderCode>): Map<string, number> {
  const users = new Map<string, number>();
  for (const root of roots)
    for (const folder of reachedFrom(root, code)) users.set(folder, (users.get(folder) ?? 0) + 1);
  return users;
}

/** One root's remote value is never written for all. Any other such fix says whom it reaches, and is not preferred. */
export function mindingOtherRoots(finding: ReportedFinding, usersOf: (folder: string) => number): ReportedFinding {
  const mind = (fix: ReportedFix): ReportedFix[] => {
    const files = new Set(fix.edits.map(({ file }) => file).filter((file) => isCodeFile(posix.basename(file))));
    const others = Math.max(0, ...[...files].map((file) => usersOf(posix.dirname(file)) - 1));
    if (others === 0) return [fix];
    if (fix.kind === "accept-remote" && !finding.isNoise) return [];
    return [
      { ...fix, isPreferred: false, title: text`${fix.title} (also in ${counted(others, "other root module")})` },
    ];
  };
  return { ...finding, fixes: () => finding.fixes().flatMap(mind) };
}
