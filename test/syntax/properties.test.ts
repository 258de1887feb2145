import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/base/edit";
import { setArgument } from "../../server/src/syntax/edit/body";
import { addIgnoredChanges } from "../../server/src/syntax/edit/lifecycle";
import { replaceWithValue } from "../../server/src/syntax/edit/literal";
import { constantOf, write } from "../../server/src/syntax/edit/write";
import { parseHcl } from "../../server/src/syntax/parse";
import { textOf } from "../../server/src/syntax/query";
import { fromPlain } from "../../server/src/value/value";
import { TOKENS, checkTree } from "./invariants";

const NATIVE = `# head
resource "a" "b" {
  name = "x-\${var.y[0].z}" # why
  list = [for k, v in var.m : upper(k) if v != null]
  text = <<-EOT
    %{ if a ~} b \${c} %{ endif }
  EOT
  tags = { a = 1, "b" = [1, 2] }

  lifecycle {
    ignore_changes = [
      a.*.b, /* c */
    ]
  }
}

locals { a = f(b...) ? -1 : (2) }
`;
const JSON_SYNTAX = JSON.stringify(
  { resource: { a: { b: { name: 'é\n${var.y["z"]}', n: [1, null], lifecycle: { ignore_changes: ["a.b"] } } } } },
  null,
  2,
);
const SAMPLES = [
  ["/a.tf", NATIVE],
  ["/a.tf", NATIVE.replaceAll("\n", "\r\n")],
  ["/a.tf.json", JSON_SYNTAX],
];
const RUNS = { seed: 1, numRuns: 1000 };

const mutated = fc
  .tuple(
    fc.constantFrom(...SAMPLES),
    fc.array(fc.tuple(fc.nat(NATIVE.length), fc.nat(4), fc.constantFrom("", ...TOKENS)), { maxLength: 3 }),
  )
  .map(([[path, text], changes]) =>
    parseHcl(
      path,
      changes.reduce((result, [at, cut, token]) => result.slice(0, at) + token + result.slice(at + cut), text),
    ),
  );

test.each(SAMPLES)("every prefix gives a sound tree (%#)", (path, text) => {
  expect(parseHcl(path, text).errors).toEqual([]);
  for (let end = 0; end < text.length; end++) checkTree(parseHcl(path, text.slice(0, end)));
});

test("every mutation gives a sound tree", () => {
  fc.assert(fc.property(mutated, checkTree), RUNS);
});

test("an edit adds no error and loses no comment", () => {
  let made = 0;
  fc.assert(
    fc.property(mutated, (file) => {
      for (const block of file.body.blocks) {
        for (const edits of [setArgument(file, block, "added", "[\n  1,\n]"), addIgnoredChanges(file, block, ["c"])]) {
          if (!edits) continue;
          made++;
          const result = parseHcl(file.path, applyEdits(file.text, edits));
          expect(result.errors.length).toBeLessThanOrEqual(file.errors.length);
          expect(result.comments.map((span) => textOf(result, span))).toEqual(
            file.comments.map((span) => textOf(file, span)),
          );
        }
      }
    }),
    RUNS,
  );
  expect(made).toBeGreaterThan(RUNS.numRuns);
});

test("a literal that is rewritten stands for the new value", () => {
  const word = fc.constantFrom("a", "b", "for", "c d", "${e}", "%{", '"\\\n', "é");
  const { plain } = fc.letrec((tie) => ({
    plain: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(word, fc.integer({ min: -1, max: 2 }), fc.constantFrom(null, true)),
      fc.array(tie("plain"), { maxLength: 5 }),
      fc.dictionary(word, tie("plain"), { maxKeys: 3 }),
    ),
  }));
  const list = fc.array(plain, { maxLength: 5 }).map(fromPlain);
  fc.assert(
    fc.property(list, list, fc.boolean(), fc.boolean(), (before, after, multiline, isJson) => {
      const code = write(before, { dialect: isJson ? "json" : "native", multiline });
      const file = isJson ? parseHcl("/a.tfvars.json", `{"a": ${code}}`) : parseHcl("/a.tfvars", `a = ${code}\n`);
      const edits = replaceWithValue(file, file.body.attributes[0].value, after) ?? [];
      const result = parseHcl(file.path, applyEdits(file.text, edits));
      expect(result.errors).toEqual([]);
      expect(constantOf(result.body.attributes[0].value)).toEqual(after);
    }),
    RUNS,
  );
});
