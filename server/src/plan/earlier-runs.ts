// What a log shows of an object before one of its plans.
import { formatAddress } from "../base/address";
import { groupBy } from "../base/collections";
import { matchesIn } from "../base/matches";
import { LineIndex } from "../base/position";
import { oncePer } from "../base/query";
import { asString, partOf } from "../value/value";
import type { Change, Plan, PlanDocument } from "./model";

/** What picks the state that a run works on. A match that gives no name counts as another choice each time. */
const CHOICES = [
  /(?:switched to workspace|workspace (?:select|new)(?: -\S+)*|workspace:|TF_WORKSPACE[=:]) ?["'`]?([\w.-]+)/gi,
  /(?:-chdir=|\bcd |working-directory: )(\S+)/g,
  /-(?:var-file|state)[= ](\S+)/g,
  /(?:AWS_PROFILE|AWS_(?:DEFAULT_)?REGION|ARM_SUBSCRIPTION_ID|GOOGLE_PROJECT)[=:] ?(\S+)/g,
  /Successfully configured the backend/g,
];
const PROGRESS = /: (Creation complete after \S+|Refreshing state\.\.\.) \[id=(.*)\]/g;
/** The address may follow a colour code. */
const BEFORE_ADDRESS = /\s|\[\d+m/;
const LONGEST_ADDRESS = 500;

/** A progress line that gives an object's id. */
interface Sighting {
  readonly offset: number;
  readonly address: string;
  readonly id: string;
  readonly isCreation: boolean;
}

const changesOf = oncePer(({ changes }: Plan) =>
  groupBy(
    changes.filter(({ deposed }) => deposed === undefined),
    ({ address }) => formatAddress(address),
  ),
);

const logOf = oncePer(({ text = "" }: PlanDocument) => {
  const sightings = matchesIn(text, PROGRESS).map(({ index, 1: step = "", 2: id = "" }): Sighting => {
    const address =
      text
        .slice(Math.max(0, index - LONGEST_ADDRESS), index)
        .split(BEFORE_ADDRESS)
        .at(-1) ?? "";
    return { offset: index, address, id, isCreation: step.startsWith("Creation") };
  });
  return {
    lines: new LineIndex(text),
    choices: CHOICES.map((pattern) => matchesIn(text, pattern)),
    created: new Set(sightings.filter(({ isCreation }) => isCreation).map(({ address, id }) => `${address} ${id}`)),
    switches: stateSwitches(sightings),
  };
});

/** Where a refresh finds another object at an address than the log last showed there, and so reads another state. */
function stateSwitches(sightings: readonly Sighting[]): number[] {
  const ids = new Map<string, string>();
  const offsets: number[] = [];
  for (const { offset, address, id, isCreation } of sightings) {
    if (!isCreation && (ids.get(address) ?? id) !== id) offsets.push(offset);
    ids.set(address, id);
  }
  return offsets;
}

/**
 * The changes that the plans before this one had for the same object, back to the last that was applied. Empty if
 * there is no such apply, or if a plan in between left the object alone.
 */
export function changesSinceApply(change: Change, plan: Plan, document: PlanDocument): Change[] {
  const before = document.plans.slice(0, document.plans.indexOf(plan)).filter(({ unit }) => unit === plan.unit);
  const applied = before.findLastIndex(({ isApplied }) => isApplied);
  if (applied === -1) return [];
  const address = formatAddress(change.address);
  const earlier = before.slice(applied).flatMap((other) => changesOf(other).get(address)?.slice(0, 1) ?? []);
  const [first] = earlier;
  if (!first || earlier.length < before.length - applied) return [];
  // Units print side by side and share addresses, and their names already tell them apart.
  if (plan.unit === undefined && switchesState(first, change, document)) return [];
  return isSameObject(first, change, document) ? earlier : [];
}

/** An object that is named by its id, such as an IAM role, has the same one in each account. Its neighbours don't. */
function switchesState(applied: Change, later: Change, document: PlanDocument): boolean {
  const { lines, switches } = logOf(document);
  const [from, to] = [lines.offsetAt(applied.rangeOf().start), lines.offsetAt(later.rangeOf().start)];
  return switches.some((offset) => from < offset && offset < to);
}

/** Two environments get the same edit one after the other, at the same address. */
function isSameObject(applied: Change, later: Change, document: PlanDocument): boolean {
  if (stateOf(applied, document) !== stateOf(later, document)) return false;
  if (applied.action === "update") return idOf(applied) === idOf(later);
  // Only the apply's own progress line has the id of a replacement.
  return logOf(document).created.has([formatAddress(later.address), idOf(later)].join(" "));
}

/** The last choice of each kind that the log shows before a change. */
function stateOf(change: Change, document: PlanDocument): string {
  const { lines, choices } = logOf(document);
  const offset = lines.offsetAt(change.rangeOf().start);
  const last = choices.map((matches) => matches.findLast(({ index }) => index < offset));
  return JSON.stringify(last.map((match) => match?.[1] ?? match?.index));
}

function idOf({ remote }: Change): string | undefined {
  return asString(partOf(remote, "id"));
}
