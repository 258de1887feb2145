import { expect, test } from "vitest";
import { skeletonOf } from "../../server/src/syntax/edit/skeleton";

test.each([
  ['x = "b = # \\" {"', "x = xxxxxxxxxxxx"],
  ['x = 1 # "b" = {', "x = 1 #xxxxxxxx"],
  ['x = "http://b" // c', "x = xxxxxxxxxx #xxx"],
  ['b "c" {\r\n  x = "" # e\r\n}', "b xxx {\r\n  x = xx #xx\r\n}"],
])("%j is blanked alike with and without the parser", (text, skeleton) => {
  expect(skeletonOf(text)).toBe(skeleton);
  expect(skeletonOf(`/**/\n${text}`)).toBe(`xxxx\n${skeleton}`);
});
