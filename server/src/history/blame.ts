// Traces each change of a plan to the edit that causes it.
import { addTo, getOrCreate } from "../base/collections";
import { overlaps, type Path } from "../base/path";
import type { Span } from "../base/position";
import type { ChangedResource } from "../diff/changed-resource";
import type { AttributeDiff } from "../diff/diff";
import type { Blame, CodeEdit, Commit } from "../diff/evidence";
import type { PlannedChanges } from "../diff/planned-changes";
import { fitsPlan, realLeaves } from "../diff/provider-filled";
import type { Change } from "../plan/model";
import { Checkout, type WorkTree } from "./checkout";
import type { Commits } from "./commits";
import { placeOfEdit } from "./edit-place";
import { HistoryGap } from "./git";
import type { Blames } from "./history";
import { InstanceQuestion } from "./instance-question";
import { OldSecrets } from "./old-secrets";
import type { Question, Reading } from "./question";
import { type Lineage, Revision } from "./revision";
import { Run } from "./run";
import { type Found, newRange, type Range, Search, type Turn } from "./search";
import { ValueQuestion } from "./value-question";

export interface Setting {
  readonly workTree: WorkTree;
  readonly commits: Commits;
  /** The id of the commit that was last applied. */
  readonly base?: string;
  /** Those that the plan was given with `-var-file`. */
  readonly variableFiles: () => readonly string[];
}

interface Blamed {
  readonly commit: Commit;
  readonly secrets: Span[];
}

/** Whether git could add anything. An outside change, say, has no edit by the plan's own account. */
export function hasQuestions({ all }: PlannedChanges): boolean {
  return all.some((resource) => comesOrGoes(resource.change) || editedLeaves(resource).length > 0);
}

export function blamePlan(changes: PlannedChanges, setting: Setting): Blames {
  const tracer = new Tracer(changes, setting);
  const byChange = new Map<Change, { path: Path; blame: Blame }[]>();
  for (const resource of changes.all) {
    for (const [path, blame] of tracer.blamesOf(resource)) if (blame) addTo(byChange, resource.change, { path, blame });
  }
  const { blamed } = tracer;
  return {
    isRead: true,
    hasBase: setting.base !== undefined,
    at: (change, path) =>
      (byChange.get(change) ?? []).filter((one) => overlaps(one.path, path)).map(({ blame }) => blame),
    commit: (id) => blamed.get(id),
  };
}

function comesOrGoes({ action, drift, deposed }: Change): boolean {
  return ["create", "delete", "forget"].includes(action) && drift !== "deleted" && deposed === undefined;
}

function editedLeaves(resource: ChangedResource): readonly AttributeDiff[] {
  const { action, importing } = resource.change;
  // No code has ever been applied to an object that is imported now.
  if (!resource.block || importing || (action !== "update" && action !== "replace")) return [];
  return realLeaves(resource).filter((leaf) => !fitsPlan(leaf.stored, leaf));
}

class Tracer {
  readonly blamed = new Map<string, Blamed>();
  readonly #checkout: Checkout;
  readonly #oldSecrets: OldSecrets;
  readonly #workTree: Revision;
  readonly #range: Range;
  /** Those that the search under way has come across. */
  #turns: Turn[] = [];

  constructor(changes: PlannedChanges, { workTree, commits, base, variableFiles }: Setting) {
    const checkout = (this.#checkout = new Checkout(workTree, commits));
    const lineage: Lineage = {
      checkout,
      run: new Run(changes, variableFiles),
      code: changes.code,
      revisions: new Map(),
    };
    this.#oldSecrets = new OldSecrets(checkout, changes);
    this.#workTree = Revision.ofWorkTree(lineage);
    this.#range = newRange({
      commits,
      base:
        base === undefined
          ? undefined
          : {
              revision: Revision.ofCommit(lineage, base),
              newer: new Set(commits.git.commitsBeyond(commits.head, base)),
            },
      onTurn: (turn) => this.#turns.push(turn),
    });
  }

  blamesOf(resource: ChangedResource): [Path, Blame | undefined][] {
    const { block, change } = resource;
    if (comesOrGoes(change)) {
      const question = new InstanceQuestion(resource, this.#checkout);
      const now = question.read(this.#workTree);
      return [[[], question.givesPlanned(now) ? this.#trace(question, now) : undefined]];
    }
    if (!block) return [];
    return editedLeaves(resource).map((leaf) => {
      const question = new ValueQuestion(leaf, block, this.#checkout);
      const now = question.read(this.#workTree);
      return [leaf.path, now.state === "missing" || question.isOnlyFed(now) ? undefined : this.#trace(question, now)];
    });
  }

  #trace(question: Question, now: Reading): Blame {
    this.#turns = [];
    try {
      return this.#blameFor(new Search(question, this.#startOf(question, now), this.#range).run(), question, now);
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
    if (found.turn.pin) return { kind: "new-version", edit };
    const { gaveOld } = found;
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
    const blamed = getOrCreate(this.blamed, id, () => ({ commit: { id, subject, author, time }, secrets: [] }));
    for (const one of new Set([turn, ...this.#turns])) blamed.secrets.push(...this.#oldSecrets.copiesIn(subject, one));
    return { place, commit: blamed.commit };
  }
}
