import { type Analysis, draftRoot, type Run, type Sources, startRun, type Subject } from "./analyse-root";

/** A whole analysis, and the one file that has been edited since, if any. */
interface Kept {
  readonly whole: Analysis;
  readonly edited?: string;
  readonly draft?: Analysis;
}

/** Each root's last analysis and the one under way, by the root's id. It drops what a change has made stale. */
export class Analyses {
  readonly #kept = new Map<string, Kept>();
  readonly #runs = new Map<string, Run>();

  constructor(private readonly sources: Sources) {}

  /** All that anything here depends on. */
  get paths(): string[] {
    const kept = [...this.#kept.values()].map(({ whole, draft }) => draft ?? whole);
    return [...kept, ...this.#runs.values()].flatMap(({ paths }) => [...paths]);
  }

  /** The whole analysis or the draft that fits the files as they are. */
  current(subject: Subject): Analysis | undefined {
    const kept = this.#keptFor(subject);
    return kept?.edited === undefined ? kept?.whole : kept.draft;
  }

  /** Like `current`, and makes a draft where one can be made. */
  quick(subject: Subject): Analysis | undefined {
    const kept = this.#keptFor(subject);
    if (kept?.edited === undefined || kept.draft) return this.current(subject);
    this.#kept.delete(subject.root.id);
    const draft = draftRoot(kept.whole, kept.edited, this.sources);
    if (draft) this.#kept.set(subject.root.id, { ...kept, draft });
    return draft;
  }

  /** Takes the whole analysis one step further, and gives it once it is done. All callers share one run. */
  step(subject: Subject): Analysis | undefined {
    const kept = this.#keptFor(subject);
    if (kept && kept.edited === undefined) return kept.whole;
    const { id } = subject.root;
    const begun = this.#runs.get(id);
    const run = begun && isSame(begun, subject) ? begun : startRun(subject, this.sources);
    this.#runs.set(id, run);
    try {
      const step = run.steps.next();
      if (!step.done) return undefined;
      this.#runs.delete(id);
      this.#kept.set(id, { whole: step.value });
      return step.value;
    } catch (error) {
      this.#runs.delete(id);
      throw error;
    }
  }

  /** Only the text of a file has changed, so an analysis that read it may still serve for drafts. */
  didEdit(file: string): void {
    this.#dropRuns([file]);
    for (const [id, { whole, edited = file, draft }] of this.#kept) {
      if (!(draft ?? whole).paths.has(file)) continue;
      if (edited === file) this.#kept.set(id, { whole, edited });
      else this.#kept.delete(id);
    }
  }

  didChange(changed: readonly string[]): void {
    this.#dropRuns(changed);
    for (const [id, { whole, draft }] of this.#kept) if (readsAny(draft ?? whole, changed)) this.#kept.delete(id);
  }

  drop(isStale: (id: string) => boolean): void {
    for (const known of [this.#kept, this.#runs]) for (const id of known.keys()) if (isStale(id)) known.delete(id);
  }

  #keptFor(subject: Subject): Kept | undefined {
    const kept = this.#kept.get(subject.root.id);
    return kept && isSame(kept.whole, subject) ? kept : undefined;
  }

  /** A run that has yet to read a file will see it as it is then. */
  #dropRuns(changed: readonly string[]): void {
    for (const [id, run] of this.#runs) if (readsAny(run, changed)) this.#runs.delete(id);
  }
}

function isSame(one: Subject, other: Subject): boolean {
  return one.root === other.root && one.plan === other.plan;
}

function readsAny({ paths }: Analysis | Run, changed: readonly string[]): boolean {
  return changed.some((path) => paths.has(path));
}
