import { type Analysis, analyseRoot, draftRoot, type Sources, type Subject } from "./analyse-root";

/** A whole analysis, and the one file that has been edited since, if any. */
interface Kept {
  readonly whole: Analysis;
  readonly edited?: string;
  readonly draft?: Analysis;
}

/** Each root's last analysis, by the root's id. It drops what a change has made stale. */
export class Analyses {
  readonly #kept = new Map<string, Kept>();

  constructor(private readonly sources: Sources) {}

  /** All that anything here depends on. */
  get paths(): string[] {
    return [...this.#kept.values()].flatMap(({ whole, draft }) => [...(draft ?? whole).paths]);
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

  /** One that is cancelled leaves all as it was. */
  whole(subject: Subject): Analysis {
    const kept = this.#keptFor(subject);
    if (kept && kept.edited === undefined) return kept.whole;
    const whole = analyseRoot(subject, this.sources);
    this.#kept.set(subject.root.id, { whole });
    return whole;
  }

  /** Only the text of a file has changed, so an analysis that read it may still serve for drafts. */
  didEdit(file: string): void {
    for (const [id, { whole, edited = file, draft }] of this.#kept) {
      if (!(draft ?? whole).paths.has(file)) continue;
      if (edited === file) this.#kept.set(id, { whole, edited });
      else this.#kept.delete(id);
    }
  }

  didChange(changed: readonly string[]): void {
    for (const [id, { whole, draft }] of this.#kept) if (readsAny(draft ?? whole, changed)) this.#kept.delete(id);
  }

  drop(isStale: (id: string) => boolean): void {
    for (const id of this.#kept.keys()) if (isStale(id)) this.#kept.delete(id);
  }

  #keptFor(subject: Subject): Kept | undefined {
    const kept = this.#kept.get(subject.root.id);
    return kept && isSame(kept.whole, subject) ? kept : undefined;
  }
}

function isSame(one: Subject, other: Subject): boolean {
  return one.root === other.root && one.plan === other.plan;
}

function readsAny({ paths }: Analysis, changed: readonly string[]): boolean {
  return changed.some((path) => paths.has(path));
}
