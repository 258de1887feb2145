// Compares two versions of a root module. It starts at what was edited and follows references for as long as values
// differ, so the rest of the code is never evaluated.
import { formatKey, type InstanceKey, modulePrefix } from "../../base/address";
import { getOrCreate } from "../../base/collections";
import { evaluate, truthOf } from "../../eval/evaluate";
import { type Evaluated, isError, NULL, SENSITIVE } from "../../eval/evaluated";
import { evaluatorOf } from "../../eval/module-evaluator";
import type { Input } from "../../eval/origin";
import { LEFT_OUT } from "../../hcl/syntax";
import { namesIn } from "../../modules/bodies";
import type { Config } from "../../modules/config";
import { type BlockInstance, instanceOf, keywordOf, type ModuleInstance } from "../../modules/instances";
import { attributesAt, declarationsAt, mentionsIn } from "../../modules/mentions";
import type { Declaration } from "../../modules/module";
import { conditionsOf } from "./conditions";
import { Differ, type Difference } from "./differences";

/** Something that a plan would show otherwise. `block` is as it was before. */
export type Alteration = { readonly block: BlockInstance } & (
  | ({ readonly kind: "value"; readonly edited: BlockInstance; readonly isDormant: boolean } & Difference)
  /** `count` or `for_each` gives other keys, or has another mark. */
  | { readonly kind: "instances"; readonly after?: Evaluated }
  /** `holds` is undefined where that depends on something unknown. */
  | { readonly kind: "condition"; readonly holds: false | undefined }
);

export interface Outcome {
  readonly alterations: readonly Alteration[];
  /** Set when there may be more: a file that doesn't parse, or a module where the search gave up. */
  readonly unsearched?: string;
}

/** These read values too, though they are no part of a block's own. */
const ALSO_READING = ["provisioner", "connection"];
/** These name addresses, and read no value. */
const ADDRESSING = new Set(["moved", "removed"]);
const MOST_VISITS = 200_000;

export class Comparison {
  readonly #alterations: Alteration[] = [];
  readonly #due = new Map<string | Declaration, Set<string>>();
  readonly #queue: (() => void)[] = [];
  readonly #differ: Differ;
  #unsearched: string | undefined;

  constructor(
    private readonly after: Config,
    isAltered: (input: Input) => boolean = () => false,
  ) {
    // A module's outputs are looked up one by one, so nothing vouches for all of them.
    const isModule = ({ block, path }: Input): boolean =>
      block !== undefined && path.length === 0 && keywordOf(block) === "module";
    this.#differ = new Differ((input) => isModule(input) || isAltered(input));
  }

  finish(): Outcome {
    // The loop also runs the visits that it adds.
    for (const [count, visit] of this.#queue.entries()) {
      if (count > MOST_VISITS) return { alterations: [], unsearched: this.after.folder };
      visit();
    }
    return { alterations: this.#alterations, unsearched: this.#unsearched };
  }

  /** `offsets` say which of a `locals` block's values are meant. Without them, all are. */
  suspect(module: ModuleInstance, declaration: Declaration, offsets?: readonly number[]): void {
    const keyword = declaration.block.type.text;
    if (keyword === "locals") {
      for (const { name } of offsets ? attributesAt(declaration, offsets) : declaration.block.body.attributes)
        this.#once(module, `local.${name.text}`, () => this.#compareNamed(module, `local.${name.text}`));
    } else if (!ADDRESSING.has(keyword)) this.#once(module, declaration, () => this.#compareBlock(module, declaration));
  }

  /** What a reference such as `aws_y.z` gives has changed. */
  suspectReaders(module: ModuleInstance, name: string): void {
    for (const file of module.module.files) {
      const offsets = mentionsIn(file).get(name.slice(name.lastIndexOf(".") + 1)) ?? [];
      if (offsets.length > 0 && file.errors.some(({ message }) => message !== LEFT_OUT)) this.#unsearched = file.path;
      for (const declaration of declarationsAt(module.module, file, offsets))
        this.suspect(module, declaration, offsets);
    }
  }

  #once(module: ModuleInstance, subject: string | Declaration, visit: () => void): void {
    const visits = getOrCreate(this.#due, subject, () => new Set<string>());
    if (visits.size < visits.add(modulePrefix(module.path)).size) this.#queue.push(visit);
  }

  #compareNamed(module: ModuleInstance, name: string): void {
    const twin = this.after.moduleAt(module.path);
    if (twin && this.#differ.isSame(evaluatorOf(module).named(name), evaluatorOf(twin).named(name))) return;
    const { call } = module;
    if (call && name.startsWith("output.")) this.suspectReaders(call.module, call.declaration.name);
    else this.suspectReaders(module, name);
  }

  #compareBlock(module: ModuleInstance, declaration: Declaration): void {
    const whole = instanceOf(declaration, module);
    const twin = this.#twinOf(whole);
    if (!twin) return;
    const keys = this.#keysOf(whole, twin);
    for (const key of keys.length > 0 ? keys : [undefined]) {
      const [block, edited] = [
        { ...whole, key },
        { ...twin, key },
      ];
      this.#compareConditions(block, edited);
      this.#compareInstance(block, edited, keys.length === 0 || isDormant(module));
    }
  }

