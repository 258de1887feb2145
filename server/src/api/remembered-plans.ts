// The histories of earlier plans, as a front end keeps them.
import { isDefined } from "../base/collections";
import type { Problem } from "../base/problem";
import type { HistoryError } from "../history/plans/history-file";
import { disk } from "../host/disk";
import { historyStore } from "../host/history-store";
import { type HistoryStore, type MemoryOptions, PlanMemory } from "../workspace/plan-memory";
import { analysisOf } from "./private/results";
import type { Result } from "./results";

const NO_STORE: HistoryStore = { read: () => undefined, update: () => Promise.resolve() };

/** Its message quotes nothing from the file. */
export interface HistoryProblem extends Problem {
  /** The fault is in what the file holds, so a new file would do. */
  readonly isInContent: boolean;
}

export class RememberedPlans {
  /** For the engine's options. */
  readonly memory: Pick<PlanMemory, "recollectionOf">;
  readonly #memory: PlanMemory;

  /** Unless they are kept, the histories last as long as this object, and their files are only names. */
  constructor(options: MemoryOptions, areKept = true) {
    this.memory = this.#memory = new PlanMemory(disk, areKept ? historyStore : NO_STORE, options);
  }

  /** Reads a file ahead of its use. One that isn't there is an empty history. */
  open(file: string): HistoryProblem | undefined {
    const error = this.#memory.open(file);
    return error && problemOf(error);
  }

  /** Adds the plans of these results to their files. `file` is made even if none goes into it. */
  async save(results: readonly Result[], file?: string): Promise<HistoryProblem[]> {
    const recollections = results.map((result) => analysisOf(result).recollection).filter(isDefined);
    return (await this.#memory.save(recollections, file)).map(problemOf);
  }

  /** Empties a file. The engine's `didChangeHistory` must follow. */
  async startAfresh(file: string): Promise<HistoryProblem | undefined> {
    const error = await this.#memory.startAfresh(file);
    return error && problemOf(error);
  }
}

function problemOf({ file, message, isInContent }: HistoryError): HistoryProblem {
  return { file, message, isInContent };
}
