import { expect, test } from "vitest";
import { withBundled } from "../../server/src/facts/bundled/schema";
import { TABLES } from "../../server/src/facts/bundled/tables";
import { NO_SCHEMA } from "../../server/src/facts/schema";
import { writeOnlyFacts } from "../../server/src/facts/write-only";

const schema = withBundled(NO_SCHEMA);

/** The dotted paths below a row of a bundled table that are write-only, and have a sensitive twin. */
function twinsIn(rows: Map<string, string>, key: string): string[] {
  const row = rows.get(key) ?? "";
  return [...row.matchAll(/([^ :]+):([a-zA-Z]+)(\d*)/g)].flatMap(([, name, codes, inner]) => {
    if (codes.startsWith("s") && new RegExp(`(?:^| )${name}_wo:s?w`).test(row)) return [name];
    return inner === "" || !hasTwins(rows, inner) ? [] : twinsIn(rows, inner).map((path) => `${name}.${path}`);
  });
}

const known = new Map<Map<string, string>, Map<string, boolean>>();

/** Some types nest one block thousands of times. */
function hasTwins(rows: Map<string, string>, key: string): boolean {
  const answers = known.get(rows) ?? known.set(rows, new Map()).get(rows);
  if (!answers.has(key)) answers.set(key, twinsIn(rows, key).length > 0);
  return answers.get(key);
}

test("the facts cover the write-only twins of the bundled schemas, and nothing else", () => {
  const twins = TABLES.flatMap(({ name, rows }) => {
    const byKey = new Map(rows.split("\n").map((row) => row.split("=") as [string, string]));
    const types = [...byKey.keys()].filter((key) => key.startsWith("_"));
    return types.flatMap((key) => twinsIn(byKey, key).map((path) => `${name}${key}.${path}`));
  });
  expect([...writeOnlyFacts().keys()].sort()).toEqual(twins.sort());
});

test("a twin that can be switched to has its argument's shape, and a version argument", () => {
  const unfit = [...writeOnlyFacts()].filter(([key, { obstacle }]) => {
    const [type, ...path] = key.split(".");
    const shapeOf = (suffix: string) => schema.attribute(type, [...path.slice(0, -1), path.at(-1) + suffix])?.shape;
    return !obstacle && (shapeOf("") !== shapeOf("_wo") || !(shapeOf("_wo_version") ?? shapeOf("_wo_revision")));
  });
  expect(unfit).toEqual([]);
});
