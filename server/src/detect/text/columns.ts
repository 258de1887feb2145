// The columns of a CSV file whose headings name credentials, as in the files that a cloud's console hands out.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import type { Credential } from "../credential";
import { isNameOfCredential } from "../masked-names";
import { linesOf } from "./cursor";
import { isBlank } from "./verdicts";

const HEADINGS = /^\ufeff?(?:"?[A-Za-z][\w -]{0,60}"?,){1,40}"?[A-Za-z][\w -]{0,60}"?\r?\n/;
const CELL = /(?:"((?:[^"]|""){0,4096})"|[^,]*),/g;

/** Only a text that starts with its headings is taken for such a table. */
export function secretCellsIn(text: string): Credential[] {
  const headings = HEADINGS.exec(text)?.[0] ?? "";
  const names = headings
    .replace(/["\ufeff]/g, "")
    .trim()
    .split(",");
  if (!names.some(isNameOfCredential)) return [];
  return linesOf(text, { start: headings.length, end: text.length }).flatMap((row) => {
    const cells = cellsOf(text, row);
    return (cells.length < names.length ? [] : cells).flatMap((cell, column): Credential | [] => {
      const name = names[column] ?? "";
      const isSecret = isNameOfCredential(name) && !isBlank(text.slice(cell.start, cell.end));
      return isSecret ? { ...cell, name, what: "a secret", strength: "faint" } : [];
    });
  });
}

function cellsOf(text: string, row: Span): Span[] {
  return matchesIn(`${text.slice(row.start, row.end)},`, CELL).map(({ 0: cell, 1: quoted, index }) => {
    const start = row.start + index + (quoted === undefined ? 0 : 1);
    return { start, end: start + (quoted?.length ?? cell.length - 1) };
  });
}
