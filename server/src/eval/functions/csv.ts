import { ERROR, makeObject, makeSequence, makeString, UNTRACED } from "../evaluated";
import { STRING } from "../types";
import { type Library, textOf } from "./definition";

/** A field, quoted or bare, and what ends it. */
const FIELD = /(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))(,|\n|$)/gy;

export const CSV: Library = {
  csvdecode: {
    parameters: [STRING],
    apply([text], { scope }) {
      if (!scope.budget.afford(textOf(text).length / 2)) return UNTRACED;
      const [names, ...rows] = recordsOf(textOf(text)) ?? [];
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
function recordsOf(text: string): string[][] | undefined {
  const records: string[][] = [];
  let record: string[] = [];
  for (const [, quoted, bare = "", end] of text.replace(/\r(?=\n|$)/g, "").matchAll(FIELD)) {
    record.push(quoted?.replaceAll('""', '"') ?? bare);
    if (end === ",") continue;
    if (record.length > 1 || quoted !== undefined || bare) records.push(record);
    if (!end) return records;
    record = [];
  }
  return undefined;
}
