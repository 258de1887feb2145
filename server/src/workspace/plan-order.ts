import { formatAddress } from "../base/address";
import type { Plan } from "../plan/model";

/** The text and the JSON of one plan are written within this many milliseconds of each other. */
const TWIN_WINDOW = 10 * 60_000;

export interface PlanEntry {
  /** The file and the plan's place among those in it. */
  readonly id: string;
  readonly plan: Plan;
  readonly madeAt: number;
}

/** Later in one file is newer. JSON goes before the text of the same plan, as it holds more evidence. */
export function newestFirst(entries: readonly PlanEntry[]): PlanEntry[] {
  const texts = entries.filter(({ plan }) => plan.form === "text");
  const timeOf = (entry: PlanEntry): number => {
    const twins = entry.plan.form === "json" ? texts.filter((text) => areTwins(entry, text)) : [];
    return twins.reduce((latest, twin) => Math.max(latest, twin.madeAt), entry.madeAt);
  };
  return entries
    .map((entry) => ({ entry, time: timeOf(entry), isText: Number(entry.plan.form === "text") }))
    .reverse()
    .sort((a, b) => b.time - a.time || a.isText - b.isText)
    .map(({ entry }) => entry);
}

function areTwins(one: PlanEntry, other: PlanEntry): boolean {
  return (
    Math.abs(one.madeAt - other.madeAt) <= TWIN_WINDOW &&
    one.plan.changes.length === other.plan.changes.length &&
    outline(one.plan) === outline(other.plan)
  );
}

function outline({ changes }: Plan): string {
  return changes
    .map(({ address, action }) => `${action} ${formatAddress(address)}`)
    .sort()
    .join();
}
