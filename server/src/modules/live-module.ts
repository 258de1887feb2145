import { itemByItem } from "../base/gather";
import { partsOfQuery, Query } from "../base/query";
import type { SourceFile } from "../syntax/syntax";
import type { CodeFiles } from "./files";
import { type Argument, type Declaration, Module, readModule, SAME_ARGUMENT } from "./module";

/** The same object through all edits to its files. */
export function followModule(folder: string, files: CodeFiles): Module {
  const current = new Query(() => readModule(folder, files));
  const first = current.peek();
  return current.isConstant ? first : new LiveModule(folder, current);
}

/** Each look-up is a query of its own, so whoever asks for one block doesn't depend on the other files. */
class LiveModule extends Module {
  readonly #current: Query<Module>;
  override readonly find: (name: string) => Declaration | undefined;
  override readonly local: (name: string) => Argument | undefined;
  override readonly all: (type: string) => readonly Declaration[];
  override readonly resources: (type: string) => readonly Declaration[];
  override readonly declaredIn: (path: string) => readonly Declaration[];

  constructor(folder: string, current: Query<Module>) {
    super(folder, []);
    this.#current = current;
    const ofList = itemByItem<Declaration>();
    this.find = partsOfQuery(current, (module, name: string) => module.find(name));
    this.local = partsOfQuery(current, (module, name: string) => module.local(name), SAME_ARGUMENT);
    this.all = partsOfQuery(current, (module, type: string) => module.all(type), ofList);
    this.resources = partsOfQuery(current, (module, type: string) => module.resources(type), ofList);
    this.declaredIn = partsOfQuery(current, (module, path: string) => module.declaredIn(path), ofList);
  }

  override get files(): readonly SourceFile[] {
    return this.#current.get().files;
  }

  override get declarations(): readonly Declaration[] {
    return this.#current.get().declarations;
  }
}
