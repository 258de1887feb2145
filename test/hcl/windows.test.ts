import { expect, test } from "vitest";
import { windowsOf } from "../../server/src/hcl/edit/windows";
import { parseHcl } from "../../server/src/hcl/parse";

const TEXT = "# top\na { x = 1 }\nb { x = 2 }\n# gap\nc { x = 3 }\nd { x = 4 }\n# end";

test.each([
  [
    ["4", "1"],
    ["a { x = 1 }", "d { x = 4 }"],
  ],
  [
    ["1", "end"],
    ["a { x = 1 }", "d { x = 4 }\n# end"],
  ],
  [["top"], ["# top\na { x = 1 }"]],
  [["2", "gap", "3"], ["b { x = 2 }\n# gap\nc { x = 3 }"]],
])("edits to %j are looked at in %j", (words, expected) => {
  const edits = words.map((word) => {
    const start = TEXT.indexOf(word);
    return { file: "/a.tf", start, end: start + word.length, newText: word };
  });
  const windows = windowsOf(parseHcl("/a.tf", TEXT), edits);
  expect(windows.map(({ text }) => text)).toEqual(expected);
  const covered = windows.flatMap(({ text, edits }) => edits.map(({ start, end }) => text.slice(start, end)));
  expect(covered.sort()).toEqual(words.toSorted());
});
