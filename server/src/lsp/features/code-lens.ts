import type { CodeLens, CodeLensParams } from "vscode-languageserver";
import type { Result } from "../../api/results";
import { groupBy } from "../../base/collections";
import type { ChangeReport } from "../../report/report";
import { diffOf } from "../diffs";
import { SHOW_DIFF } from "../protocol";
import { indexOf } from "../report-index";
import type { Session } from "../session";
import { pathOf } from "../uris";
import { actionOf, count } from "../wording";

export function provideCodeLenses(session: Session): void {
  session.connection.onCodeLens(session.client.guarded((params) => codeLenses(params, session)));
}

async function codeLenses({ textDocument: { uri } }: CodeLensParams, session: Session): Promise<CodeLens[]> {
  const file = pathOf(uri);
  if (file === undefined || (await session.client.settings(uri)).codeLens === false) return [];
  const results = (await session.analyser.resultsFor(file)).filter(({ plan }) => plan);
  const outline = session.outlineOf(file);
  return results.flatMap((result) => {
    const blocks = groupBy(indexOf(result).changesIn(file), ({ place }) => place.range.start.line);
    // A finding in a block may be about another address, as after a rename.
    const findings = groupBy(indexOf(result).findingsIn(file), ({ place }) => outline?.blockLineAt(place.range.start));
    return [...blocks].map(([line, changes]) => {
      const own = changes.flatMap((change) => indexOf(result).findingsOn(change));
      const { size } = new Set([...own, ...(findings.get(line) ?? [])]);
      const title = (results.length > 1 ? `${session.labelOf(result.root.id)}: ` : "") + titleOf(changes, size, result);
      const diff = session.client.options.hasViews ? diffOf(result, changes) : undefined;
      return {
        range: { start: { line, character: 0 }, end: { line, character: 0 } },
        command: diff ? { title, command: SHOW_DIFF, arguments: [diff] } : { title, command: "" },
      };
    });
  });
}

/** `update 2 instances, create 1 instance · 2 findings`. */
function titleOf(changes: readonly ChangeReport[], findings: number, result: Result): string {
  const isStale = changes.some(({ address }) => indexOf(result).isAffected(address));
  const actions = [...groupBy(changes, actionOf)].map(([action, { length }]) =>
    changes.length > 1 ? `${action} ${count(length, "instance")}` : action,
  );
  const notes = changes.every(({ isFixedInCode }) => isFixedInCode)
    ? ["fixed in code; plan again"]
    : [changes.every(({ isNoise }) => isNoise) && "only noise", isStale && "stale"];
  return [`Plan: ${actions.join(", ")}`, findings > 0 && count(findings, "finding"), ...notes]
    .filter(Boolean)
    .join(" · ");
}
