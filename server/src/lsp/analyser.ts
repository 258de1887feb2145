import { posix } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Analysis } from "../workspace/analyse-root";
import type { Root } from "../workspace/roots";
import type { Workspace } from "../workspace/workspace";
import type { Buffers } from "./buffers";
import type { Client } from "./client";
import type { Pacer } from "./pacer";
import { Signal } from "./signal";

/** Lets the rest of a burst of messages arrive. */
const TYPING_DELAY_MS = 5;

/** A program that writes files causes many events. */
const DISK_DELAY_MS = 50;

/** How long finished results may wait for others, so that a file which many roots share isn't sent for each. */
const BATCH_MS = 100;

export function byRoot(one: Analysis, other: Analysis): number {
  return one.root.id < other.root.id ? -1 : 1;
}

/** Keeps each root's result up to date, in the background and most wanted first. */
export class Analyser {
  /** Fires with the results that are new, and those that they replace or that are gone. */
  readonly didChange = new Signal<readonly Analysis[]>();
  readonly didSettle = new Signal();
  readonly #results = new Map<string, Analysis>();
  readonly #tasks = new Set<Promise<void>>();
  #unannounced: Analysis[] = [];
  /** A pass gives up when a later one is due. */
  #pass = 0;
  #isLoading = false;
  #addInputs: (() => Promise<void>) | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly buffers: Buffers,
    private readonly pacer: Pacer,
    private readonly client: Client,
  ) {}

  /** In order of their roots. */
  get results(): Analysis[] {
    return [...this.#results.values()].sort(byRoot);
  }

  resultOf(root: string): Analysis | undefined {
    return this.#results.get(root);
  }

  /** For inputs that belong to a root, and so can be added only once the roots are known. */
  afterEachLoad(addInputs: () => Promise<void>): void {
    this.#addInputs = addInputs;
  }

  /** Call it after the disk has changed. A load that is under way takes on what is new. */
  load(): void {
    if (this.#isLoading) return;
    this.#isLoading = true;
    this.#track(async () => {
      await setTimeout(this.#pass === 0 ? 0 : DISK_DELAY_MS);
      await this.workspace.load().finally(() => (this.#isLoading = false));
      await this.#addInputs?.();
      this.analyse();
    });
  }

  /** An open file gets its findings without waiting for the rest of the workspace. */
  loadFirst(file: string): void {
    this.#track(async () => {
      await this.workspace.loadFolder(posix.dirname(file));
      this.#refresh(this.#rootsOf(file).slice(0, 1));
      this.analyse();
    });
  }

  /** Call it after anything else has changed. */
  analyse(): void {
    const pass = ++this.#pass;
    this.#track(async () => {
      await setTimeout(TYPING_DELAY_MS);
      if (pass !== this.#pass) return;
      const open = new Set(this.buffers.paths.flatMap((file) => this.#rootsOf(file)));
      let batchEnd = performance.now() + BATCH_MS;
      // Until the whole workspace is known, a module can pass for a root.
      for (const root of new Set([...open, ...(this.#isLoading ? [] : this.workspace.roots().values())])) {
        if (pass !== this.#pass) return;
        this.#update(root);
        const wasLastOpen = open.delete(root) && open.size === 0;
        if (wasLastOpen || performance.now() > batchEnd) {
          this.#announce();
          batchEnd = performance.now() + BATCH_MS;
        }
        await this.pacer.pace();
      }
      this.#refresh([]);
    });
  }

  /** The results that depend on a file, for its text as it is now. */
  async resultsFor(file: string): Promise<Analysis[]> {
    for (const root of this.#rootsOf(file)) {
      this.#update(root);
      await this.pacer.pace();
    }
    // The text may have changed again meanwhile.
    const roots = this.#rootsOf(file);
    this.#refresh(roots);
    if (this.#tasks.size === 0) this.pacer.rest();
    return roots.flatMap(({ id }) => this.#results.get(id) ?? []);
  }

  /** The root's result for the text as it is now. */
  current(id: string): Analysis | undefined {
    const root = this.workspace.roots().get(id);
    this.#refresh(root ? [root] : []);
    return this.#results.get(id);
  }

  async settled(): Promise<void> {
    while (this.#tasks.size > 0) await Promise.all(this.#tasks);
  }

  #rootsOf(file: string): Root[] {
    const folder = posix.dirname(file);
    return [...this.workspace.roots().values()].filter(({ id, codeFolder, isRunnable }) => {
      const paths = this.#results.get(id)?.paths;
      return id === file || (isRunnable && [id, codeFolder].includes(folder)) || paths?.has(file) || paths?.has(folder);
    });
  }

  #refresh(roots: readonly Root[]): void {
    for (const root of roots) this.#update(root);
    const present = this.workspace.roots();
    for (const [id, result] of this.#results)
      if (!present.has(id) && this.#results.delete(id)) this.#unannounced.push(result);
    this.#announce();
  }

  /** One root's failure leaves the others their results. */
  #update({ id }: Root): void {
    const root = this.workspace.roots().get(id);
    const last = this.#results.get(id);
    try {
      const result = root && this.workspace.analyse(root);
      if (!result || result === last) return;
      this.#results.set(id, result);
      this.#unannounced.push(result, ...(last ? [last] : []));
    } catch (error) {
      this.client.logFailure(error);
    }
  }

  #announce(): void {
    const changed = this.#unannounced;
    this.#unannounced = [];
    if (changed.length > 0) this.didChange.fire(changed);
  }

  #track(work: () => Promise<void>): void {
    const task = work()
      .finally(() => {
        this.#tasks.delete(task);
        if (this.#tasks.size > 0) return;
        this.pacer.rest();
        this.didSettle.fire();
      })
      .catch((error: unknown) => this.client.logFailure(error));
    this.#tasks.add(task);
  }
}
