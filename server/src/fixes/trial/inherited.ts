// An edit to a provider's default tags is one to the tags of each resource that inherits them.
import { groupBy } from "../../base/collections";
import { evaluateMerged } from "../../diff/provider-defaults";
import { expand } from "../../eval/instances";
import { defaultsSetBy, type ProviderDefaults } from "../../facts/provider-defaults";
import type { Config } from "../../modules/config";
import { addressOf, type BlockInstance, keywordOf, typeOf } from "../../modules/instances";
import { providerBlockOf } from "../../modules/providers";
import { holds } from "../../value/value";
import type { Alteration } from "./comparison";
import type { Differ } from "./differences";

/** A provider's alteration stays as it is where not all that inherit from it can be found. */
export function withInherited(alterations: readonly Alteration[], after: Config, differ: Differ): Alteration[] {
  const byDefaults = groupBy(alterations, (alteration) => {
    const isOfProvider = alteration.kind === "value" && keywordOf(alteration.block) === "provider";
    return isOfProvider ? defaultsSetBy(String(alteration.path[0])) : undefined;
  });
  return [...byDefaults].flatMap(([defaults, some]) => {
    const heirs =
      defaults &&
      heirsOf(
        some.map(({ block }) => block),
        defaults,
      );
    return heirs ? heirs.flatMap((heir) => alterationsOf(heir, defaults, after, differ)) : some;
  });
}

function heirsOf(providers: readonly BlockInstance[], defaults: ProviderDefaults): BlockInstance[] | undefined {
  const [first] = providers;
  const names = new Set(providers.map(({ declaration }) => declaration));
  const heirs: BlockInstance[] = [];
  for (const block of first?.module.config.blocks() ?? []) {
    const keyword = keywordOf(block);
    if (keyword === "module" && !block.module.config.calledBy(block)) return undefined;
    if (keyword !== "resource" && typeOf(block) !== defaults.dataSource) continue;
    const provider = providerBlockOf(block);
    if (provider && !names.has(provider.declaration)) continue;
    if (keyword !== "resource") return undefined;
    const instances = expand(block);
    // A module may know the provider by another local name.
    if (!provider && instances.some((one) => takes(one, defaults) ?? isOfAny(one, providers))) return undefined;
    for (const one of provider ? instances : []) if (takes(one, defaults) !== false) heirs.push(one);
  }
  return heirs;
}

function isOfAny(block: BlockInstance, providers: readonly BlockInstance[]): boolean {
  return providers.some((provider) => typeOf(provider).split("-")[0] === typeOf(block).split("_")[0]);
}

/** Undefined where the plan doesn't show the resource's attributes. Some types keep their labels in a nested block. */
function takes(block: BlockInstance, { merged }: ProviderDefaults): boolean | undefined {
  const address = addressOf(block);
  const attributes = address && block.module.config.inputs?.attributesOf?.(address);
  if (attributes?.kind !== "object") return undefined;
  return holds(attributes, (part) => part.kind === "object" && merged.some((name) => part.entries.has(name)));
}

function alterationsOf(
  block: BlockInstance,
  { merged }: ProviderDefaults,
  after: Config,
  differ: Differ,
): Alteration[] {
  const address = addressOf(block);
  const edited = address && after.find(address);
  if (!edited) return [{ kind: "instances", block }];
  return merged.flatMap((name) =>
    differ
      .between(evaluateMerged(block, [name]), evaluateMerged(edited, [name]), [name])
      .map((difference): Alteration => ({ kind: "value", block, edited, ...difference })),
  );
}
