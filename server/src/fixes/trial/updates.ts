// A new mark or a write-only argument changes no value, and Terraform still plans an update in place for it. Some code
// reacts to the update itself: a trigger fires, and a data source waits for the apply, so all that it gives is unknown.
import { getOrCreate } from "../../base/collections";
import { contains } from "../../base/position";
import type { Config } from "../../modules/config";
import { type BlockInstance, blocksOf, instanceOf, keywordOf, type ModuleInstance } from "../../modules/instances";
import { lifecycleArgument } from "../../modules/lifecycle";
import { partsAt, referencesIn } from "../../modules/mentions";
import { type Declaration, mentions } from "../../modules/module";
import { providerBlockOf } from "../../modules/providers";
import { textOf } from "../../syntax/query";
import type { SourceFile } from "../../syntax/syntax";
import type { Alteration, Outcome } from "./comparison";
import { readersOf } from "./readers";

/** `updated` are resources, or calls of modules that aren't on disk. Keys are disregarded. */
export function setOffByUpdating(code: Config, updated: readonly BlockInstance[]): Outcome {
  const calls = [...new Set(updated.map(({ declaration }) => declaration))].flatMap((one) => code.callsOf(one));
  const triggered = calls.flatMap(triggeredBy);
  if (triggered.length > 0) return { alterations: triggered.map(setOff) };
  const mayWait = code.modules().some(({ module }) => module.all("data").length + module.all("module").length > 0);
  const waiting = mayWait ? new Dependents(calls).waiting() : [];
  const unseen = waiting.filter((block) => keywordOf(block) === "module");
  if (unseen.length > 0) return { alterations: unseen.map(setOff) };
  const { alterations, unsearched } = readersOf(
    code,
    waiting.map((block) => ({ block, path: [] })),
  );
  // An output has the same value again after the apply.
  const readers = alterations.map(({ block }) => block).filter((block) => keywordOf(block) !== "output");
  return { alterations: readers.map(setOff), unsearched };
}

function setOff(block: BlockInstance): Alteration {
  return { kind: "update", block };
}

/** An update keeps the `id`. Terraform takes any other attribute for changed once its mark is. */
function triggeredBy({ declaration, module }: BlockInstance): BlockInstance[] {
  const readers = partsNaming(module, declaration.name).filter(([, part]) => part === "lifecycle");
  return readers.flatMap(([reader]) => {
    const triggers = lifecycleArgument(reader.declaration, "replace_triggered_by");
    if (!triggers) return [];
    const { file, attribute } = triggers;
    const offsets = offsetsOf(file, declaration.name);
    const items = attribute.value.kind === "tuple" ? attribute.value.items : [attribute.value];
    const naming = items.filter((item) => offsets.some((start) => contains(item, { start, end: start })));
    return naming.some((item) => !/^[\w-]+\.[\w-]+(?:\[[^\]]*\])?\.id$/.test(textOf(file, item))) ? reader : [];
  });
}

/** Walks Terraform's graph, which is made of references and not of values, away from the updated blocks. */
class Dependents {
  readonly #followed = new Map<ModuleInstance, Set<string>>();
  readonly #queue: [ModuleInstance, name: string][] = [];
  readonly #waiting: BlockInstance[] = [];

  constructor(private readonly updated: readonly BlockInstance[]) {}

  /** The data sources that wait for the updates, and the calls of modules out of sight that may hold one. */
  waiting(): BlockInstance[] {
    for (const block of this.updated) {
      const readers = partsNaming(block.module, block.declaration.name).map(([reader]) => reader);
      this.#waiting.push(...readers.filter((reader) => keywordOf(reader) === "data"));
      this.#reach(block);
    }
    // The loop also visits what it adds.
    for (const [module, name] of this.#queue)
      for (const [reader, part] of partsNaming(module, name)) this.#visit(reader, part);
    return this.#waiting;
  }

  #visit(block: BlockInstance, part: string): void {
    const { declaration, module } = block;
    const keyword = keywordOf(block);
    if (keyword === "locals") this.#follow(module, `local.${part}`);
    else if (keyword === "provider") for (const user of usersOf(declaration, module.config)) this.#reach(user);
    else if (keyword === "module") this.#visitCall(block, part);
    else if (!["moved", "removed", "import"].includes(keyword)) this.#reach(block);
    if (keyword === "data" && part === "depends_on") this.#waiting.push(block);
  }

  #visitCall(call: BlockInstance, part: string): void {
    const child = call.module.config.calledBy(call);
    this.#reach(call);
    if (child?.module.find(`var.${part}`)) this.#follow(child, `var.${part}`);
    else {
      const inner = blocksInside(call);
      for (const block of inner) this.#reach(block);
      if (part === "depends_on") this.#waiting.push(...inner.filter((block) => keywordOf(block) !== "resource"));
    }
  }

  #reach(block: BlockInstance): void {
    const { declaration, module } = block;
    // One with a condition waits for all that it depends on, however indirectly.
    if (keywordOf(block) === "data" && mentions(block, /\b(?:pre|post)condition\b/)) this.#waiting.push(block);
    if (keywordOf(block) !== "output") this.#follow(module, declaration.name);
    if (module.call) this.#reach(module.call);
  }

  #follow(module: ModuleInstance, name: string): void {
    const names = getOrCreate(this.#followed, module, () => new Set<string>());
    if (names.size < names.add(name).size) this.#queue.push([module, name]);
  }
}

/** Its resources and data sources at any depth. A call stands for them where its module isn't on disk. */
function blocksInside(call: BlockInstance): BlockInstance[] {
  const child = call.module.config.calledBy(call);
  if (!child) return [call];
  return blocksOf(child).flatMap((block) => (keywordOf(block) === "module" ? blocksInside(block) : ifObject(block)));
}

function usersOf(provider: Declaration, code: Config): BlockInstance[] {
  return code
    .blocks()
    .flatMap(ifObject)
    .filter((block) => providerBlockOf(block)?.declaration === provider);
}

function ifObject(block: BlockInstance): BlockInstance[] {
  return ["resource", "data"].includes(keywordOf(block)) ? [block] : [];
}

function partsNaming(module: ModuleInstance, name: string): [BlockInstance, part: string][] {
  return module.module.files
    .flatMap((file) => [...partsAt(module.module, file, offsetsOf(file, name))])
    .flatMap(([declaration, parts]) =>
      [...parts].map((part): [BlockInstance, string] => [instanceOf(declaration, module), part]),
    );
}

/** A data source may have a resource's type and name. */
function offsetsOf(file: SourceFile, name: string): number[] {
  const [type = ""] = name.split(".");
  return referencesIn(file, name).filter((dot) => !file.text.endsWith(`data.${type}`, dot));
}
