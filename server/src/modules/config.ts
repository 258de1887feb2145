import { posix } from "node:path";
import { type Address, formatKey, localName, modulePrefix, type ModuleStep } from "../base/address";
import { getOrCreate, groupBy, isDefined } from "../base/collections";
import { once, oncePer } from "../base/query";
import { stringArgument } from "../syntax/query";
import type { SourceFile } from "../syntax/syntax";
import type { Value } from "../value/value";
import { type CodeFiles, isVariablesFile } from "./files";
import { downloadedModules, lockedVersions } from "./installed";
import { type BlockInstance, blocksOf, instanceOf, keywordOf, type ModuleInstance } from "./instances";
import { argumentOf, type Declaration, type Module, readModule } from "./module";

/** What a plan knows about the run that made it. */
export interface Inputs {
  readonly variables: ReadonlyMap<string, Value>;
  isEditedSince(file: string): boolean;
  /** Those of a resource or a data source, as other code reads them. */
  attributesOf?(address: Address): Value | undefined;
  /** The name of the folder that it ran in, where that is sure. */
  folderName?(): string | undefined;
  /** Settles which file gives a root variable, where the values can't show that. Undefined: none does. */
  fileOfVariable?(name: string): string | undefined;
  /** The folder is a module taken out of its tree, so its path and its workspace aren't known. */
  readonly isDetached?: boolean;
}

/** Modules that each call the next one twice would double without end. No real module is called nearly so often. */
const MOST_CALLS = 300;

/** A root module and the tree of modules that it calls. Each is read when it is first needed. */
export class Config {
  readonly root: ModuleInstance;
  readonly #folders = new Map<string, Module>();
  readonly #children = new Map<string, ModuleInstance | undefined>();
  #isCut = false;
  readonly #foreignFolders = new Set<string>();
  readonly #downloaded = once(() => downloadedModules(this.folder, this.files));
  readonly #modulesByFolder = once(() => groupBy(this.modules(), ({ module }) => module.folder));
  readonly #locked = once(() => lockedVersions(this.folder, this.files));

  /** Every module of the tree, once for each call that reaches it, and without keys. */
  readonly modules = once((): readonly ModuleInstance[] => this.#modulesFrom(this.root, new Map()));
  /** The top-level blocks of those modules, without keys. */
  readonly blocks = once((): readonly BlockInstance[] => this.modules().flatMap((module) => blocksOf(module)));

  /** Every variable file beside the root module, be it loaded unasked or through `-var-file`. */
  readonly variableFiles = once((): SourceFile[] => {
    // Terragrunt lays a unit's files over a copy of the module.
    const paths = [this.folder, this.files.unit?.folder].filter(isDefined).flatMap((folder) =>
      this.files
        .list(folder)
        .filter(isVariablesFile)
        .map((name) => [name, posix.join(folder, name)] as const),
    );
    return [...new Map(paths).values()].map((path) => this.files.parse(path)).filter(isDefined);
  });

  constructor(
    readonly folder: string,
    readonly files: CodeFiles,
    readonly inputs?: Inputs,
    private readonly read = (path: string): Module => readModule(path, files),
    /** The code that this is a variant of: with an edit, with other inputs, or in part. */
    readonly original?: Config,
  ) {
    const isOwned = !files.unit || !folder.startsWith(posix.join(files.unit.folder, ".terragrunt-cache/"));
    this.root = { config: this, module: this.moduleIn(folder), path: [], isOwned };
  }

  moduleIn(folder: string): Module {
    return getOrCreate(this.#folders, folder, this.read);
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
    const { declaration, module: parent, key } = call;
    return getOrCreate(this.#children, modulePrefix(parent.path) + declaration.name + formatKey(key), () => {
      const path = [...parent.path, { name: declaration.name.slice("module.".length), key }];
      const local = localSource(declaration);
      const folder = local ?? this.#downloaded().get(path.map(({ name }) => name).join("."));
      if (folder === undefined || isWithin(parent, folder)) return undefined;
      const isOwned = parent.isOwned && local !== undefined;
      if (!isOwned) this.#foreignFolders.add(folder);
      return { config: this, module: this.moduleIn(folder), path, call, isOwned };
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

  /** The code and the variable files that have been read so far. */
  sourceFiles(): SourceFile[] {
    return [...[...this.#folders.values()].flatMap(({ files }) => files), ...this.variableFiles()];
  }

  isDownloaded(path: string): boolean {
    return /\/\.(terraform|terragrunt-cache)\//.test(path) || this.#foreignFolders.has(posix.dirname(path));
  }

  /** The version that the lock file pins for a provider, by its type: `aws`. */
  lockedVersion(provider: string): string | undefined {
    return this.#locked().get(provider);
  }

  /** False if `modules` leaves some calls out. */
  get hasAllModules(): boolean {
    return this.modules().length > 0 && !this.#isCut;
  }

  #modulesFrom(parent: ModuleInstance, calls: Map<Module, number>): ModuleInstance[] {
    const own = parent.module.all("module");
    const count = (calls.get(parent.module) ?? 0) + 1;
    calls.set(parent.module, count);
    this.#isCut ||= count > MOST_CALLS && own.length > 0;
    const children = blocksOf(parent, count > MOST_CALLS ? [] : own).flatMap((call) => this.calledBy(call) ?? []);
    return [parent, ...children.flatMap((child) => this.#modulesFrom(child, calls))];
  }
}

/** The folder that a `module` block names by a relative path. */
export const localSource = oncePer((call: Declaration): string | undefined => {
  const section = call.sections.findLast((candidate) => argumentOf([candidate], "source"));
  const source = section && stringArgument(section.block.body, "source")?.replaceAll("\\", "/");
  return source && /^\.\.?(\/|$)/.test(source) ? posix.resolve(posix.dirname(call.file.path), source) : undefined;
});

function isWithin(module: ModuleInstance | undefined, folder: string): boolean {
  return module !== undefined && (module.module.folder === folder || isWithin(module.call?.module, folder));
}
