// Compares the code with the copy of it that plan JSON holds.
import { modulePrefix } from "../../base/address";
import { identifier, named, type NameText } from "../../base/names";
import { oncePer } from "../../base/query";
import { type Text, text } from "../../base/text";
import { bodyOf } from "../../eval/evaluate";
import { namesIn } from "../../modules/bodies";
import { type BlockInstance, blocksOf, keywordOf, type ModuleInstance, nameOf } from "../../modules/instances";
import { argumentOf, type Declaration } from "../../modules/module";
import type { RecordedBody, RecordedModule } from "../../plan/model";
import { differenceAt, isAmong, isRepetition, isWriteOnlySwitch } from "./arguments";
import type { Comparison, Differences, Staleness } from "./comparison";
import { isSetting, settingDiffers } from "./settings";

const RECORDED = new Set(["resource", "data", "module", "variable", "output"]);

/** The blocks that are known to be as recorded. Each lives as long as its file's text stays the same. */
const matchedIn = oncePer<RecordedModule, WeakSet<Declaration>>(() => new WeakSet());

export function* configurationDifferences(comparison: Comparison): Differences {
  const { configuration } = comparison.plan;
  for (const module of configuration ? comparison.modules() : []) {
    const recorded = configuration?.get(modulePrefix(module.path));
    if (!recorded) continue;
    const matched = matchedIn(recorded);
    for (const block of blocksOf(module)) {
      if (!RECORDED.has(keywordOf(block)) || matched.has(block.declaration)) continue;
      const body = recorded.get(block.declaration.name)?.();
      const differences = body
        ? [...blockDifferences(withOwnTree(block), body, recorded, comparison)]
        : [{ why: unknownBlock(nameOf(block)), isOnlyFixed: isExtracted(block.declaration) }];
      if (differences.length === 0) matched.add(block.declaration);
      yield* [...differences, undefined];
    }
    if (!comparison.mayLackBlocks) yield goneBlock(module, recorded);
  }
}

/** Most blocks of a large root module are never parsed. A tree that is dropped at once keeps that saving. */
function withOwnTree(instance: BlockInstance): BlockInstance {
  const sections = instance.sections.map(({ file, block }) => ({ file, block: block.parsedCopy?.() ?? block }));
  return { ...instance, sections };
}

export function unknownBlock(name: NameText): Text {
  return text`the code declares ${name}, which the plan doesn't know`;
}

export function undeclaredBlock(name: NameText): Text {
  return text`the plan has ${name}, which the code doesn't declare`;
}

function goneBlock({ module, path }: ModuleInstance, recorded: RecordedModule): Staleness | undefined {
  // A `check` block's data source is recorded as the module's own.
  const mayBeNested = (name: string): boolean => name.startsWith("data.") && module.all("check").length > 0;
  const gone = [...recorded.keys()].find((name) => !module.find(name) && !mayBeNested(name));
  return gone === undefined
    ? undefined
    : { why: undeclaredBlock(named`${modulePrefix(path)}${identifier(gone)}`), isOnlyFixed: false };
}

function* blockDifferences(
  block: BlockInstance,
  body: RecordedBody,
  recorded: RecordedModule,
  comparison: Comparison,
): Differences {
  const { declaration, module } = block;
  const { adoptions } = comparison;
  const written = bodyOf(block);
  const isNewSecret = (name: string): boolean => !recorded.has(name) && isExtracted(module.module.find(name));
  for (const name of argumentNames(block, body)) {
    const difference = isSetting(block, name)
      ? settingDiffers(block, name, body) && { added: [], removed: [] }
      : differenceAt(written, name, body);
    if (!difference) continue;
    const argument = argumentOf(declaration.sections, name);
    const { added, removed } = difference;
    const isOnlyFixed =
      (added.length > 0 && removed.length === 0 && added.every(isNewSecret)) ||
      (name === "default" && isExtracted(declaration)) ||
      isWriteOnlySwitch(written, name, body) ||
      (comparison.isRekeyed(module) && (isRepetition(name) || added.length + removed.length > 0)) ||
      adoptions.hasAttribute(declaration, name) ||
      (argument !== undefined && adoptions.hasArgument(argument)) ||
      isAmong(written, name, body);
    yield {
      why: text`the code's ${identifier(name)} of ${nameOf(block)} is not the one that was planned`,
      isOnlyFixed,
    };
  }
}

function argumentNames(block: BlockInstance, body: RecordedBody): Iterable<string> {
  const keyword = keywordOf(block);
  if (keyword === "variable") return ["default"];
  if (keyword === "output") return body.has("value") ? ["value"] : [];
  const written = namesIn(block).filter((name) => keyword !== "module" || name !== "providers");
  return new Set([...written, ...body.keys(), "count", "for_each"]);
}

/** A sensitive variable with no default, as is left where a secret was taken out of the code. */
function isExtracted(declaration: Declaration | undefined): boolean {
  const sections = declaration?.block.type.text === "variable" ? declaration.sections : [];
  return argumentOf(sections, "sensitive") !== undefined && !argumentOf(sections, "default");
}
