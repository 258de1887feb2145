// A provider's default tags and labels, which it lays under each resource's own.
import type { Path } from "../base/path";
import { at, evaluate, isAbsent } from "../eval/evaluate";
import { type Evaluated, NULL, UNKNOWN, withData } from "../eval/evaluated";
import { input, unknownFrom } from "../eval/members";
import { overlaid } from "../eval/overlay";
import { PROVIDER_DEFAULTS, type ProviderDefaults } from "../facts/provider-defaults";
import type { BlockInstance } from "../modules/instances";
import { providerBlockOf } from "../modules/providers";
import { isSame } from "../value/compare";
import type { AttributeDiff } from "./diff";

/** As `evaluate`, but an attribute such as `tags_all`, which no code sets, has what the provider makes of the code. */
export function evaluateMerged(block: BlockInstance, path: Path): Evaluated {
  const [name = "", ...inner] = path;
  const defaults = PROVIDER_DEFAULTS.find(({ merged }) => merged.includes(String(name)));
  if (!defaults || !isAbsent(evaluate(block, [name]))) return evaluate(block, path);
  return at(overlaid([defaultsOf(block, defaults), evaluate(block, [defaults.own])].map(asLayer)), inner);
}

/**
 * For a diff at one key that the provider gives, or gave: that diff in the merged attribute. A refresh lists a default
 * tag that was changed outside among the resource's own tags too.
 */
export function inheritedDiff(diff: AttributeDiff): AttributeDiff | undefined {
  const { resource, path, remote, planned } = diff;
  const [name = "", key, deeper] = path;
  const defaults = PROVIDER_DEFAULTS.find(({ own, merged }) => [own, ...merged].includes(String(name)));
  if (!defaults || !resource.block || key === undefined || deeper !== undefined) return undefined;
  if (name !== defaults.own) return diff;
  const twin = resource.diffAt([defaults.merged[0], key]);
  const isInherited = planned.kind === "null" && twin.planned.kind === "string" && isSame(remote, twin.remote);
  return isInherited && at(defaultsOf(resource.block, defaults), [key]).data.kind !== "unknown" ? twin : undefined;
}

/** Unknown without a `provider` block, which Terragrunt may generate. */
export function defaultsOf(block: BlockInstance, { setting }: ProviderDefaults): Evaluated {
  const provider = providerBlockOf(block);
  return provider ? evaluate(provider, setting) : input(UNKNOWN, "provider");
}

/** A map that isn't written is null, and still says where it would go. */
function asLayer(value: Evaluated): Evaluated {
  if (isAbsent(value)) return withData(value, NULL);
  return ["map", "object", "null", "unknown"].includes(value.data.kind) ? value : unknownFrom({ from: [value] });
}
