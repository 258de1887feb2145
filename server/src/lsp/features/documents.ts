// The documents that exist only in the server: the sides of a diff, and pasted text.
import { URI } from "vscode-uri";
import { type DiffQuery, diffText } from "../diffs";
import type { Session } from "../session";
import { pathOf } from "../uris";

const GONE = "# This is no longer in the plan.\n";
const NO_JSON = "Plan JSON holds secrets in clear, so it isn't shown here. Its changes are in the plan view.\n";

export function provideDocuments(session: Session): void {
  session.connection.workspace.textDocumentContent.on(
    session.client.guarded(async ({ uri }) => {
      const { query } = URI.parse(uri);
      return { text: (query ? await diffSide(query, session) : pasted(pathOf(uri), session)) ?? GONE };
    }),
  );
}

async function diffSide(query: string, { analyser }: Session): Promise<string | undefined> {
  const parsed = JSON.parse(query) as DiffQuery;
  const result = await analyser.current(parsed.root);
  return result && diffText(result, parsed);
}

function pasted(file: string | undefined, { analyser }: Session): string | undefined {
  const holders = analyser.results.filter(({ root }) => root.documents.some((document) => document.file === file));
  const [first, ...others] = holders.map(({ report }) => report);
  if (file === undefined || !first) return undefined;
  const lines = first.excerpt(file, 0, Infinity);
  // Each root knows secrets of its own.
  return lines.length > 0 ? others.reduce((text, report) => report.mask(text), lines.join("\n")) : NO_JSON;
}
