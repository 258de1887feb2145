// The histories of earlier plans: each is read once, grows in memory as plans are analysed, and is saved on request.
import { posix } from "node:path";
import { getOrCreate, groupBy, isDefined } from "../base/collections";
import { untracked } from "../base/query";
import type { SecretSearch } from "../detect/known/secret-search";
import type { PlannedChanges } from "../diff/planned-changes";
import type { EarlierPlans } from "../history/history";
import { formatHistory, type History, HistoryError, newHistory, parseHistory } from "../history/plans/history-file";
import { remember } from "../history/plans/remember";
import { type PlanTrace, traceOf } from "../history/plans/trace";
import type { Plan } from "../plan/model";
import { repositoryOf } from "./git";
import type { Host } from "./host";
import type { PlanEntry } from "./plan-order";
import type { RootFiles } from "./root-files";
import type { Root } from "./roots";

/** `host/` has the real one. Each method throws a `HistoryError` when it fails. */
export interface HistoryStore {
  /** Undefined if there is no such file. */
  read(file: string): string | undefined;
  /** No other writer comes between the reading and the writing, and no reader sees half a file. */
  update(file: string, change: (text: string | undefined) => string): Promise<void>;
}

export interface MemoryOptions {
  /** Undefined for a plan that is not to be remembered. */
  fileFor(root: Pick<Root, "id" | "isRunnable">, planFile: string): string | undefined;
  /** The Terraform workspace that a plan was made in, where the front end knows it. */
  workspaceOf(planFile: string): string | undefined;
}

/** One plan's part in a history, for as long as its root module keeps its queries. */
export interface Recollection {
  /** The first call decides the answer. So typing costs nothing, and half-typed code uncovers no secret. */
  readonly earlierPlans: (changes: PlannedChanges, secrets: SecretSearch) => EarlierPlans | undefined;
  entry?: Entry;
}

interface Entry {
  readonly file: string;
  readonly trace: PlanTrace;
}

export class PlanMemory {
  /** By their files. */
  readonly #histories = new Map<string, History | HistoryError>();
  #saved = new WeakSet<Plan>();

  constructor(
    private readonly host: Host,
    private readonly store: HistoryStore,
    private readonly options: MemoryOptions,
  ) {}

  /** Why the file can't be used, if so. */
  open(file: string): HistoryError | undefined {
    const history = this.#historyIn(file);
    return history instanceof HistoryError ? history : undefined;
  }

  recollectionOf(root: Root, plan: PlanEntry, files: RootFiles): Recollection | undefined {
    const file = this.options.fileFor(root, plan.plan.file);
    if (file === undefined) return undefined;
    let answer: EarlierPlans | undefined;
    const recollect = (changes: PlannedChanges, secrets: SecretSearch): void => {
      const workspace = this.options.workspaceOf(plan.plan.file) ?? files.workspace();
      const trace = traceOf(changes, secrets, { root: this.#nameOf(root, file), workspace, madeAt: plan.madeAt });
      const history = this.#historyIn(file);
      const remembered = history instanceof HistoryError ? undefined : remember(history, trace);
      if (remembered) this.#histories.set(file, remembered.history);
      [answer, recollection.entry] = [remembered?.earlierPlans, { file, trace }];
    };
    const recollection: Recollection = {
      earlierPlans(changes, secrets) {
        if (!recollection.entry) untracked(() => recollect(changes, secrets));
        return answer;
      },
    };
    return recollection;
  }

  /** Writes each plan once, and gives the failures. */
  async save(recollections: readonly Recollection[], file?: string): Promise<HistoryError[]> {
    const entries = recollections.map(({ entry }) => entry).filter(isDefined);
    const due = entries.filter(({ trace }) => !this.#saved.has(trace.plan));
    for (const { trace } of due) this.#saved.add(trace.plan);
    const byFile = groupBy(due, (entry) => entry.file);
    if (file !== undefined) getOrCreate(byFile, file, () => []);
    const failures: HistoryError[] = [];
    for (const [one, some] of byFile) {
      const failure = this.open(one) ?? (await this.#write(one, (text) => withPlans(one, text, some)));
      if (failure) failures.push(failure);
    }
    return failures;
  }

  /** Replaces the file by an empty history. The root modules that use it must be analysed afresh. */
  startAfresh(file: string): Promise<HistoryError | undefined> {
    this.#saved = new WeakSet();
    return this.#write(file, newHistory);
  }

  async #write(file: string, change: (text: string | undefined) => History): Promise<HistoryError | undefined> {
    try {
      await this.store.update(file, (text) => {
        const history = change(text);
        this.#histories.set(file, history);
        return formatHistory(history);
      });
      return undefined;
    } catch (error) {
      if (error instanceof HistoryError) return error;
      throw error;
    }
  }

  #historyIn(file: string): History | HistoryError {
    return getOrCreate(this.#histories, file, () => {
      try {
        return parseHistory(file, this.store.read(file)) ?? newHistory();
      } catch (error) {
        if (error instanceof HistoryError) return error;
        throw error;
      }
    });
  }

  /** Each job may have its checkout in another place. */
  #nameOf({ folder }: Root, file: string): string {
    return posix.relative(repositoryOf(folder, this.host) ?? posix.dirname(file), folder);
  }
}

/** The file may have more plans by now, or have been made with another key. */
function withPlans(file: string, text: string | undefined, entries: readonly Entry[]): History {
  const start = parseHistory(file, text) ?? newHistory();
  return entries.reduce((history, { trace }) => remember(history, trace).history, start);
}
