import { posix } from "node:path";
import { once } from "../base/collections";
import type { Problem } from "../base/problem";
import type { PlanDocument } from "../plan/model";
import { refused } from "../plan/refusals";
import { type Analysis, analyseRoot, type Sources } from "./analyse-root";
import { Discovery } from "./discovery";
import { withoutRepeats } from "./distinct";
import { FileStore } from "./file-store";
import type { Host } from "./host";
import { Inputs, type InputSource, type Pace } from "./inputs";
import { isUnder } from "./paths";
import type { PlanEntry } from "./plan-order";
import { arrangeRoots, isSameRoot, type Root } from "./roots";
import { Schemas } from "./schemas";
import { countUsers } from "./shared-code";

export interface WorkspaceOptions {
  readonly folders: readonly string[];
  readonly afterApply?: boolean;
  /** False when the user names the plan: then no plan, log, state or schema is read but those that are added. */
  readonly findsInputs?: boolean;
  readonly pace?: Pace;
}

/** The engine as the CLI and the language server see it. It is told what has changed, and redoes only that. */
export class Workspace {
  readonly files: FileStore;
  readonly #sources: Sources;
  readonly #discovery: Discovery;
  readonly #pace: Pace;
  readonly #named: string | undefined;
  /** These three are by the root's id. */
  readonly #chosenPlans = new Map<string, string>();
  readonly #analyses = new Map<string, Analysis>();
  #roots: ReadonlyMap<string, Root> | undefined;
  #users = (): ReadonlyMap<string, number> => new Map();
  /** Folders whose module calls may have been edited. */
  readonly #edited = new Set<string>();

  constructor(host: Host, { folders, afterApply = false, findsInputs = true, pace }: WorkspaceOptions) {
    const rearrange = (): void => (this.#roots = undefined);
    this.files = new FileStore(host);
    this.#pace = pace ?? (() => undefined);
    this.#named = findsInputs ? undefined : folders[0];
    const inputs = new Inputs(host, this.#pace, rearrange);
    const usersOf = (folder: string): number => this.#users().get(folder) ?? 0;
    this.#sources = { host, files: this.files, inputs, schemas: new Schemas(host), afterApply, usersOf };
    this.#discovery = new Discovery(host, this.files, findsInputs, rearrange);
    this.setFolders(folders);
  }

  /** `load` must follow. */
  setFolders(folders: readonly string[]): void {
    this.#discovery.setFolders(folders);
  }

  /** Finds and reads all that is new or has changed on disk. */
  async load(): Promise<void> {
    for (const folder of this.#discovery.due) {
      await this.loadFolder(folder);
      await this.#pace();
    }
  }

  /** Reads one folder ahead of its turn. It may lie outside the workspace's folders. */
  async loadFolder(folder: string): Promise<void> {
    for (const found of this.#discovery.visit(folder)) await this.#sources.inputs.refresh(found);
  }

  addInput(source: InputSource): Promise<PlanDocument> {
    return this.#sources.inputs.add(source);
  }

  /** Stands for an input that could not be had, so that its root reports why. */
  addRefusal(file: string, message: string, root: string): void {
    this.#sources.inputs.set({ document: refused(file, message), madeAt: 0, root, isVirtual: true });
  }

  removeInput(file: string): void {
    this.#sources.inputs.remove(file);
  }

  /** For one root, or for all. */
  addSchema(file: string, root?: string): Problem | undefined {
    if (root === undefined) this.#analyses.clear();
    else this.#analyses.delete(root);
    return this.#sources.schemas.add(file, root);
  }

  /** Without a text, the file on disk counts again. */
  setBuffer(path: string, text: string | undefined): void {
    const before = this.files.read(path);
    this.files.setBuffer(path, text);
    const after = this.files.read(path);
    if (before === after) return;
    this.#edited.add(posix.dirname(path));
    this.#invalidate(before === undefined || after === undefined ? [path, posix.dirname(path)] : [path]);
  }

  /** A file or a folder was made, changed or removed. `load` must follow. */
  didChangeOnDisk(path: string): void {
    const below = this.files.folders.has(path) ? [...this.#analyses.values()].flatMap(({ paths }) => [...paths]) : [];
    this.#invalidate([path, posix.dirname(path), ...new Set(below.filter((known) => isUnder(path, known)))]);
    this.files.forget(path);
    this.#sources.schemas.forget(path);
    this.#sources.inputs.interrupt(path);
    this.#discovery.didChange(path);
  }

  /** Without an id, the newest plan counts again. */
  choosePlan(root: string, id: string | undefined): void {
    if (id === undefined) this.#chosenPlans.delete(root);
    else this.#chosenPlans.set(root, id);
  }

  /** By their ids, in order, as far as they have been loaded. */
  roots(): ReadonlyMap<string, Root> {
    for (const folder of this.#edited) this.#discovery.surveyCode(folder);
    this.#edited.clear();
    return (this.#roots ??= this.#arrange());
  }

  isUpToDate(root: Root): boolean {
    const last = this.#analyses.get(root.id);
    return last?.root === root && last.plan === this.#planOf(root);
  }

  /** The same object for as long as nothing changes that it depends on. */
  analyse(root: Root): Analysis {
    const last = this.isUpToDate(root) ? this.#analyses.get(root.id) : undefined;
    const analysis = last ?? analyseRoot(root, this.#planOf(root), this.#sources);
    this.#analyses.set(root.id, analysis);
    return analysis;
  }

  /** Says nothing twice. Each plan of a file that the user has named, or that stands alone, gets a report. */
  analyseAll(): Analysis[] {
    const analyses = [...this.roots().values()].flatMap((root) =>
      root.plans.length > 1 && (this.#named !== undefined || !root.isRunnable)
        ? root.plans.toReversed().map((plan) => analyseRoot(root, plan, this.#sources))
        : this.analyse(root),
    );
    const filter = withoutRepeats();
    return analyses.length === 1 ? analyses : analyses.map((one) => ({ ...one, report: filter(one.report) }));
  }

  #planOf({ id, plans }: Root): PlanEntry | undefined {
    return plans.find((plan) => plan.id === this.#chosenPlans.get(id)) ?? plans[0];
  }

  #arrange(): Map<string, Root> {
    const [{ code, found }, { inputs }] = [this.#discovery, this.#sources];
    inputs.keepOnly(found);
    const roots = new Map<string, Root>();
    for (const root of arrangeRoots({ code, found, inputs: inputs.all, named: this.#named }, this.files)) {
      const last = this.#analyses.get(root.id)?.root;
      roots.set(root.id, last && isSameRoot(last, root) ? last : root);
    }
    for (const id of this.#analyses.keys()) if (!roots.has(id)) this.#analyses.delete(id);
    this.#users = once(() => countUsers(roots.keys(), code));
    return roots;
  }

  #invalidate(changed: readonly string[]): void {
    for (const [id, { paths }] of this.#analyses)
      if (changed.some((path) => paths.has(path))) this.#analyses.delete(id);
  }
}
