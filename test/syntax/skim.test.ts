import fc from "fast-check";
import { expect, test } from "vitest";
import { parseHcl } from "../../server/src/syntax/parse";
import { lacks } from "../../server/src/syntax/query";
import { TOKENS } from "./invariants";

const PLAIN = String.raw`resource "acme_log" "a" {
  name  = "a-\"b\"-${"$"}{var.stage}"
  days  = -30
  zones = ["a", local.b,
    3,
  ]
  tags = {
    inner = {
      for = true
    }
  }

  rule {
    port = acme_port.a.id
  }
}
`;

const blockOf = (text: string) => parseHcl("/a.tf", text).body.blocks[0];

function treeOf(text: string) {
  const { body, errors, comments } = parseHcl("/a.tf", text);
  const blocks = body.blocks.map(({ start, end, labels, body }) => ({ start, end, labels, body }));
  return { blocks, errors, comments };
}

test.each([PLAIN, PLAIN.replaceAll("\n", "\r\n")])("a plain resource is parsed when its body is asked for", (text) => {
  const block = blockOf(text);
  expect([lacks(block, "count"), lacks(block, "port"), block.unparsed !== undefined]).toEqual([true, false, true]);
  expect(block.body.attributes.map(({ name }) => name.text)).toEqual(["name", "days", "zones", "tags"]);
});

test.each([
  ["a comment", PLAIN.replace("-30", "30 # driftlens-ignore")],
  ["an escape that could spell a name", PLAIN.replace("a-", "\\u0061")],
  ["an error", PLAIN.replace("-30", "")],
  ["a block in an object", PLAIN.replace("inner =", "inner")],
])("a resource with %s is parsed at once", (_, text) => {
  expect(blockOf(text).unparsed).toBeUndefined();
});

test("skimming changes no tree, and hides no error or comment", () => {
  const header = PLAIN.indexOf("\n");
  const change = fc.tuple(fc.integer({ min: header, max: PLAIN.length }), fc.nat(3), fc.constantFrom("", ...TOKENS));
  let skimmed = 0;
  fc.assert(
    fc.property(fc.array(change, { maxLength: 2 }), (changes) => {
      const text = changes.reduce((all, [at, cut, token]) => all.slice(0, at) + token + all.slice(at + cut), PLAIN);
      if (blockOf(text)?.unparsed !== undefined) skimmed++;
      // A tab in the header is enough to be left to the parser.
      expect(treeOf(text)).toEqual(treeOf(text.replace(" ", "\t")));
    }),
    { seed: 1, numRuns: 3000 },
  );
  expect(skimmed).toBeGreaterThan(1000);
});
