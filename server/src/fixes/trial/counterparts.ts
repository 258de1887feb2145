// Finds, for a module or a block as it is, the same one in the edited code.
import type { InstanceKey } from "../../base/address";
import { getOrCreate } from "../../base/collections";
import type { Evaluated, Mapping } from "../../eval/evaluated";
import { evaluatorOf } from "../../eval/module-evaluator";
import type { Config } from "../../modules/config";
import { EditedModule } from "../../modules/edited-module";
import { type BlockInstance, instanceOf, type ModuleInstance } from "../../modules/instances";
import type { Differ } from "./differences";

/** For an edit that gives instances other keys. */
export interface Rekeying {
  /** After the edit. */
  readonly keyOf: (block: BlockInstance) => InstanceKey | undefined;
  /** Of an instance, or of anything in it. */
  readonly formerName: (name: string) => string;
}

interface Repetitions {
  /** Both make the same instances. */
  readonly isSame: boolean;
  readonly after?: Evaluated;
  /** The instances that stay, and get another `each.value` or key. */
  readonly refilled: readonly InstanceKey[];
}

export class Counterparts {
  readonly #modules = new Map<ModuleInstance, ModuleInstance | undefined>();

  constructor(
    private readonly after: Config,
    private readonly keyOf: Rekeying["keyOf"] = ({ key }) => key,
  ) {}

  ofModule(module: ModuleInstance): ModuleInstance | undefined {
    return getOrCreate(this.#modules, module, ({ call }) => {
      const edited = call && this.ofBlock(call);
      return call ? edited && this.after.calledBy(edited) : this.after.root;
    });
  }

  ofBlock(block: BlockInstance): BlockInstance | undefined {
    const { declaration } = block;
    const other = this.ofModule(block.module);
    const version = other?.module instanceof EditedModule ? other.module.versionOf(declaration) : declaration;
    return other && instanceOf(version, other, this.keyOf(block));
  }

  repetitionOf(block: BlockInstance, differ: Differ): Repetitions {
    const [before, after] = [block, this.ofBlock(block)].map(
      (one) => one && evaluatorOf(one.module).repetitionOf(one.declaration),
    );
    if (!before || !after || !differ.hasSameMarks(before.value, after.value))
      return { isSame: false, after: after?.value, refilled: [] };
    const [one, other] = [before.value.data, after.value.data];
    if (before.argument === after.argument && "entries" in one && "entries" in other)
      return { ...compareMaps(one, other, differ), after: after.value };
    if (!before.keys || !after.keys) {
      const isSame = before.argument === after.argument && differ.isSame(before.value, after.value);
      return { isSame, after: after.value, refilled: [] };
    }
    const keys = new Set<InstanceKey | undefined>(after.keys);
    const staying = before.keys.filter((key) => keys.has(this.keyOf({ ...block, key })));
    const isSame = staying.length === keys.size && keys.size === before.keys.length;
    // Under a count or a set, an instance has nothing but its key.
    const hasOnlyKeys = before.argument === after.argument && one.kind === other.kind;
    return { isSame, after: after.value, refilled: hasOnlyKeys ? [] : staying };
  }
}

function compareMaps(before: Mapping, after: Mapping, differ: Differ): Repetitions {
  const refilled: string[] = [];
  let isSame = before.entries.size === after.entries.size;
  for (const [key, value] of before.entries) {
    const twin = after.entries.get(key);
    if (!twin) isSame = false;
    else if (!differ.isSame(value, twin)) refilled.push(key);
  }
  return { isSame, refilled };
}
