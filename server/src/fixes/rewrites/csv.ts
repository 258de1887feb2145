// Rewrites one cell of a CSV text, and leaves the rest as it is written.
import type { Path } from "../../base/path";
import { recordsOf } from "../../eval/functions/csv";

/** The path is a row's index and a column's name. */
export function csvWith(text: string, [row, column]: Path, cell: string | undefined): string | undefined {
  const [names, ...rows] = recordsOf(text) ?? [];
  const index = names?.findIndex(({ value }) => value === column);
  const field = rows[Number(row)]?.[index ?? -1];
  if (!field || cell === undefined) return undefined;
  const needsQuotes = text[field.start] === '"' || /[",\r\n]/.test(cell);
  return text.slice(0, field.start) + (needsQuotes ? `"${cell.replaceAll('"', '""')}"` : cell) + text.slice(field.end);
}
