import { posix } from "node:path";
import { type Address, formatKey, localName, modulePrefix, type ModuleStep } from "../base/address";
import { getOrCreate, groupBy, once, oncePer } from "../base/collections";
import { stringArgument } from "../hcl/query";
import type { SourceFile } from "../hcl/syntax";
import type { CodeFiles } from "./files";
import { downloadedModules, lockedVersions } from "./installed";
import { blocksOf, instanceOf, instancesOf, keywordOf } from "./instances";
import { argumentOf, type Declaration, type Module, readModule } from "./module";
import { type PlanInputs, RootVariables } from "./root-variables";
import type { BlockInstance, ModuleInstance } from "./term";

/** A root module and the tree of modules that it calls. Each is read when it is first needed. */
export class Config {
  readonly root: ModuleInstance;
  readonly rootVariables: RootVariables;
  readonly #folders = new Map<string, Module>();
  readonly #children = new Map<string, ModuleInstance | undefined>();
  readonly #counts = new Map<Declaration, number>();
  readonly #foreignFolders = new Set<string>();
  readonly #downloaded = once(() => downloadedModules(this.folder, this.files));
  readonly #modulesByFolder = once(() => groupBy(this.modules(), ({ module }) => module.folder));
  readonly #locked = once(() => lockedVersions(this.folder, this.files));

  /** Every module of the tree, once for each call that reaches it, and without keys. */
  readonly modules = once((): readonly ModuleInstance[] => this.#modulesFrom(this.root));
  /** The top-level blocks of those modules, without keys. */
  readonly blocks = once((): readonly BlockInstance[] => this.modules().flatMap((module) => blocksOf(module)));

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
      const isOwned = scope.module.isOwned && local !== undefined;
      if (!isOwned) this.#foreignFolders.add(folder);
      return { config: this, module: this.#read(folder), path, call, isOwned };
    });
  }

  /** A block, once for each call that reaches its module. */
  callsOf(declaration: Declaration): BlockInstance[] {
    const modules = this.#modulesByFolder().get(posix.dirname(declaration.file.path)) ?? [];
    return modules.map((module) => instanceOf(declaration, module));
  }

  /** The `module` blocks that call this code, anywhere in the tree. */
  callersOf(module: Module): BlockInstance[] {
    return this.blocks().filter((block) => keywordOf(block) === "module" && this.calledBy(block)?.module === module);
  }

  /** A block's instances, in each instance of its module. Where the code doesn't decide the keys, one stands for all. */
  expand({ declaration, scope: { module } }: BlockInstance): BlockInstance[] {
    const modules = module.call ? this.expand(module.call).flatMap((call) => this.calledBy(call) ?? []) : [module];
    return modules.flatMap((parent) => instancesOf(declaration, parent) ?? instanceOf(declaration, parent));
  }

  /** Over all calls of its module, as `expand` counts them. */
  instanceCount(declaration: Declaration): number {
    return getOrCreate(
      this.#counts,
      declaration,
      () => this.callsOf(declaration).flatMap((call) => this.expand(call)).length,
    );
  }

  /** The code and the variable files that have been read so far. */
  sourceFiles(): SourceFile[] {
    return [...[...this.#folders.values()].flatMap(({ files }) => files), ...this.rootVariables.files()];
  }

  isDownloaded(path: string): boolean {
    return /\/\.(terraform|terragrunt-cache)\//.test(path) || this.#foreignFolders.has(posix.dirname(path));
  }

  /** The version that the lock file pins for a provider, by its type: `aws`. */
  lockedVersion(provider: string): string | undefined {
    return this.#locked().get(provider);
  }

  #modulesFrom(parent: ModuleInstance): ModuleInstance[] {
    const children = blocksOf(parent, parent.module.all("module")).flatMap((call) => this.calledBy(call) ?? []);
    return [parent, ...children.flatMap((child) => this.#modulesFrom(child))];
  }

  #read(folder: string): Module {
    return getOrCreate(this.#folders, folder, () => readModule(folder, this.files));
  }
}

/** The folder that a `module` block names by a relative path. */
export const localSource = oncePer((call: Declaration): string | undefined => {
  const section = call.sections.findLast((candidate) => argumentOf([candidate], "source"));
  const source = section && stringArgument(section.block.body, "source")?.replaceAll("\\", "/");
  return source && /^\.\.?(\/|$)/.test(source) ? posix.resolve(posix.dirname(call.file.path), source) : undefined;
});

function isWithin(module: ModuleInstance | undefined, folder: string): boolean {
  return module !== undefined && (module.module.folder === folder || isWithin(module.call?.scope.module, folder));
}
