// Goes back through the revisions until the code gives another answer, and then on until it gives the stored one.
import { throwIfCancelled } from "../base/cancellation";
import type { Gap } from "../diff/evidence";
import type { Commits } from "./commits";
import { HistoryGap } from "./git";
import type { Question, Reading } from "./question";
import type { Parent, Revision } from "./revision";
import type { Pin } from "./pins";

/** For all questions about one plan: the commits that they pass, and those in which they evaluate the code. */
const MOST_STEPS = 20_000_000;
const STEPS_PER_READING = 200;

/** `child` has an edit that `older`, its parent, lacks. */
export interface Turn {
  readonly child: Revision;
  /** The child's answer, as read in it or in a later revision that has the same code for it. */
  readonly newer: Reading;
  readonly older: Reading;
  /** The line that differs, where the answer doesn't, but may rest on another version of a module or a provider. */
  readonly pin?: Pin;
}

export type Found =
  | { readonly kind: "edit"; readonly turn: Turn; readonly gaveOld: boolean }
  | { readonly kind: "no-edit"; readonly since: "base" | "ever"; readonly turn?: Turn }
  | { readonly kind: "behind-base"; readonly turn?: undefined }
  | { readonly kind: "gap"; readonly gap: Gap; readonly turn?: undefined };

export interface Base {
  readonly revision: Revision;
  /** The commits that it lacks. */
  readonly newer: ReadonlySet<string>;
}

export interface Range {
  readonly commits: Commits;
  readonly base?: Base;
  /** Hears of each parent whose answer differs from its child's. */
  readonly onTurn: (turn: Turn) => void;
  steps: number;
}

export function newRange(range: Omit<Range, "steps">): Range {
  return { ...range, steps: MOST_STEPS };
}

/** How far one way back through the commits has come. */
interface Trail {
  readonly child: Revision;
  /** The last answer on the way, which is that of `child` too. */
  readonly seen: Reading;
  readonly turn?: Turn;
  /** It has followed only first parents. */
  readonly isMain: boolean;
}

export class Search {
  readonly #pins: readonly Pin[];
  /** The last edit, once it is found. */
  #edit: Turn | undefined;

  constructor(
    private readonly question: Question,
    /** The answer that the plan was made with. */
    private readonly start: Reading,
    private readonly range: Range,
  ) {
    this.#pins = question.pins(start);
  }

  run(): Found {
    try {
      return this.#search();
    } catch (error) {
      if (!(error instanceof HistoryGap)) throw error;
      return this.#edit ? { kind: "edit", turn: this.#edit, gaveOld: false } : { kind: "gap", gap: error.gap };
    }
  }

