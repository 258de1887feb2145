import { posix } from "node:path";
import { type Address, formatKey, localName, type ModuleStep, modulePrefix } from "../base/address";
import { getOrCreate, once } from "../base/collections";
import { stringArgument } from "../hcl/query";
import type { CodeFiles } from "./files";
import { downloadedModules, lockedVersions } from "./installed";
import { instanceOf, instancesOf } from "./instances";
import { argumentOf, type Declaration, type Module, readModule } from "./module";
import { type PlanInputs, RootVariables } from "./root-variables";
import type { BlockInstance, ModuleInstance } from "./term";

/** A root module and the tree of modules that it calls. Each is read when it is first needed. */
export class Config {
  readonly root: ModuleInstance;
  readonly rootVariables: RootVariables;
  readonly #modules = new Map<string, Module>();
  readonly #children = new Map<string, ModuleInstance | undefined>();
  readonly #downloaded = once(() => downloadedModules(this.folder, this.files));
  readonly #locked = once(() => lockedVersions(this.folder, this.files));

  constructor(
    readonly folder: string,
    readonly files: CodeFiles,
    plan?: PlanInputs,
  ) {
    this.root = { config: this, module: this.#read(folder), path: [], isOwned: true };
    this.rootVariables = new RootVariables(this.root, files, plan);
  }

  /** The block behind a plan's address. */
  find(address: Address): BlockInstance | undefined {
    const module = this.moduleAt(address.module);
    const declaration = module?.module.find(localName(address));
    return module && declaration && instanceOf(declaration, module, address.key);
  }

  moduleAt(path: readonly ModuleStep[]): ModuleInstance | undefined {
    const call = this.callAt(path);
    return path.length === 0 ? this.root : call && this.calledBy(call);
  }

  /** The `module` block that the path's last step names. */
  callAt(path: readonly ModuleStep[]): BlockInstance | undefined {
    const step = path.at(-1);
    const parent = step && this.moduleAt(path.slice(0, -1));
    const declaration = step && parent?.module.find(`module.${step.name}`);
    return parent && declaration && instanceOf(declaration, parent, step.key);
  }

  /** Undefined when the module isn't on disk, or calls itself. */
  calledBy(call: BlockInstance): ModuleInstance | undefined {
    const { declaration, scope, key } = call;
    return getOrCreate(this.#children, modulePrefix(scope.module.path) + declaration.name + formatKey(key), () => {
      const path = [...scope.module.path, { name: declaration.name.slice("module.".length), key }];
      const local = localSource(declaration);
      const folder = local ?? this.#downloaded().get(path.map(({ name }) => name).join("."));
      if (folder === undefined || isWithin(scope.module, folder)) return undefined;
      return {
        config: this,
        module: this.#read(folder),
        path,
        call,
        isOwned: scope.module.isOwned && local !== undefined,
      };
    });
  }

  /** Every top-level block of the tree, once for each call that reaches it, and without keys. */
  blocks(module = this.root): BlockInstance[] {
    return this.#walk(module, (declaration, parent) => [instanceOf(declaration, parent)]);
  }

  /** As `blocks`, but with one entry for each instance wherever the code decides the keys. */
  instances(): BlockInstance[] {
    return this.#walk(
      this.root,
      (declaration, parent) => instancesOf(declaration, parent) ?? [instanceOf(declaration, parent)],
    );
  }

  /** The version that the lock file pins for a provider, by its type: `aws`. */
  lockedVersion(provider: string): string | undefined {
    return this.#locked().get(provider);
  }

  #walk(
    module: ModuleInstance,
    expand: (declaration: Declaration, module: ModuleInstance) => BlockInstance[],
  ): BlockInstance[] {
    return module.module.declarations
      .flatMap((declaration) => expand(declaration, module))
      .flatMap((block) => {
        const child = block.declaration.block.type.text === "module" ? this.calledBy(block) : undefined;
        return child ? [block, ...this.#walk(child, expand)] : block;
      });
  }

  #read(folder: string): Module {
    return getOrCreate(this.#modules, folder, () => readModule(folder, this.files));
  }
}

/** The folder that a `module` block names by a relative path. */
export function localSource(call: Declaration): string | undefined {
  const section = call.sections.findLast((candidate) => argumentOf([candidate], "source"));
  const source = section && stringArgument(section.block.body, "source")?.replaceAll("\\", "/");
  return source && /^\.\.?(\/|$)/.test(source) ? posix.resolve(posix.dirname(call.file.path), source) : undefined;
}

function isWithin(module: ModuleInstance | undefined, folder: string): boolean {
  return module !== undefined && (module.module.folder === folder || isWithin(module.call?.scope.module, folder));
}
