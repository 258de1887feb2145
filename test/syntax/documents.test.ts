import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { applyEdits } from "../../server/src/base/edit";
import { parseDocument } from "../../server/src/syntax/documents/parse";
import { replaceWithValue } from "../../server/src/syntax/edit/literal";
import { constantOf, fingerprint } from "../../server/src/syntax/edit/write";
import { fromPlain } from "../../server/src/value/value";

const TEXTS = [
  "a",
  "b c",
  "",
  "no",
  "1.10",
  "~",
  "x: y",
  "#",
  "p,q",
  "it's",
  '"',
  "l\nm\n",
  "l\nm",
  " s",
  "- d",
  "*e",
  "é",
];
const scalar = fc.oneof(fc.constantFrom(...TEXTS), fc.integer({ min: -2, max: 2 }), fc.boolean(), fc.constant(null));
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("data"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("k", "l", "on", "m n"), tie("data"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

const LAYOUTS = {
  "block style": ["yaml", (value) => stringify(value, { version: "1.1" })],
  "lists without indent": ["yaml", (value) => stringify(value, { version: "1.1", indentSeq: false, nullStr: "" })],
  "CRLF and four spaces": ["yaml", (value) => stringify(value, { version: "1.1", indent: 4 }).replaceAll("\n", "\r\n")],
  "flow style": ["yaml", (value) => stringify(value, { version: "1.1", collectionStyle: "flow", lineWidth: 0 })],
  JSON: ["json-data", (value) => JSON.stringify(value, undefined, 2)],
};

test.each(Object.entries(LAYOUTS))("any value can be written over any other: %s", (_, [syntax, layOut]) => {
  const property = fc.property(data, data, (old, wanted) => {
    const [before, after] = [old, wanted].map((value) => ({ first: 1, value, last: 2 }));
    fc.pre(fingerprint(fromPlain(before)) !== fingerprint(fromPlain(after)));
    const file = parseDocument("a", layOut(before), syntax);
    const edits = replaceWithValue(file, file.root, fromPlain(after));
    expect(edits, file.text).toBeDefined();
    const text = applyEdits(file.text, edits);
    expect(parse(text, { version: "1.1" }), text).toEqual(after);
    expect(constantOf(parseDocument("a", text, syntax).root)).toEqual(fromPlain(after));
  });
  fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 150) });
});
