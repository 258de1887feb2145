// Tells Terraform's JSON files apart.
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
