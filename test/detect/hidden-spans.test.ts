import { expect, test } from "vitest";
import { hiddenSpansOf, occurrencesIn, spansAfter, textsTakenOut } from "../../server/src/api/private/hidden-spans";
import { applyEdits } from "../../server/src/base/edit";
import type { Span } from "../../server/src/base/position";

const textsAt = (text: string, spans: readonly Span[]) => spans.map(({ start, end }) => text.slice(start, end));

test.each([
  ['a\r\nb = "tulip" # anvil\r\n', 'a\r\nb = "(sensitive)" # (sensitive)\r\n', ["tulip", "anvil"]],
  ["a, b, c", "(sensitive), (sensitive)", ["a, b, c"]],
  ["a\n", "a\n", []],
])("what is hidden of %j", (text, masked, hidden) =>
  expect(textsAt(text, hiddenSpansOf(text, masked))).toEqual(hidden),
);

test.each([
  [{ start: 0, end: 1, newText: "long" }, ["tulip"]],
  [{ start: 2, end: 2, newText: "x" }, ["tulip"]],
  [{ start: 7, end: 7, newText: "x" }, ["tulip"]],
  [{ start: 3, end: 4, newText: "xx" }, ["txxlip"]],
  [{ start: 0, end: 4, newText: "x" }, ["lip"]],
  [{ start: 2, end: 7, newText: "var.a" }, []],
])("a span follows the edit %j", (edit, hidden) => {
  const spans = spansAfter([{ start: 2, end: 7 }], [edit]);
  expect(textsAt(applyEdits("a tulip b", [edit]), spans)).toEqual(hidden);
});

test("text that an edit moves is found where it lands", () => {
  const taken = textsTakenOut("# old: tulip", [{ start: 2, end: 12 }], [{ start: 0, end: 12, newText: "" }]);
  expect(occurrencesIn("a # old: tulip\n", taken)).toEqual([{ start: 4, end: 14 }]);
});
