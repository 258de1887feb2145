// Which provider a resource uses, and which of its versions the code allows.
import { traversalOf } from "../hcl/query";
import { type BlockInstance, type ModuleInstance, typeOf } from "./instances";
import { argumentOf, type Module } from "./module";
import { providerConstraints } from "./versions";

/** The name in its `provider` argument, such as `google-beta`, and then the one that its type implies. */
function providerNamesOf(block: BlockInstance): string[] {
  const chosen = argumentOf(block.declaration.sections, "provider")?.attribute.value;
  const [implied = ""] = typeOf(block).split("_");
  const name = chosen && traversalOf(chosen)?.[0];
  return name === undefined || name === implied ? [implied] : [String(name), implied];
}

export function lockedProviderOf(block: BlockInstance): string | undefined {
  const { config } = block.module;
  return providerNamesOf(block).flatMap((name) => config.lockedVersion(name) ?? [])[0];
}

/** The locked version, and the constraints of the block's module and of those that call it. */
export function providerVersionsOf(block: BlockInstance): string[] {
  const [name = ""] = providerNamesOf(block);
  const locked = lockedProviderOf(block);
  const constraints = modulesUpToRoot(block.module).flatMap((module) => providerConstraints(module, name));
  return locked === undefined ? constraints : [locked, ...constraints];
}

export function modulesUpToRoot({ module, call }: ModuleInstance): Module[] {
  return [module, ...(call ? modulesUpToRoot(call.module) : [])];
}
