import type { Span } from "../../base/position";
import { ERROR, makeObject, makeSequence, makeString, UNTRACED } from "../evaluated";
import { STRING } from "../types";
import { type Library, textOf } from "./definition";

/** A field, quoted or bare, and what ends it. */
const FIELD = /("([^"]*(?:""[^"]*)*)"|[^",\n]*?)(,|\r?\n|\r?$)/gy;

interface Field extends Span {
  readonly value: string;
}

export const CSV: Library = {
  csvdecode: {
    parameters: [STRING],
    apply([text], { scope }) {
      if (!scope.budget.afford(textOf(text).length / 2)) return UNTRACED;
      const [names, ...rows] = recordsOf(textOf(text))?.map((record) => record.map(({ value }) => value)) ?? [];
      if (!names || new Set(names).size < names.length || rows.some(({ length }) => length !== names.length))
        return ERROR;
      const objects = rows.map((row) =>
        makeObject(new Map(names.map((name, index) => [name, makeString(row[index] ?? "")]))),
      );
      return makeSequence("list", objects, {
        kind: "object",
        attributes: new Map(names.map((name) => [name, STRING])),
      });
    },
  },
};

/** Empty lines are skipped. Undefined if a quote is out of place. */
export function recordsOf(text: string): Field[][] | undefined {
  const records: Field[][] = [];
  let record: Field[] = [];
  for (const { index: start, 1: written = "", 2: quoted, 3: ending = "" } of text.matchAll(FIELD)) {
    const value = quoted?.replaceAll('""', '"').replaceAll("\r\n", "\n") ?? written;
    record.push({ start, end: start + written.length, value });
    if (ending === ",") continue;
    if (record.length > 1 || written) records.push(record);
    if (!ending.endsWith("\n")) return records;
    record = [];
  }
  return undefined;
}
