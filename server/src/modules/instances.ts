// The uses of a module, and the instances of a block.
import {
  type Address,
  formatKey,
  type InstanceKey,
  modulePrefix,
  type ModuleStep,
  type ResourceMode,
} from "../base/address";
import { asName, type NameText } from "../base/names";
import { onceOn, oncePer, type QueryHolder } from "../base/query";
import type { Config } from "./config";
import { argumentOf, type Declaration, type Module, type Section } from "./module";

/** One use of a module: the root, or one call with its key. */
export interface ModuleInstance extends QueryHolder {
  readonly config: Config;
  readonly module: Module;
  readonly path: readonly ModuleStep[];
  readonly call?: BlockInstance;
  /** False for a downloaded module, which the next `init` would overwrite. */
  readonly isOwned: boolean;
}

/** One instance of a top-level block. Without a key, a repeated block stands for any of its instances. */
export interface BlockInstance {
  readonly declaration: Declaration;
  readonly sections: readonly Section[];
  readonly module: ModuleInstance;
  readonly key?: InstanceKey;
}

const MODES = new Map<string, ResourceMode>([
  ["resource", "managed"],
  ["data", "data"],
  ["ephemeral", "ephemeral"],
]);

export function instanceOf(declaration: Declaration, module: ModuleInstance, key?: InstanceKey): BlockInstance {
  return { declaration, sections: declaration.sections, module, key };
}

const keylessIn = onceOn((module: ModuleInstance) =>
  oncePer((declaration: Declaration) => instanceOf(declaration, module)),
);

/** The same object each time, for a query to be kept under. */
export function keylessOf(declaration: Declaration, module: ModuleInstance): BlockInstance {
  return keylessIn(module)(declaration);
}

/** Some or all of a module's top-level blocks, without keys. */
export function blocksOf(module: ModuleInstance, declarations = module.module.declarations): BlockInstance[] {
  return declarations.map((declaration) => instanceOf(declaration, module));
}

export function isRepeated({ sections }: Declaration): boolean {
  return (argumentOf(sections, "for_each") ?? argumentOf(sections, "count")) !== undefined;
}

/** Whether it is one instance: it has a key where it needs one, and so has each module call on the way. */
export function hasKeys({ declaration, key, module }: BlockInstance): boolean {
  return (key !== undefined || !isRepeated(declaration)) && (!module.call || hasKeys(module.call));
}

/** The block's first label: for a resource, its type. */
export function typeOf({ declaration }: BlockInstance): string {
  return declaration.block.labels[0]?.text ?? "";
}

/** The `resource`, `data`, `variable` or other keyword that the block starts with. */
export function keywordOf({ declaration }: BlockInstance): string {
  return declaration.block.type.text;
}

/** As findings name the block: `module.a["x"].aws_y.z[0]`, `var.x`, `provider.x.alias`. */
export function nameOf({ declaration, module, key }: BlockInstance): NameText {
  return asName(modulePrefix(module.path) + declaration.name + formatKey(key));
}

/** Undefined for a block that is no resource or data source. */
export function addressOf({ declaration: { block }, module, key }: BlockInstance): Address | undefined {
  const mode = MODES.get(block.type.text);
  const [type, name] = block.labels;
  return mode && type && name && { module: module.path, mode, type: type.text, name: name.text, key };
}
