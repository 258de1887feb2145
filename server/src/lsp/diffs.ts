// Before and after, as two documents for the editor's diff view.
import { URI } from "vscode-uri";
import type { Result } from "../api/results";
import type { AttributeReport, ChangeReport } from "../report/report";
import { type Diff, SCHEME } from "./protocol";
import { changesOf, indexOf } from "./report-index";
import { count, sidesOf } from "./wording";

/** What a URI says of its document. The plan's time is in it so that an editor never shows a side that it kept. */
export interface DiffQuery {
  readonly root: string;
  readonly madeAt?: number;
  readonly address: string;
  /** Every change at the same block as the address. */
  readonly isWholeBlock?: boolean;
  readonly path?: string;
  readonly side: 0 | 1;
}

/** For one attribute, one change, or all changes of a block. Undefined when they have no attributes to compare. */
export function diffOf(
  result: Result,
  changes: readonly ChangeReport[],
  attribute?: AttributeReport,
): Diff | undefined {
  const first = changes.find(({ attributes }) => attributes.length > 0);
  if (!first) return undefined;
  const { address } = first;
  const isWholeBlock = changes.length > 1 || undefined;
  const path = attribute?.path;
  const uriOf = (side: 0 | 1): string => {
    const query: DiffQuery = { root: result.root.id, madeAt: result.plan?.madeAt, address, isWholeBlock, path, side };
    const name = `/diff/${side === 0 ? "before" : "after"}.hcl`;
    return URI.from({ scheme: SCHEME, path: name, query: JSON.stringify(query) }).toString();
  };
  const subject = isWholeBlock ? `${address} and ${count(changes.length - 1, "other")}` : address;
  return { title: `${subject}${path ? `.${path}` : ""} (before ↔ after)`, before: uriOf(0), after: uriOf(1) };
}

export function diffText(result: Result, { address, isWholeBlock, path, side }: DiffQuery): string | undefined {
  const { report, details } = result;
  const named = changesOf(report).find((change) => change.address === address && change.attributes.length > 0);
  if (!named) return undefined;
  const { file, range } = named.place;
  const changes = isWholeBlock ? indexOf(result).changesIn(file) : [named];
  return changes
    .filter(({ place, attributes }) => place.range.start.line === range.start.line && attributes.length > 0)
    .map((change) => {
      const attributes = change.attributes.filter((attribute) => (path ?? attribute.path) === attribute.path);
      const lines = attributes.map(
        (attribute) => `${attribute.path} = ${sidesOf(change, details.valuesOf(attribute, "full"))[side]}\n`,
      );
      return `# ${change.address}\n${lines.join("")}`;
    })
    .join("\n");
}
