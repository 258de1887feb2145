// Compares two versions of a root module. It starts at what was edited and follows references for as long as values
// differ, one argument at a time, so the rest of the code is never evaluated.
import type { InstanceKey } from "../../base/address";
import { getOrCreate } from "../../base/collections";
import type { NameText } from "../../base/names";
import { evaluate, truthOf } from "../../eval/evaluate";
import { type Evaluated, isError, NULL } from "../../eval/evaluated";
import { evaluatorOf } from "../../eval/module-evaluator";
import { trailOf } from "../../eval/origin";
import { type BlockInstance, instanceOf, keywordOf, type ModuleInstance, nameOf } from "../../modules/instances";
import { itemsIn, nameOfPart, type Parts, partsAt, referencesIn } from "../../modules/mentions";
import type { Declaration } from "../../modules/module";
import { LEFT_OUT } from "../../syntax/syntax";
import { conditionsOf, HOLDS_CONDITIONS } from "./conditions";
import type { Counterparts } from "./counterparts";
import type { Differ, Difference } from "./differences";
import { mayStartToFail } from "./failures";

/** Something that a plan would show otherwise. `block` is as it was before. */
export type Alteration = { readonly block: BlockInstance } & (
  | ({ readonly kind: "value"; readonly edited: BlockInstance } & Difference)
  /** `count` or `for_each` gives other keys, or has another mark. */
  | { readonly kind: "instances"; readonly after?: Evaluated }
  /** `holds` is undefined where that depends on something unknown. */
  | { readonly kind: "condition"; readonly holds: false | undefined }
  /** A local, a variable or an output becomes an error, or may. */
  | { readonly kind: "failure"; readonly name: NameText }
  /** A variable whose value is unknown, and may be the one that is edited. */
  | { readonly kind: "variable" }
  /** A Terragrunt unit has another setting, or hands the variable to code of its own. */
  | { readonly kind: "unit" }
  /** Another object's update in place triggers it, or makes a data source wait that it reads. */
  | { readonly kind: "update" }
);

export type ValueAlteration = Extract<Alteration, { kind: "value" }>;

export interface Outcome {
  readonly alterations: readonly Alteration[];
  /** Set when there may be more: a file that doesn't parse, or a module where the search gave up. */
  readonly unsearched?: string;
}

/** These blocks and arguments name addresses, and read no value. */
const ADDRESSING = new Set(["moved", "removed", "import.to", "depends_on"]);
const REPEATING = new Set(["count", "for_each"]);
const TRIGGERS = ["lifecycle", "replace_triggered_by"];
const MOST_COMPARISONS = 500_000;
/** Calls with a count multiply at each level. */
const MOST_MODULES = 10_000;

export class Comparison {
  readonly #alterations: Alteration[] = [];
  /** They come last, since a reader that changes is the plainer objection. */
  readonly #failures: Alteration[] = [];
  readonly #suspected = new Map<ModuleInstance, Parts>();
  readonly #queue: [ModuleInstance, Declaration, part: string][] = [];
  #comparisons = 0;
  #unsearched: string | undefined;

  constructor(
    private readonly counterparts: Counterparts,
    private readonly differ: Differ,
    /** Decides whose readers are compared. A difference that doesn't count may still lead to one that does. */
    private readonly follower = differ,
  ) {}