  /**
   * Whether the state shows that code with this answer was applied. It doesn't if a revision without it would have
   * given the same state, as that of a pull request's base may.
   */
  wasApplied(): boolean {
    const { question, start } = this;
    const visited = new Set<Revision>();
    const due = [{ child: start.revision, seen: start }];
    try {
      for (const { child, seen } of due) {
        for (const parent of this.#isInRange(child) ? child.parents : []) {
          if (visited.size === visited.add(parent.revision).size) continue;
          const older = this.#mayDiffer(seen, parent) ? this.#readParent(parent, child, seen) : seen;
          const isOther = older !== seen && (this.#differs(start, older) || this.#movedPin(start, older, true));
          if (!isOther) due.push({ child: parent.revision, seen: older });
          else if (!question.isOlderThanState?.(older, start)) return false;
        }
      }
      return true;
    } catch (error) {
      if (error instanceof HistoryGap) return false;
      throw error;
    }
  }

  #search(): Found {
    const { question, start, range } = this;
    const applied = range.base && this.#read(range.base.revision, start);
    if (applied && !this.#differs(start, applied) && !this.#movedPin(start, applied, true)) return this.#noEdit("base");

    const last = this.#lastEdit(start);
    if (!last || last.older.state === "missing") {
      if (last && !last.child.commit) return { kind: "gap", gap: "uncommitted" };
      if (applied?.state === "known" && !last) return { kind: "behind-base" };
      const { turn } = question.givesPlanned(start) ? this.#findStored() : {};
      return turn ? { kind: "edit", turn, gaveOld: true } : this.#noEdit("ever");
    }
    if (last.older.revision.evaluation().isBroken() && last.older.state === "open")
      return { kind: "gap", gap: "untraced" };
    // A shallow clone may end on the branch.
    this.#edit = last;
    const turn = (this.#edit = this.#onItsBranch(last));
    const edit = (gaveOld: boolean): Found => ({ kind: "edit", turn, gaveOld });
    // What isn't committed, or is newer than the base, is yet to be applied.
    const isPending = !last.child.commit || range.base !== undefined;
    if (!question.givesPlanned(start)) return isPending ? edit(false) : { kind: "gap", gap: "untraced" };
    if (last.pin || last.older.state === "open") return edit(false);

    const matches = [last.older, ...(applied ? [applied] : [])].map((one) => question.matchWithStored(one));
    if (matches.includes("same") || (isPending && matches.includes("unset"))) return edit(true);
    if (matches[0] !== "other") return edit(false);
    const earlier = this.#findStored();
    if (earlier.turn ?? earlier.mayHaveMissed) return edit(earlier.turn !== undefined);
    return isPending || question.blindSpot(start) ? edit(false) : { kind: "no-edit", since: "ever", turn };
  }

  #noEdit(since: "base" | "ever"): Found {
    const { question, start } = this;
    const gap = question.givesPlanned(start) ? question.blindSpot(start) : "untraced";
    return gap ? { kind: "gap", gap } : { kind: "no-edit", since };
  }

  /**
   * Several edits may be waiting for one apply, and a branch may have been applied before it was merged. So this asks
   * every ancestor. `turn` is the last edit on the way from one that gave the stored value.
   */
  #findStored(): { turn?: Turn; mayHaveMissed?: boolean } {
    const { question, start } = this;
    const visited = new Set<Revision>();
    const due: Trail[] = [{ child: start.revision, seen: start, isMain: true }];
    let mayHaveMissed = false;
    for (let trail = due.pop(); trail; trail = due.pop()) {
      const { child, seen, isMain } = trail;
      for (const parent of this.#isInRange(child) ? child.parents.toReversed() : []) {
        if (visited.size === visited.add(parent.revision).size) continue;
        const next = { ...trail, child: parent.revision, isMain: isMain && parent === child.parents[0] };
        const older = this.#mayDiffer(seen, parent) ? this.#readParent(parent, child, seen) : undefined;
        if (!older) {
          due.push(next);
          continue;
        }
        const match = question.matchWithStored(older);
        const turn =
          trail.turn ??
          (older.state === "known" && this.#differs(start, older) ? { child, newer: seen, older } : undefined);
        if (older.value && this.#differs(seen, older)) this.range.onTurn({ child, newer: seen, older });
        const isOtherVersion = this.#movedPin(start, older) !== undefined;
        if (match === "same" && turn && !isOtherVersion) return { turn };
        mayHaveMissed ||= next.isMain && (isOtherVersion || older.state === "open" || match === "alike");
        if (!isOtherVersion) due.push({ ...next, seen: older, turn });
      }
    }
    return { mayHaveMissed };
  }

  /** Commits that break the code, or take the resource out, are passed over if it gives the same answer before them. */
  #lastEdit(newest: Reading): Turn | undefined {
    let lapse: Turn | undefined;
    let seen = newest;
    let isRecent = true;
    for (let child = newest.revision; this.#isInRange(child);) {
      const [parent] = child.parents;
      if (!parent) break;
      if (this.#mayDiffer(seen, parent)) {
        const newer = seen;
        const older = (seen = this.#readParent(parent, child, newer));
        const differs = this.#differs(newest, older);
        const pin = differs ? undefined : this.#movedPin(newest, older, isRecent);
        if (differs && older.value) this.range.onTurn({ child, newer, older });
        if (differs && older.state !== "known" && newest.state === "known") lapse ??= { child, newer, older };
        else if (!differs && !pin) lapse = undefined;
        else if (lapse?.older.state === "missing") return { ...lapse, older, pin };
        else return lapse ?? { child, newer, older, pin };
      }
      isRecent &&= this.range.base !== undefined || !isNear(seen, parent);
      child = parent.revision;
    }
    return lapse;
  }

  /** An edit that a merge brings was made on the branch that is merged, unless the merge has undone another one. */
  #onItsBranch(turn: Turn): Turn {
    const [first, ...merged] = turn.child.commit ? turn.child.parents : [];
    for (const { revision } of merged) {
      const tip = this.#read(revision, this.start);
      if (this.#differs(this.start, tip) || this.#movedPin(this.start, tip, turn.pin?.isSoft)) continue;
      const own = this.#lastEdit(tip);
      const commit = own?.older.state === "missing" ? undefined : own?.child.commit;
      if (own && commit && first && !this.range.commits.isAncestor(commit, first.revision.id))
        return this.#onItsBranch(own);
    }
    return turn;
  }

  #isInRange({ commit }: Revision): boolean {
    if (--this.range.steps < 0) throw new HistoryGap("too-long");
    return !commit || !this.range.base || this.range.base.newer.has(commit.id);
  }

  #mayDiffer(seen: Reading, { changes }: Parent): boolean {
    if (!changes) return true;
    const { footprint, isBroken } = seen.revision.evaluation();
    const isUnread = seen.state === "open" && isBroken();
    for (const change of changes) {
      if (seen.footprint.isTouchedBy(change) || footprint.isTouchedBy(change)) return true;
      if (isUnread && footprint.isNear(change.path)) return true;
    }
    return false;
  }

  /** The commit that renames a resource has its `moved` block, and a later one may not. */
  #readParent({ revision }: Parent, child: Revision, seen: Reading): Reading {
    const older = this.#read(revision, seen);
    return older.state === "missing" && seen.block && child !== seen.revision
      ? this.#read(revision, this.#read(child, seen))
      : older;
  }

  #read(revision: Revision, newer: Reading): Reading {
    throwIfCancelled();
    this.range.steps -= STEPS_PER_READING;
    const reading = this.question.read(revision, newer);
    const isInDoubt = !this.question.isSame(reading, newer) && revision.evaluation().isBroken();
    return isInDoubt ? { ...reading, state: "open", value: undefined, isMade: undefined } : reading;
  }

  #differs(one: Reading, other: Reading): boolean {
    return !this.question.isSame(one, other);
  }

  #movedPin(one: Reading, other: Reading, withSoft = false): Pin | undefined {
    return this.#pins.find((pin) => {
      const [now, then] = pin.isSoft && !withSoft ? [] : [one, other].map((reading) => pin.read(reading)?.text);
      return now !== undefined && then !== undefined && now !== then;
    });
  }
}

/** Whether the step changes a module that the answer has read. */
function isNear({ revision }: Reading, { changes = [] }: Parent): boolean {
  const { footprint } = revision.evaluation();
  return changes.some(({ path }) => footprint.isNear(path));
}
