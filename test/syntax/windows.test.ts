import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/base/edit";
import { replaceExpression } from "../../server/src/syntax/edit/body";
import { windowsOf } from "../../server/src/syntax/edit/windows";
import { parseHcl } from "../../server/src/syntax/parse";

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

test("in JSON syntax, a window is a file with one block, unless an edit lies outside it", () => {
  const text = '{"resource": {"t": {"a": {"x": 1}, "b": {"x": 2}}}}';
  const edited = (...words: string[]) => {
    const edits = words.map((word) => ({ start: text.indexOf(word), end: text.indexOf(word) + 1, newText: "0" }));
    return windowsOf(parseHcl("/a.tf.json", text), edits).map((window) => applyEdits(window.text, window.edits));
  };
  expect(edited("2")).toEqual(['{"resource":{"t":{"b":{"x": 0}}}}']);
  expect(edited("1", "2")).toEqual([text.replace(/\d/g, "0")]);
});

test("comments after neighbouring blocks stay lined up", () => {
  const file = parseHcl("/a.tf", "a { x = 1 } # a\nb { x = 2 } # b\nc { x = 3 } # c\n");
  const edits = replaceExpression(file, file.body.blocks[1].body.attributes[0].value, "200");
  expect(applyEdits(file.text, edits)).toBe("a { x = 1 }   # a\nb { x = 200 } # b\nc { x = 3 }   # c\n");
});
