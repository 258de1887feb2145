// The changes by edit, for a terminal.
import { type EditGroup, isDestructive, reviewOf } from "../../api/review/grouping";
import { AS_IS, effectsOf, headingOf, remaindersOf } from "../../api/review/words";
import { counted, text } from "../../base/text";
import type { Reported } from "../../report/report";
import { shownPath } from "../paths";
import { type Screen, styled, wrapped } from "../terminal";
import { labelOf, leftOut, MOST_ROWS, roomForDestroys, type Row, rowsOf } from "./changes";

const MOST_EDITS = 50;
const MOST_WITHOUT_EDIT = 100;
const LABEL_WIDTH = "replace ".length;

/** Long lists end in a count, but no destroy or replacement is left out. */
export function reviewBlocks(reports: readonly Reported[], output: Screen): string[] {
  const { colours, width } = output;
  const review = reviewOf(reports, ({ plan }) => plan?.changes ?? []);
  const namesRoot = reports.length > 1;
  const destroys = ({ shares }: EditGroup): boolean => shares.some(({ effect }) => isDestructive(effect));
  const most = Math.max(MOST_EDITS, review.edits.findLastIndex(destroys) + 1);
  const block = (heading: string, rows: readonly Row[], least: number): string =>
    [wrapped(colours.bold(heading), "    ", width), ...rowLines(rows, least, output)].join("\n");
  const edits = review.edits.slice(0, most).map((group) => {
    const rows = rowsOf(group.shares, { namesRoot, group });
    return block(styled(headingOf(group, shownPath, AS_IS), colours), rows, MOST_ROWS);
  });
  const others = review.edits.slice(most);
  const effects = effectsOf(others.flatMap(({ shares }) => shares));
  const summary = text`The rest (${counted(others.length, "more edit")}) ${effects}.`;
  return [
    ...edits,
    ...(others.length > 0 ? [colours.bold(styled(summary, colours))] : []),
    ...remaindersOf(review).map(({ title, shares }) =>
      block(`${title} (${shares.length})`, rowsOf(shares, { namesRoot }), MOST_WITHOUT_EDIT),
    ),
  ];
}

function rowLines(rows: readonly Row[], least: number, { colours, width }: Screen): string[] {
  const most = roomForDestroys(rows, least);
  const lines = rows.slice(0, most).map(({ effect, words }) => {
    const label = labelOf(effect).padEnd(LABEL_WIDTH);
    const line = `  ${isDestructive(effect) ? colours.red(label) : label}${styled(words, colours)}`;
    return wrapped(line, " ".repeat(LABEL_WIDTH + 2), width);
  });
  return rows.length > most ? [...lines, `  ${leftOut(rows.slice(most))}`] : lines;
}
