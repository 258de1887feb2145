import { expect, test } from "vitest";
import { StringFinder } from "../../server/src/base/string-finder";

test.each([0, 100])("every occurrence is found in order, among %i other strings", (others) => {
  const finder = new StringFinder<string>();
  for (const string of ["baba", "abab", "ababa", "aba"]) finder.add(string, string);
  for (let serial = 0; serial < others; serial++) finder.add(`other ${serial}`, "other");
  expect(finder.find("-ababab").map(({ start, end, label }) => `${start}-${end} ${label}`)).toEqual([
    "1-5 abab",
    "1-6 ababa",
    "2-6 baba",
    "3-7 abab",
  ]);
});
