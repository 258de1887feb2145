// Rewrites one cell of a CSV text, and leaves the rest as it is written.
import type { Path } from "../../base/path";
import type { Span } from "../../base/position";

/** A field, quoted or bare, and what ends it. Unlike `csvdecode`, this keeps offsets in a text with CRLF. */
const FIELD = /("[^"]*(?:""[^"]*)*"|[^",\r\n]*)(,|\r?\n|\r?$)/gy;

interface Field extends Span {
  readonly written: string;
}

/** The path is a row's index and a column's name. */
export function csvWith(text: string, [row, column]: Path, cell: string | undefined): string | undefined {
  const [names, ...rows] = recordsOf(text);
  const index = names?.findIndex(({ written }) => written === column || written === quoted(String(column)));
  const field = rows[Number(row)]?.[index ?? -1];
  if (!field || cell === undefined) return undefined;
  const needsQuotes = field.written.startsWith('"') || /[",\r\n]/.test(cell);
  return text.slice(0, field.start) + (needsQuotes ? quoted(cell) : cell) + text.slice(field.end);
}

function quoted(cell: string): string {
  return `"${cell.replaceAll('"', '""')}"`;
}

function recordsOf(text: string): Field[][] {
  const records: Field[][] = [[]];
  for (const { index: start, 1: written = "", 2: ending } of text.matchAll(FIELD)) {
    records.at(-1)?.push({ start, end: start + written.length, written });
    if (ending !== ",") records.push([]);
  }
  return records.filter(([first, second]) => !!second || !!first?.written);
}
