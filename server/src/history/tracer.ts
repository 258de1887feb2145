// Asks git about one change after another, for one guess at the var files that the plan was made with.
import { getOrCreate } from "../base/collections";
import type { Span } from "../base/position";
import type { ChangedResource } from "../diff/changed-resource";
import type { AttributeDiff } from "../diff/diff";
import type { Blame, CodeEdit, Commit } from "../diff/evidence";
import type { PlannedChanges } from "../diff/planned-changes";
import type { BlockInstance } from "../modules/instances";
import type { Value } from "../value/value";
import type { Checkout } from "./checkout";
import { placeOfEdit } from "./edit-place";
import { HistoryGap } from "./git";
import { InstanceQuestion } from "./instance-question";
import type { OldSecrets } from "./old-secrets";
import type { Question, Reading } from "./question";
import { type Lineage, Revision } from "./revision";
import { Run } from "./run";
import { type Found, newRange, type Range, Search, type Turn } from "./search";
import { ValueQuestion } from "./value-question";

/** What all tracers of one plan share. */
export interface Inquiry {
  readonly changes: PlannedChanges;
  readonly checkout: Checkout;
  readonly oldSecrets: OldSecrets;
  /** The commit that was last applied, and those that it lacks. */
  readonly base?: { readonly id: string; readonly newer: ReadonlySet<string> };
  /** Whether to find out, for each edit, if the state shows that it was applied. */
  readonly asksIfApplied: boolean;
  readonly blamed: Map<string, { readonly commit: Commit; readonly secrets: Span[] }>;
  /** The stored values that old code took from a secret. */
  readonly secrets: Value[];
}

export class Tracer {
  readonly #workTree: Revision;
  readonly #range: Range;
  /** Those that the search under way has come across. */
  #turns: Turn[] = [];

  constructor(
    private readonly inquiry: Inquiry,
    variableFiles: () => readonly string[],
  ) {
    const { changes, checkout, base } = inquiry;
    const lineage: Lineage = {
      checkout,
      run: new Run(changes, variableFiles),
      code: changes.code,
      revisions: new Map(),
    };
    this.#workTree = Revision.ofWorkTree(lineage);
    this.#range = newRange({
      commits: checkout.commits,
      base: base && { revision: Revision.ofCommit(lineage, base.id), newer: base.newer },
      onTurn: (turn) => this.#turns.push(turn),
    });
  }

  ofInstance(resource: ChangedResource): Blame | undefined {
    const question = new InstanceQuestion(resource, this.inquiry.checkout);
    const now = question.read(this.#workTree);
    return question.givesPlanned(now) ? this.#trace(question, now) : undefined;
  }

  ofValue(diff: AttributeDiff, block: BlockInstance): Blame | undefined {
    const question = new ValueQuestion(diff, block, this.inquiry.checkout);
    const now = question.read(this.#workTree);
    return now.state === "missing" || question.isOnlyFed(now) ? undefined : this.#trace(question, now);
  }

  #trace(question: Question, now: Reading): Blame {
    this.#turns = [];
    try {
      const search = new Search(question, this.#startOf(question, now), this.#range);
      const blame = this.#blameFor(search.run(), question, now);
      this.inquiry.secrets.push(...this.#turns.flatMap(({ older }) => question.secretIn?.(older) ?? []));
      const isAsked = "edit" in blame && this.inquiry.asksIfApplied && question.isOlderThanState !== undefined;
      return isAsked ? { ...blame, wasApplied: search.wasApplied() } : blame;
    } catch (error) {
      if (error instanceof HistoryGap) return { kind: "gap", gap: error.gap };
      throw error;
    }
  }

  /** The work tree may have moved on since the plan was made. */
  #startOf(question: Question, now: Reading): Reading {
    const [head] = question.givesPlanned(now) ? [] : this.#workTree.parents;
    const committed = head && question.read(head.revision, now);
    return committed?.state === "known" && question.givesPlanned(committed) ? committed : now;
  }

  #blameFor(found: Found, question: Question, now: Reading): Blame {
    const edit = found.turn && this.#editAt(found.turn, question, now);
    if (found.kind === "no-edit") return { kind: "no-edit", since: found.since, lastEdit: edit };
    if (found.kind !== "edit") return found;
    if (!edit) return { kind: "gap", gap: "untraced" };
    const { gaveOld, turn } = found;
    if (turn.pin && !turn.pin.isSoft) return { kind: "new-version", edit };
    return {
      kind: "edit",
      edit,
      gaveStored: gaveOld && question.canBeProved,
      gaveRemote: gaveOld && !question.canBeProved,
    };
  }

  #editAt(turn: Turn, question: Question, now: Reading): CodeEdit | undefined {
    const place = placeOfEdit(question, turn, now);
    const logged = turn.child.commit;
    if (!place || !logged) return place && { place };
    const { id, subject, author, time } = logged;
    const { blamed, oldSecrets } = this.inquiry;
    const { commit, secrets } = getOrCreate(blamed, id, () => ({ commit: { id, subject, author, time }, secrets: [] }));
    for (const one of new Set([turn, ...this.#turns])) secrets.push(...oldSecrets.copiesIn(subject, one));
    return { place, commit };
  }
}
