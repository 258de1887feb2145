// What `fix` left alone, why, and the flags that select it.
import { withoutKeys } from "../base/address";
import { groupBy } from "../base/collections";
import { named, shellWord } from "../base/names";
import { counted, prose, type Text, text } from "../base/text";
import type { Details, ReportedFinding } from "../report/report";
import { shownPath, shownPlace } from "./paths";
import type { Selection } from "./selection";

export interface LeftFixes {
  readonly lines: readonly Text[];
  /** Undefined when nothing is left. */
  readonly total?: Text;
  readonly hasWithheld: boolean;
}

/** `folder` is given where the command covers other root modules too, and then goes before the flags. */
export interface OpenFinding {
  readonly finding: ReportedFinding;
  readonly details: Details;
  readonly folder?: string;
}

export function leftFixes(findings: readonly OpenFinding[], { includes, takes, choose }: Selection): LeftFixes {
  const open = findings.filter(({ finding, details }) => includes(finding) && !choose(finding, details));
  const entries = open.map(({ finding, details, folder }) => ({
    finding,
    operand: folder === undefined ? named`` : named`${shellWord(shownPath(folder))} `,
    offered: details.fixesOf(finding).offered.filter(({ kind }) => takes(kind)),
    withheld: details.fixesOf(finding).withheld.filter(({ kind }) => takes(kind)),
  }));
  const left = entries.filter(({ offered, withheld }) => offered.length + withheld.length > 0);
  // The instances of a block have the same to say.
  const alike = groupBy(left, ({ finding: { rule, place }, offered, withheld }) =>
    JSON.stringify([rule, place, offered.map(({ title }) => title), withheld]),
  );
  const atBlock = groupBy(left, ({ finding }) => withoutKeys(finding.address ?? ""));
  const rulesAt = new Map([...atBlock].map(([block, all]) => [block, new Set(all.map(({ finding }) => finding.rule))]));
  const lines = [...alike.values()].flatMap(([first, ...others]): Text[] => {
    if (!first) return [];
    const { finding, operand, offered, withheld } = first;
    const more = others.length > 0 ? text` and ${others.length} more` : [];
    const block = withoutKeys(finding.address ?? "");
    const rule = block && rulesAt.get(block)?.size === 1 ? named`` : named` --rule ${finding.rule}`;
    const address = finding.address
      ? named` --address ${shellWord(others.length > 0 ? block : finding.address)}`
      : named``;
    return [
      text`Not fixed: ${prose(shownPlace(finding.place))} [${prose(finding.rule)}]${finding.address ? text` ${finding.address}` : []}${more}`,
      ...offered.flatMap(({ kind, title, caution }) => [
        text`  ${named`${operand}--kind ${kind}${rule}${address}`}: ${title}`,
        ...(caution ? [text`    ${caution}`] : []),
      ]),
      ...withheld.map(({ kind, reason }) => text`  ${prose(kind)} is withheld. ${reason}`),
    ];
  });
  const total = left.length > 0 ? text`Left alone: ${counted(left.length, "finding")}.` : undefined;
  return { lines, total, hasWithheld: left.some(({ withheld }) => withheld.length > 0) };
}
