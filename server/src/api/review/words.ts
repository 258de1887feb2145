// A review's headings, so that the reports and the tree agree.
import { groupBy } from "../../base/collections";
import { named, type NameText } from "../../base/names";
import type { SafeText } from "../../base/safe-text";
import { counted, listOf, prose, type Text, text, type Words } from "../../base/text";
import { dayOf, shortId } from "../../diff/evidence-words";
import type { Reported, ReportedCommit, ReportedEdit } from "../../report/report";
import type { Action, EditGroup, Review, Share } from "./grouping";

/** How a view names a file. */
export type NameOf = (file: string) => NameText;

/** How a view sets a commit's subject or author. */
export type Quote = (words: SafeText) => Text;

/** For Markdown, where only a code span stops a link, a mention or a reference. */
export const AS_CODE: Quote = (words) => text`${words}`;

/** For a view that has no markup. */
export const AS_IS: Quote = prose;

const VERBS: readonly (readonly [Action, Words])[] = [
  ["update", "changes"],
  ["create", "creates"],
  ["replace", "replaces"],
  ["delete", "destroys"],
  ["forget", "forgets"],
  ["no-op", "keeps"],
  ["read", "reads"],
];

export function lineOf({ place: { file, range } }: ReportedEdit, nameOf: NameOf): NameText {
  return named`${nameOf(file)}:${range.start.line + 1}`;
}

/** "a1b2c3d, Raise the tier". The id is prose, so that a code host links it. */
export function revisionOf({ commit: id }: ReportedEdit, commit: ReportedCommit | undefined, quote: Quote): Text {
  if (id === undefined) return text`not committed yet`;
  return commit?.subject ? text`${prose(shortId(id))}, ${quote(commit.subject)}` : prose(shortId(id));
}

/** "by AUTHOR on 3 March 2026". */
export function authorshipOf({ author, time }: ReportedCommit, quote: Quote): Text {
  return author ? text`by ${quote(author)} on ${dayOf(time)}` : text`on ${dayOf(time)}`;
}

/** "changes 14 resources and replaces 1". */
export function effectsOf(shares: readonly Share[], isLikely = false): Text {
  const byEffect = groupBy(shares, ({ effect }) => effect);
  const clauses = VERBS.filter(([effect]) => byEffect.has(effect)).map(([effect, verb], index) => {
    const { size } = new Set(byEffect.get(effect)?.map(({ change }) => change));
    const noun = effect === "read" ? "data source" : index === 0 && "resource";
    return text`${prose(verb)} ${noun ? counted(size, noun) : size}`;
  });
  return text`${prose(isLikely ? "likely " : "")}${listOf(clauses, clauses.length)}`;
}

/** "`prod.tfvars:12` (a1b2c3d, Raise the tier) changes 14 resources and replaces 1". */
export function headingOf({ edit, commit, shares, isLikely }: EditGroup, nameOf: NameOf, quote: Quote): Text {
  return text`${lineOf(edit, nameOf)} (${revisionOf(edit, commit, quote)}) ${effectsOf(shares, isLikely)}`;
}

export interface Remainder {
  readonly title: string;
  readonly shares: readonly Share[];
}

/** What comes after the edits. */
export function remaindersOf({ unexplained, drift, moves, isRead }: Review): Remainder[] {
  return [
    { title: isRead ? "Changes that no edit explains" : "Changes with no history to trace them", shares: unexplained },
    { title: "Drift that was already there", shares: drift },
    { title: "Moves and imports", shares: moves },
  ].filter(({ shares }) => shares.length > 0);
}

/** One sentence, however many root modules lack their history. */
export function adviceOf(sources: readonly Reported[]): Text | undefined {
  return sources.map(({ report }) => report.plan?.history.advice).find(Boolean);
}
