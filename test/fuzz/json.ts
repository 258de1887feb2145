import { deepStrictEqual, ok } from "node:assert";
import { readSchema } from "../../server/src/facts/schema-reader";
import { Refusal } from "../../server/src/plan/json/fragment";
import { readPlanJson } from "../../server/src/plan/json/read";
import { scanText } from "../../server/src/plan/json/scan";
import { jsonStart } from "../../server/src/plan/json/start";
import { sniff } from "../../server/src/plan/sniff";
import { fuzz } from "./driver";

const KEYS = ["address", "change", "actions", "after", "after_sensitive", "__proto__", "resources", "format_version"];
const TOKENS = [
  ...'{}[]",:\\ \n\r0.-eé😀',
  ...["{}", "[]", '""', '\\"', "true", "null", "12345678901234567890", "1e5", "::", "```", "[a] tofu: "],
  ...KEYS.map((key) => `"${key}":`),
  '{"address":"a.b","change":{"actions":["update"]}},',
  '{"planned_values":{}}',
  '"name":"a",',
];
const CHANGE = '{"resource_changes":[{"address":"a.b","change":{"actions":["update"],"after":';
const OPENINGS = [
  ...["", "log\n", '{"format_version":"1.2",', '{"resource_changes":[', '{"resource_changes":[{"address":"'],
  ...[CHANGE, `${CHANGE}"`, '{"values":{"root_module":{"resources":[', '{"provider_schemas":{'],
];

/** Any error but a refusal is a failure. */
function read(path: string, text: string) {
  const bytes = Buffer.from(text);
  sniff(bytes);
  jsonStart(text);
  const schema = readSchema(path, bytes);
  if ("attribute" in schema) schema.attribute("provider.aws", ["assume_role", "tags", "a"]);
  try {
    return scanText(readPlanJson(path), text);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Where `JSON.parse` reads the text too, skipping must not have lost a change. */
function check(path: string, text: string): void {
  const plans = read(path, text)?.plans ?? [];
  const lineCount = text.split("\n").length;
  for (const change of plans.flatMap(({ changes }) => changes)) ok(change.rangeOf(["tags", 0]).end.line < lineCount);
  const entries = parsed(text)?.resource_changes;
  if (plans.length !== 1 || !Array.isArray(entries)) return;
  const updates = entries.filter(({ mode, change }) => mode !== "ephemeral" && String(change?.actions) === "update");
  deepStrictEqual(plans[0].counts.change, updates.length);
}

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

fuzz({
  samples: /(plan|state|schema)\.json$|json\/.*\.json$/,
  tokens: TOKENS,
  openings: OPENINGS.map((text) => ["plan.json", text] as const),
  read,
  check,
});