  suspect(module: ModuleInstance, parts: ReadonlyMap<Declaration, Iterable<string>>): void {
    const suspected = getOrCreate(this.#suspected, module, (): Parts => new Map());
    for (const [declaration, names] of parts) {
      const known = getOrCreate(suspected, declaration, () => new Set<string>());
      for (const name of names) if (known.size < known.add(name).size) this.#queue.push([module, declaration, name]);
    }
  }

  suspectVariable(module: ModuleInstance, variable: Declaration): void {
    this.suspect(module, new Map([[variable, ["default"]]]));
  }

  /** What a reference such as `aws_y.z` gives has changed. */
  suspectReaders(module: ModuleInstance, reference: string): void {
    for (const file of module.module.files) {
      const offsets = referencesIn(file, reference);
      if (offsets.length > 0 && file.errors.some(({ message }) => message !== LEFT_OUT)) this.#unsearched = file.path;
      this.suspect(module, partsAt(module.module, file, offsets));
    }
  }

  finish(): Outcome {
    // The loop also visits what it adds.
    for (const [module, declaration, part] of this.#queue) {
      const isTooWide = this.#comparisons++ > MOST_COMPARISONS || this.#suspected.size > MOST_MODULES;
      if (isTooWide) return { alterations: [], unsearched: module.module.folder };
      this.#visit(instanceOf(declaration, module), part);
    }
    return { alterations: [...this.#alterations, ...this.#failures], unsearched: this.#unsearched };
  }

  #visit(block: BlockInstance, part: string): void {
    const { declaration, module } = block;
    const keyword = keywordOf(block);
    if (keyword === "locals") this.#compareNamed(block, `local.${part}`);
    if (keyword === "locals" || ADDRESSING.has(keyword)) return;
    const repetition = evaluatorOf(module).repetitionOf(declaration);
    // One undefined key stands for all that the code doesn't decide.
    if (!REPEATING.has(part)) for (const key of repetition?.keys ?? [undefined]) this.#compare({ ...block, key }, part);
    else if (repetition) this.#compareRepetition(block);
  }

  #compareNamed(block: BlockInstance, name: string): void {
    const { module } = block;
    const other = this.counterparts.ofModule(module);
    if (other) {
      const [before, after] = [evaluatorOf(module).named(name), evaluatorOf(other).named(name)];
      if (this.follower.isSame(before, after)) return;
      if (mayStartToFail(before, after))
        this.#failures.push({ kind: "failure", block, name: trailOf(before)[0]?.name ?? nameOf(block) });
    }
    const { call } = module;
    if (call && name.startsWith("output.")) this.suspectReaders(call.module, call.declaration.name);
    else this.suspectReaders(module, name);
  }

  #compareRepetition(block: BlockInstance): void {
    const followed = this.counterparts.repetitionOf(block, this.follower);
    const { isSame, after } = followed.isSame ? followed : this.counterparts.repetitionOf(block, this.differ);
    if (!isSame) this.#alterations.push({ kind: "instances", block, after });
    const parts = new Set(block.sections.flatMap((section) => itemsIn(section.block).map(nameOfPart)));
    const compareAll = (key: InstanceKey): void => {
      for (const part of parts) if (!REPEATING.has(part)) this.#compare({ ...block, key }, part);
    };
    followed.refilled.forEach(compareAll);
  }

  #compare(block: BlockInstance, part: string): void {
    const keyword = keywordOf(block);
    if (ADDRESSING.has(part) || ADDRESSING.has(`${keyword}.${part}`)) return;
    this.#comparisons++;
    const edited = this.counterparts.ofBlock(block);
    if (!edited) this.#alterations.push({ kind: "instances", block });
    else if (HOLDS_CONDITIONS.has(`${keyword}.${part}`)) this.#compareConditions(block, edited);
    else if (keyword === "variable") this.#compareNamed(block, block.declaration.name);
    else if (keyword === "output" && block.module.call) this.#compareOutputOfCall(block, edited);
    else if (keyword === "module") this.#compareArgumentOfCall(block, edited, part);
    else if (keyword !== "check") this.#compareValues(block, edited, [keyword === "output" ? "value" : part]);
  }

  #compareOutputOfCall(output: BlockInstance, edited: BlockInstance): void {
    this.#compareNamed(output, output.declaration.name);
    // Only the follower suspects a module that is read whole, so its outputs must answer for themselves.
    if (this.follower !== this.differ) this.#compareValues(output, edited, ["value"]);
  }

  #compareConditions(block: BlockInstance, edited: BlockInstance): void {
    const before = conditionsOf(block);
    for (const [index, condition] of conditionsOf(edited).entries()) {
      const holds = isError(condition) ? false : truthOf(condition);
      if (holds !== true && !this.differ.isSame(before[index] ?? NULL, condition))
        this.#alterations.push({ kind: "condition", block, holds });
    }
    this.#compareValues(block, edited, TRIGGERS);
  }

  #compareArgumentOfCall(call: BlockInstance, edited: BlockInstance, name: string): void {
    const child = call.module.config.calledBy(call);
    const variable = child?.module.find(`var.${name}`);
    if (child && variable) this.suspectVariable(child, variable);
    // A variable that the edit adds has no readers but those that it edits.
    else if (!edited.module.config.calledBy(edited)?.module.find(`var.${name}`))
      this.#compareValues(call, edited, [name]);
  }

  #compareValues(block: BlockInstance, edited: BlockInstance, path: readonly string[]): void {
    for (const difference of this.differ.between(evaluate(block, path), evaluate(edited, path), path))
      this.#alterations.push({ kind: "value", block, edited, ...difference });
  }
}
