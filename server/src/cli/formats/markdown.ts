// A pull request comment: real changes first, and noise folded away.
import { markdown } from "../../base/markdown";
import { counted, prose, type Text, text } from "../../base/text";
import type { ChangeReport, Report } from "../../report/report";
import { shownPath, shownPlace } from "../paths";
import { printable } from "../terminal";
import type { Results } from "./format";
import { entriesOf, type Entry, foldedNotes, planSummary, tally } from "./summary";

/** GitHub takes 65,536 characters. The rest is for our headings, and for a line that a workflow adds. */
const BUDGET = 63_000;
const MOST_ATTRIBUTES = 6;
const SEVERITIES = ["error", "warning", "info"];
const ACTIONS = ["delete", "replace", "forget", "update", "create", "no-op", "read"];

interface Section {
  readonly title?: string;
  readonly isFolded?: boolean;
  readonly items: readonly string[];
}

export function render(results: Results): string {
  const { problems } = results;
  const reports = results.reports.map(({ report }) => report);
  const entries = results.reports.flatMap(entriesOf).sort(by(SEVERITIES, ({ finding }) => finding.severity));
  const changes = reports
    .flatMap((report) => (report.plan?.changes ?? []).map((change) => ({ change, report })))
    .sort(by(ACTIONS, ({ change }) => change.action));
  const changeItems = (isNoise: boolean): string[] =>
    changes
      .filter(({ change }) => change.isNoise === isNoise)
      .map(({ change, report }) => changeItem(change, reports.length > 1 ? report : undefined));
  const isNoise = ({ finding }: Entry): boolean => finding.isNoise && finding.confidence === "certain";
  const sections: Section[] = [
    { items: reports.flatMap(({ plan }) => (plan ? item(text`${shownPath(plan.file)}: ${planSummary(plan)}`) : [])) },
    { title: "Problems", items: problems.map((problem) => item(text`${shownPlace(problem)}: ${problem.message}`)) },
    { title: "Real changes", items: changeItems(false) },
    { title: "Findings", items: entries.filter((entry) => !isNoise(entry)).map(entryItem) },
    { title: "Changes that are only noise", isFolded: true, items: changeItems(true) },
    { title: "Findings about noise", isFolded: true, items: entries.filter(isNoise).map(entryItem) },
  ].filter(({ items }) => items.length > 0);
  return `${["## driftlens", tally(entries, results), ...withinBudget(sections)].join("\n\n")}\n`;
}

function by<Item>(order: readonly string[], keyOf: (item: Item) => string): (one: Item, other: Item) => number {
  return (one, other) => order.indexOf(keyOf(one)) - order.indexOf(keyOf(other));
}

/** Open sections are served before folded ones, each with an even share of what is left, so none starves another. */
function withinBudget(sections: readonly Section[]): string[] {
  const size = ({ items }: Section): number => items.reduce((sum, { length }) => sum + length + 1, 0);
  const rendered = new Map<Section, string>();
  let left = BUDGET;
  for (const isFolded of [undefined, true]) {
    const peers = sections.filter((section) => section.isFolded === isFolded).sort((a, b) => size(a) - size(b));
    for (const [index, section] of peers.entries()) {
      const shown = sectionText(section, left / (peers.length - index));
      rendered.set(section, shown);
      left -= shown.length;
    }
  }
  return sections.flatMap((section) => rendered.get(section) ?? []);
}

function sectionText({ title, isFolded, items }: Section, room: number): string {
  let used = 0;
  const kept = items.filter(({ length }) => (used += length + 1) <= room);
  const cut = kept.length < items.length ? [`- … ${items.length - kept.length} more did not fit in a comment.`] : [];
  const list = [...kept, ...cut].join("\n");
  if (title === undefined) return list;
  const heading = `${title} (${items.length})`;
  return isFolded ? `<details><summary>${heading}</summary>\n\n${list}\n\n</details>` : `### ${heading}\n\n${list}`;
}

function changeItem(
  { action, address, movedFrom, importing, cause, attributes }: ChangeReport,
  among?: Report,
): string {
  const shown = attributes.filter(({ cause }) => cause !== "computed");
  const details = shown
    .toSorted((one, other) => Number(one.isNoise) - Number(other.isNoise))
    .slice(0, MOST_ATTRIBUTES)
    .map(({ path, cause, confidence, forcesReplacement }) => {
      const why = confidence === "likely" ? text`likely ${prose(cause)}` : prose(cause);
      return text`${path} (${why}${prose(forcesReplacement ? ", forces replacement" : "")})`;
    });
  if (shown.length > MOST_ATTRIBUTES) details.push(counted(shown.length - MOST_ATTRIBUTES, "more attribute"));
  if (cause !== undefined && attributes.length === 0) details.push(prose(cause));
  if (importing) details.unshift(prose("imported"));
  if (movedFrom !== undefined) details.unshift(text`moved from ${movedFrom}`);
  const subject = among ? text`${address} in ${shownPath(among.root)}` : text`${address}`;
  const list = details.length > 0 ? `: ${details.map(markdownOf).join(", ")}` : "";
  return `- **${action === "no-op" ? "keep" : action}** ${markdownOf(subject)}${list}`;
}

function entryItem(entry: Entry): string {
  const { severity, rule, confidence, address, place, message } = entry.finding;
  const subject = address === undefined ? [] : text` in ${address}`;
  const heading = text`${rule}${prose(confidence === "likely" ? " (likely)" : "")}${subject} at ${shownPlace(place)}`;
  const fixes = entry.details
    .fixesOf(entry.finding)
    .offered.map(({ title, isPreferred }) => text`${prose(isPreferred ? "Preferred fix" : "Fix")}: ${title}`);
  const notes = [message, ...foldedNotes(entry), ...fixes].map((words) => `  ${item(words)}`);
  return [`- **${severity}** ${markdownOf(heading)}`, ...notes].join("\n");
}

function item(words: Text): string {
  return `- ${markdownOf(words)}`;
}

function markdownOf(words: Text): string {
  return printable(markdown(words));
}
