// A root's plans beside its code: which of them count, and whether the code has moved on from one.
import { once } from "../base/query";
import { PlannedChanges } from "../diff/planned-changes";
import { SAME_MOMENT_MS, showsEdit } from "../diff/stale/comparison";
import { editedVariables } from "../diff/stale/variables";
import { type Staleness, stalenessOf } from "../diff/staleness";
import { withBundled } from "../facts/bundled/schema";
import { NO_SCHEMA } from "../facts/schema";
import { Config } from "../modules/config";
import type { Argument } from "../modules/module";
import type { Value } from "../value/value";
import { distinctPlans, type PlanEntry } from "./plan-order";
import { type FileSources, RootFiles } from "./root-files";
import type { Root } from "./roots";

export class RootPlans {
  readonly #files: RootFiles;
  readonly #editTimes = once(() => {
    const code = new Config(this.root.codeFolder, this.#files);
    code.modules();
    return this.root.isRunnable ? code.sourceFiles().map(({ path }) => this.sources.files.editedAt(path) ?? 0) : [];
  });

  constructor(
    private readonly root: Root,
    private readonly sources: FileSources,
  ) {
    this.#files = new RootFiles(root, sources, new Map());
  }

  /** Oldest first. */
  distinct(): PlanEntry[] {
    return distinctPlans(this.root.plans, this.#editTimes).reverse();
  }

  stalenessOf({ plan, madeAt }: PlanEntry): Staleness | undefined {
    const { codeFolder, isRunnable, isTerragrunt } = this.root;
    if (!isRunnable) return undefined;
    const editedAfterPlan = (file: string): number => (this.sources.files.editedAt(file) ?? 0) - madeAt;
    const isEditedSince = (file: string): boolean => editedAfterPlan(file) > SAME_MOMENT_MS;
    const code = new Config(codeFolder, this.#files, { variables: plan.variables, isEditedSince });
    const changes = new PlannedChanges(plan, code, withBundled(NO_SCHEMA), isEditedSince);
    return stalenessOf(changes, { editedAfterPlan, isTerragrunt });
  }

  /** For a binary plan, whose copy of the code has no variable file. */
  editedVariable(variables: ReadonlyMap<string, Value>, madeAt: number): Argument | undefined {
    const lags = (): number[] => this.#editTimes().map((edited) => edited - madeAt);
    const isEditedSince = (file: string): boolean => showsEdit((this.sources.files.editedAt(file) ?? 0) - madeAt, lags);
    const code = new Config(this.root.codeFolder, this.#files, { variables, isEditedSince });
    return editedVariables(code, variables, isEditedSince)[0];
  }

  /** For a file whose content can't be compared with the code. */
  isEditedSince(time: number): boolean {
    const lags = this.#editTimes().map((edited) => edited - time);
    return lags.some((lag) => showsEdit(lag, () => lags));
  }
}
