// A history that a test dictates, in place of git's.
import { createHash } from "node:crypto";
import { formatAddress } from "../../server/src/base/address";
import type { Blame, Commit } from "../../server/src/diff/evidence";
import type { Blames } from "../../server/src/history/history";
import { ROOT } from "./engine";

export function commit(subject: string, author = "author"): Commit {
  return { id: createHash("sha1").update(subject).digest("hex"), subject, author, time: Date.UTC(2026, 2, 3) };
}

/** At `FILE:LINE`. */
export function editAt(where: string, by?: Commit, gaveStored = true): Blame {
  const [file, line] = where.split(":");
  const start = { line: Number(line) - 1, character: 0 };
  return {
    kind: "edit",
    gaveStored,
    edit: { place: { file: `${ROOT}/${file}`, range: { start, end: start } }, commit: by },
  };
}

/** By `ADDRESS ATTRIBUTE`, or by the address alone for a create or a destroy. For the options of `check`. */
export function blaming(table: Record<string, Blame>, hasBase = false) {
  const commits = new Map(
    Object.values(table).flatMap((one) =>
      one.kind === "edit" && one.edit.commit ? [[one.edit.commit.id, one.edit.commit]] : [],
    ),
  );
  const blames: Blames = {
    isRead: true,
    hasBase,
    at: ({ address }, path) => [table[[formatAddress(address), ...path.slice(0, 1)].join(" ")] ?? []].flat(),
    commit: (id) => commits.get(id) && { commit: commits.get(id), texts: [] },
  };
  return { blames: () => blames };
}
