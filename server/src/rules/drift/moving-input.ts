import { listOf, sentences, type Text, text } from "../../base/text";
import { type AttributeDiff, partDiffs } from "../../diff/diff";
import { wordsForEdit } from "../../diff/evidence-words";
import { evaluateMerged } from "../../diff/provider-defaults";
import { fitsPlan } from "../../diff/provider-filled";
import { locate, placeOfHop } from "../../eval/locate";
import { type Source, sourcesOf } from "../../eval/sources";
import { ignoreChanges } from "../../fixes/ignore-changes";
import { type BlockInstance, nameOf } from "../../modules/instances";
import { knownAdvice } from "../advice";
import type { Related, Rule } from "../rule";
import { cameBack, nameOfDiff, unedited, wasChangedByRefresh } from "./evidence";

interface MovingInput extends Related {
  readonly name: Text;
}

export const movingInput: Rule = {
  id: "drift/moving-input",
  severity: "warning",
  docs: {
    summary: "Nobody edited the code, but an input gives a new value.",
    why: "A data source, another state's output, a resource that has changed since, a `-var` flag or a `TF_VAR_` variable can give another value on each run: the newest image, say, or a token that expires. The rule needs git's history, or `--base`, to show that no edit turns the stored value into the planned one. A plan doesn't hold what the input gave before, so the finding is only likely.",
    remedy:
      "If the new value is wanted, apply it. If not, pin the input in the code, or ignore changes to the attribute.",
    example: {
      failing: {
        "main.tf": 'variable "image" {}\n\nresource "acme_host" "web" {\n  image = var.image\n}\n',
      },
      fixed: { "main.tf": 'resource "acme_host" "web" {\n  image = "base-41"\n}\n' },
      plan: [{ address: "acme_host.web", remote: { image: "base-41" }, planned: { image: "base-42" } }],
      variables: { image: "base-42" },
      isUnedited: true,
    },
  },

  explain(diff, context) {
    const { resource, path, remote, planned } = diff;
    const { block } = resource;
    if (!block || planned.kind === "unknown" || !unedited(diff, context)) return undefined;
    if (partDiffs(diff).length > 0 || fitsPlan(remote, diff) || wasChangedByRefresh(diff)) return undefined;
    if (cameBack(diff, context) || knownAdvice("drift/overridden", diff)) return undefined;
    const inputs = inputsOf(diff, block);
    if (inputs.length === 0) return undefined;
    const names = listOf(inputs.map(({ name }) => name));
    const { lastEdit } = unedited(diff, context) ?? {};
    const folder = context.code.files.unit?.folder ?? context.code.folder;
    return {
      evidence: [],
      message: sentences(
        lastEdit
          ? text`No edit alone changes ${nameOfDiff(diff)} in this way, so ${names} has likely given a new value. The edit at ${wordsForEdit(lastEdit, folder)} may be a part of it.`
          : text`No edit changes ${nameOfDiff(diff)}, so ${names} has likely given a new value, unless the API keeps another one than it is given.`,
        resource.forcesReplacement(path) && text`That replaces this object.`,
        text`Apply it if it is wanted. If not, pin the input, or ignore the attribute.`,
      ),
      related: inputs.map(({ place, message }) => ({ place, message })),
      fixes: [
        ignoreChanges(resource, [path], { preference: "optional", consequence: text`the new value won't be applied` }),
      ],
    };
  },
};

function inputsOf({ path }: AttributeDiff, block: BlockInstance): MovingInput[] {
  const sources = sourcesOf(evaluateMerged(block, path), { everyBranch: true });
  const inputs = sources
    .filter(({ isSure, isSelector }) => isSure || isSelector)
    .flatMap((source) => inputAt(source, block) ?? []);
  return [...new Map(inputs.map((input) => [JSON.stringify(input.name), input])).values()];
}

function inputAt(source: Source, { module: { config } }: BlockInstance): MovingInput | undefined {
  if (source.kind === "block") {
    return {
      name: text`${nameOf(source.block)}`,
      place: locate(source.block),
      message: text`The value is read from here.`,
    };
  }
  const hop = source.kind === "input" ? source.trail.at(-1) : undefined;
  const isRoots = hop?.kind === "variable" && hop.name !== undefined && config.root.module.find(hop.name);
  if (!isRoots || !config.inputs?.variables.has(hop.name.slice("var.".length))) return undefined;
  return { name: text`${hop.name}`, place: placeOfHop(hop), message: text`No file gives it the plan's value.` };
}