  #twinOf(block: BlockInstance): BlockInstance | undefined {
    const { declaration, module } = block;
    const other = this.after.moduleAt(module.path);
    // Blocks such as `import` have no name to tell them apart.
    const namesakes = ({ module }: ModuleInstance): Declaration[] =>
      module.all(keywordOf(block)).filter(({ name }) => name === declaration.name);
    const isNamed = module.module.find(declaration.name) === declaration;
    const twin =
      other &&
      (isNamed ? other.module.find(declaration.name) : namesakes(other)[namesakes(module).indexOf(declaration)]);
    if (!other || !twin) this.#alterations.push({ kind: "instances", block });
    return other && twin && instanceOf(twin, other);
  }

  /** One undefined key stands for all that the code doesn't decide. */
  #keysOf(block: BlockInstance, twin: BlockInstance): readonly (InstanceKey | undefined)[] {
    const [before, after] = [block, twin].map((one) => evaluatorOf(one.module).repetitionOf(one.declaration));
    if (!before && !after) return [undefined];
    const isSame =
      before &&
      after?.argument === before.argument &&
      (before.keys && after.keys
        ? before.keys.map(formatKey).join() === after.keys.map(formatKey).join()
        : this.#differ.isSame(before.value, after.value));
    if (!isSame || ((before.value.marks ^ after.value.marks) & SENSITIVE) !== 0)
      this.#alterations.push({ kind: "instances", block, after: after?.value });
    return before?.keys ?? [undefined];
  }

  #compareConditions(block: BlockInstance, edited: BlockInstance): void {
    const before = conditionsOf(block);
    for (const [index, condition] of conditionsOf(edited).entries()) {
      const holds = isError(condition) ? false : truthOf(condition);
      if (holds !== true && !this.#differ.isSame(before[index] ?? NULL, condition))
        this.#alterations.push({ kind: "condition", block, holds });
    }
  }

  #compareInstance(block: BlockInstance, edited: BlockInstance, isDormant: boolean): void {
    const { declaration, module } = block;
    const keyword = keywordOf(block);
    if (keyword === "check") return;
    if (keyword === "variable" || (keyword === "output" && module.call)) {
      this.#compareNamed(module, declaration.name);
      return;
    }
    const child = keyword === "module" ? module.config.calledBy(block) : undefined;
    const names = keyword === "output" ? ["value"] : [...namesIn(block), ...namesIn(edited), ...ALSO_READING];
    for (const name of new Set(names)) {
      const [before, after] = [evaluate(block, [name]), evaluate(edited, [name])];
      const variable = child?.module.find(`var.${name}`);
      if (child && variable && !this.#differ.isSame(before, after)) this.suspect(child, variable);
      // A variable that the edit adds has no readers but those that it edits.
      if (variable || (child && this.after.calledBy(edited)?.module.find(`var.${name}`))) continue;
      for (const difference of this.#differ.between(before, after, [name]))
        this.#alterations.push({ kind: "value", block, edited, isDormant, ...difference });
    }
  }
}

/** It is in a call that has no instance here, though it may have one with other inputs. */
function isDormant({ call }: ModuleInstance): boolean {
  if (!call) return false;
  return evaluatorOf(call.module).repetitionOf(call.declaration)?.keys?.length === 0 || isDormant(call.module);
}
