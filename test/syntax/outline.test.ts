import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outlineOf } from "../../server/src/syntax/native/outline";
import { parseHcl } from "../../server/src/syntax/parse";

const shapeOf = ({ body }) =>
  body.blocks.map(({ start, end, type, labels, body }) => ({ start, end, type, labels, body: JSON.stringify(body) }));

test("an outline has the blocks that the parser finds, in every case's code", () => {
  const cases = join(import.meta.dirname, "../cases");
  const files = readdirSync(cases, { recursive: true }).filter((name) => name.endsWith(".tf"));
  const outlines = files.flatMap((name) => outlineOf(name, readFileSync(join(cases, name), "utf8")) ?? []);
  expect(outlines.length).toBeGreaterThan(0.9 * files.length);
  for (const outline of outlines) expect(shapeOf(outline)).toEqual(shapeOf(parseHcl(outline.path, outline.text)));
});

test.each([
  'resource "a" "b" {\n  x = <<E\n}\nresource "c" "d" {\nE\n}\n',
  'resource "a" "b" {\n  /*\n}\n*/\n}\n',
  'resource "a" "b" {\n  }\n  resource "c" "d" {\n}\n',
  'resource "a" "b" {\n  x {\n}\n  y = 1\n}\n',
  'variable "a" {}\nlocals {\r\n  x = 1\r\n}\r\n',
  '/*\nresource "a" "b" {\n}\n*/\n',
])("another layout gives the same blocks, or no outline: %j", (text) => {
  const parsed = parseHcl("main.tf", text);
  expect(shapeOf(outlineOf("main.tf", text) ?? parsed)).toEqual(shapeOf(parsed));
});

test("an outline shares with another version just the blocks that stand unchanged", () => {
  const code = (...values) => values.map((value, at) => `resource "a" "b${at}" {\n  x = ${value}\n}\n`).join("");
  const other = outlineOf("main.tf", code(1, 2, 3, 4, 5));
  const text = code(1, 9, 3, 44, 5);
  const outline = outlineOf("main.tf", text, other);
  expect(shapeOf(outline)).toEqual(shapeOf(parseHcl("main.tf", text)));
  expect(outline.body.blocks.map((one) => other.body.blocks.includes(one))).toEqual([true, false, true, false, false]);
});
