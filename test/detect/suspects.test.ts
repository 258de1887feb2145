import { expect, test } from "vitest";
import { mayHoldSecret } from "../../server/src/detect/written/candidates";
import { literalSecretsOf, secretText } from "../../server/src/detect/written/literals";
import { withBundled } from "../../server/src/facts/bundled/schema";
import { NO_SCHEMA } from "../../server/src/facts/schema";
import { Config } from "../../server/src/modules/config";
import { memoryFiles, ROOT } from "../support/engine";
import { base64, GITHUB_TOKEN, KEY } from "./samples";

const NAMES = ["a", "cookie", "ci_pat", "ci_pats", "PWD", "login", "mysql", "echo", String.raw`"pa\u0073sword"`];
const TEXTS = [
  KEY,
  GITHUB_TOKEN,
  `Cookie: sid=${KEY}`,
  `Bearer ${KEY}`,
  `redis://:${KEY}@cache`,
  `mysql -p${KEY}`,
  `redis-cli -a ${KEY}`,
  `app:${KEY}@tcp(db)`,
  base64(`export DB_PASSWORD=${KEY}\n`),
];
const FORMS = ['"X"', '["X"]', '{ b = "X" }', 'sensitive("X")', "<<-E\n  X\n  E\n"];

const configOf = (text: string) => new Config(ROOT, memoryFiles({ "main.tf": text }));
const resource = (name: string, value: string) => `resource "acme_a" "a" {\n  env = {\n ${name} = ${value}\n }\n}\n`;

test("passing over blocks by their text loses no secret", () => {
  const values = TEXTS.flatMap((text) => FORMS.map((form) => form.replace("X", text)));
  let found = 0;
  for (const code of NAMES.flatMap((name) => values.map((value) => resource(name, value)))) {
    // A schema that doesn't say what it masks has every resource searched.
    const [quick, thorough] = [withBundled(NO_SCHEMA), NO_SCHEMA].map((schema) =>
      literalSecretsOf(configOf(code), schema, () => [])().map(secretText),
    );
    expect(quick, code).toEqual(thorough);
    found += thorough.length;
  }
  expect(found).toBeGreaterThan(300);
});

test("an ordinary block is passed over", () => {
  expect(mayHoldSecret(configOf(resource("stage", '"test"')).blocks()[0], withBundled(NO_SCHEMA))).toBe(false);
});
