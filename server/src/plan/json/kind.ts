// Tells Terraform's JSON files apart, and finds where one starts among a wrapper's lines.
export type JsonKind = "plan-json" | "state" | "schema";

const PLAN_KEYS = ["resource_changes", "resource_drift", "output_changes", "planned_values"];

/** From the keys of the outermost object. */
export function kindOf(keys: ReadonlySet<string>): JsonKind | undefined {
  if (PLAN_KEYS.some((key) => keys.has(key))) return "plan-json";
  if (keys.has("lineage") && keys.has("serial")) return "state";
  if (!keys.has("format_version")) return undefined;
  if (keys.has("provider_schemas")) return "schema";
  return keys.has("values") ? "state" : undefined;
}

/** The most that a logger may put before the JSON on its line. */
const MAX_PREFIX = 400;
export const START_LENGTH = MAX_PREFIX + 100;

/**
 * Matches at the start of a line, up to the brace of JSON that Terraform wrote. A line that starts with `::` is a
 * GitHub Actions command, in which the setup-terraform wrapper repeats the output.
 */
export const PREFIXED_START = new RegExp(
  String.raw`^(?! *::)[^\n"{]{0,${MAX_PREFIX}}(?=\{\s*"format_version"\s*:)`,
  "m",
);

/** The start of any JSON object, even if it is cut off at once. */
export const OBJECT_START = /^\s*\{\s*(?:["}]|$)/;
