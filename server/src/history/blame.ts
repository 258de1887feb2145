// Traces each change of a plan to the edit that causes it.
import { addTo, isDefined } from "../base/collections";
import { overlaps, type Path } from "../base/path";
import { once } from "../base/query";
import type { ChangedResource } from "../diff/changed-resource";
import type { AttributeDiff } from "../diff/diff";
import type { Blame } from "../diff/evidence";
import type { PlannedChanges } from "../diff/planned-changes";
import { fitsPlan, realLeaves } from "../diff/provider-filled";
import type { Change } from "../plan/model";
import { Checkout, type WorkTree } from "./checkout";
import type { Commits } from "./commits";
import type { Blames } from "./history";
import { OldSecrets } from "./old-secrets";
import { type Inquiry, Tracer } from "./tracer";

/** Each is a search of its own. */
const MOST_GUESSES = 8;

export interface BlameOptions {
  readonly workTree: WorkTree;
  readonly commits: Commits;
  /** The id of the commit that was last applied. */
  readonly base?: string;
  /** `sure` are those that the plan was given with `-var-file`. `possible` have none but its values, and may have been. */
  readonly variableFiles: () => Readonly<Record<"sure" | "possible", readonly string[]>>;
  readonly asksIfApplied: boolean;
}

/** Whether git could add anything. An outside change, say, has no edit by the plan's own account. */
export function hasQuestions({ all }: PlannedChanges): boolean {
  return all.some((resource) => comesOrGoes(resource.change) || editedLeaves(resource).length > 0);
}

export function blamePlan(changes: PlannedChanges, options: BlameOptions): Blames {
  const { commits, base, variableFiles, asksIfApplied } = options;
  const checkout = new Checkout(options.workTree, commits);
  const inquiry: Inquiry = {
    changes,
    checkout,
    oldSecrets: new OldSecrets(checkout, changes),
    base: base === undefined ? undefined : { id: base, newer: new Set(commits.git.commitsBeyond(commits.head, base)) },
    asksIfApplied,
    blamed: new Map(),
    secrets: [],
  };
  const tracers = once(() => {
    const { sure, possible } = changes.plan.variables.size > 0 ? variableFiles() : { sure: [], possible: [] };
    const guesses = [sure, ...possible.slice(0, MOST_GUESSES).map((file) => [file, ...sure])];
    return guesses.map((files) => new Tracer(inquiry, () => files));
  });
  const byChange = new Map<Change, { path: Path; blame: Blame }[]>();
  for (const resource of changes.all) {
    const { block, change } = resource;
    const note = (path: Path, trace: (tracer: Tracer) => Blame | undefined): void => {
      const blame = likeliestOf(tracers().map(trace).filter(isDefined));
      if (blame) addTo(byChange, change, { path, blame });
    };
    if (comesOrGoes(change)) note([], (tracer) => tracer.ofInstance(resource));
    for (const leaf of block ? editedLeaves(resource) : [])
      note(leaf.path, (tracer) => block && tracer.ofValue(leaf, block));
  }
  const { blamed, secrets } = inquiry;
  return {
    isRead: true,
    hasBase: base !== undefined,
    secrets,
    at: (change, path) =>
      (byChange.get(change) ?? []).filter((one) => overlaps(one.path, path)).map(({ blame }) => blame),
    commit: (id) => blamed.get(id),
  };
}

/** Where two guesses at the var files lead to two edits, neither is proved, and the newer is named. */
function likeliestOf(blames: readonly Blame[]): Blame | undefined {
  const edits = blames.filter((blame) => blame.kind === "edit");
  const proved = edits.filter(({ gaveStored }) => gaveStored);
  const [newest] = proved.toSorted((a, b) => (b.edit.commit?.time ?? Infinity) - (a.edit.commit?.time ?? Infinity));
  if (!newest) return edits[0] ?? blames[0];
  const isSame = ({ edit }: (typeof edits)[number]): boolean =>
    edit.commit === newest.edit.commit && edit.place.file === newest.edit.place.file;
  return proved.every(isSame) ? newest : { ...newest, gaveStored: false, gaveRemote: true };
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
