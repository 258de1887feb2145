// The changes by edit, for a pull request comment.
import { reviewOf } from "../../api/review/grouping";
import { AS_CODE, headingOf, remaindersOf } from "../../api/review/words";
import type { Reported } from "../../report/report";
import { shownPath } from "../paths";
import { leftOut, MOST_ROWS, roomForDestroys, type Row, rowsOf } from "./changes";
import { item, rowItem, type Section } from "./markdown-sections";

/** Where room is short, an edit gives up its rows before another loses its heading. */
const FEWER_ROWS = [1000, 500, 200, 100, 50, 20, 10, 5, 1, 0];

/** Changes that are only noise have a folded section of their own. */
export function reviewSections(reports: readonly Reported[]): Section[] {
  const review = reviewOf(reports, ({ plan }) => plan?.changes.filter(({ isNoise }) => !isNoise) ?? []);
  const namesRoot = reports.length > 1;
  const groups = review.edits.map((group) => ({
    heading: item(headingOf(group, shownPath, AS_CODE)),
    rows: rowsOf(group.shares, { namesRoot, group }),
  }));
  const itemsWith = (most: number): string[] =>
    groups.map(({ heading, rows }) =>
      [heading, ...nested(rows, Math.min(most, roomForDestroys(rows, MOST_ROWS)))].join("\n"),
    );
  const edits: Section = {
    title: review.hasBase ? "Changes from this pull request" : "Changes by edit",
    count: new Set(review.edits.flatMap(({ shares }) => shares.map(({ change }) => change))).size,
    items: itemsWith(Infinity),
    briefer: FEWER_ROWS.map((most) => () => itemsWith(most)),
  };
  const remainders = remaindersOf(review).map(({ title, shares }) => ({
    title,
    count: shares.length,
    items: rowsOf(shares, { namesRoot }).map(rowItem),
  }));
  // That a pull request changes nothing is news when the plan is not empty.
  const none = review.hasBase && remainders.length > 0 ? [{ ...edits, items: ["No change was traced to it."] }] : [];
  return [...(groups.length > 0 ? [edits] : none), ...remainders];
}

function nested(rows: readonly Row[], most: number): string[] {
  const rest = most > 0 && rows.length > most ? [`- ${leftOut(rows.slice(most))}`] : [];
  return [...rows.slice(0, most).map(rowItem), ...rest].map((line) => `  ${line}`);
}
