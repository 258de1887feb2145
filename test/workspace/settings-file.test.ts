import { expect, test } from "vitest";
import { settingsFor } from "../../server/src/workspace/settings-file";

const read = (files, folder = "/repo/live") => settingsFor(folder, (path) => files[path], ["drift/volatile"]);

test("the nearest file wins, and may have comments and trailing commas", () => {
  const { settings, problems } = read({
    "/.driftlens.json": '{ "rules": { "drift/volatile": "error" } }',
    "/repo/.driftlens.json": '// ours\n{ "rules": { "drift/volatile": "off", }, "ownedAttributes": ["*.tags.Bot"] }',
  });
  expect(problems).toEqual([]);
  expect(settings).toEqual({ severities: { "drift/volatile": "off" }, ownedAttributes: ["*.tags.Bot"] });
});

test.each([{}, { "/repo/.driftlens.json": "" }])("the defaults hold with %j", (files) => {
  expect(read(files)).toMatchObject({ settings: { severities: {}, ownedAttributes: [] }, problems: [] });
});

test("excluded paths are written as in .gitignore, from the file's folder", () => {
  const { isExcluded } = read({ "/repo/.driftlens.json": '{ "exclude": ["examples/", "/old.tf"] }' });
  const paths = ["/repo/a/examples/", "/repo/examples/x.tf", "/repo/old.tf", "/repo/a/old.tf", "/repo/", "/examples/"];
  expect(paths.filter(isExcluded)).toEqual(paths.slice(0, 3));
});

test.each([
  ['{ "rules": {} "exclude": [] }', 14, "comma expected"],
  ["[]", 0, "must hold an object"],
  ['{ "rule": {} }', 2, "no such setting"],
  ['{ "rules": { "__proto__": "off" } }', 13, "no such rule"],
  ['{ "rules": { "drift/volatile": false } }', 31, '"off"'],
  ['{ "exclude": "a" }', 13, "list of strings"],
  ['{ "exclude": ["a", 1] }', 19, "list of strings"],
  ['{ "ownedAttributes": ["tags"] }', 22, "a resource type and a path"],
])("%s is refused at its place", (text, character, cause) => {
  expect(read({ "/repo/.driftlens.json": text }).problems).toMatchObject([
    {
      file: "/repo/.driftlens.json",
      range: { start: { line: 0, character } },
      message: expect.stringContaining(cause),
    },
  ]);
});
