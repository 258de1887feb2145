// A root's plans beside its code: which of them count, and whether the code has moved on from one that can't be read.
import { isDefined } from "../base/collections";
import { once } from "../base/query";
import { Edits, SAME_MOMENT_MS } from "../diff/stale/edits";
import { EditedVariables } from "../diff/stale/variables";
import { nameOfVariable } from "../eval/variable-files";
import { Config } from "../modules/config";
import type { Argument } from "../modules/module";
import type { Value } from "../value/value";
import { distinctPlans, type PlanEntry } from "./plan-order";
import { type FileSources, RootFiles } from "./root-files";
import type { Root } from "./roots";

/** No pipeline takes this long from its plan to its checkout. */
const LONG_AFTER_MS = 24 * 60 * 60_000;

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

  /** For a binary plan, whose copy of the code has no variable file. */
  editedVariable(variables: ReadonlyMap<string, Value>, madeAt: number): Argument | undefined {
    const code = new Config(this.root.codeFolder, this.#files);
    const savedAfterPlan = (file: string): number => (this.sources.files.savedAt(file) ?? 0) - madeAt;
    const edits = new Edits(code, { savedAfterPlan, savedText: () => undefined });
    const edited = new EditedVariables(code, { variables }, edits, this.root.variableFiles);
    const recorded = code.root.module.all("variable").filter((variable) => variables.has(nameOfVariable(variable)));
    return recorded.map(edited.sourceOf).find(isDefined);
  }

  /** For a file that shows too little to be compared with the code. */
  hasNewerCode(time: number): boolean {
    const lags = this.#editTimes().map((edited) => edited - time);
    // A checkout renews all files, so they count only beside an older one, or long after.
    const margin = lags.some((lag) => lag <= 0) ? SAME_MOMENT_MS : LONG_AFTER_MS;
    return lags.some((lag) => lag > margin);
  }
}
