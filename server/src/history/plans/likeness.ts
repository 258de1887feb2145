// Whether two records are of one environment, of one object, or of one plan.
import type { Hashes, PlanRecord, ResourceRecord } from "./history-file";

/** Objects count before variables, since a pipeline may pass a new version in each run. */
export function isSameEnvironment(one: PlanRecord, other: PlanRecord): boolean {
  if (one.root !== other.root || differ(one.workspace, other.workspace)) return false;
  const votes = sharedResources(one, other)
    .filter(([mine, theirs]) => mine.isUnique && theirs.isUnique)
    .map(([mine, theirs]) => isSameObject(mine, theirs));
  // Some may have been replaced.
  if (votes.length > 0 && !votes.includes(true)) return false;
  if (votes.filter(Boolean).length * 2 > votes.length) return true;
  return one.workspace === other.workspace && agree(one.variables, other.variables);
}

export function isSameObject(one: ResourceRecord, other: ResourceRecord): boolean {
  return agree(one.identity, other.identity);
}

/**
 * Where nothing tells a copy from a second plan, it is a copy: a count may be too low, and never too high.
 * Two readings of one plan can differ in what they leave out, as when only one of them had a schema.
 */
export function mayBeSamePlan(one: PlanRecord, other: PlanRecord): boolean {
  const areTwoForms = one.form !== other.form;
  const areDated = one.isDated && other.isDated;
  if (one.root !== other.root || one.outline !== other.outline || (areDated && one.time !== other.time)) return false;
  if (differ(one.workspace, other.workspace) || !agree(one.variables, other.variables)) return false;
  return sharedResources(one, other).every(([mine, theirs]) => {
    if (!isSameObject(mine, theirs)) return false;
    const [ours, others] = [valuesOf(mine, areTwoForms), valuesOf(theirs, areTwoForms)];
    if (areDated || areTwoForms) return agree(ours, others);
    return agree(ours, others) && Object.keys(ours).join() === Object.keys(others).join();
  });
}

function valuesOf({ diffs }: ResourceRecord, asText: boolean): Hashes {
  return Object.fromEntries(
    Object.entries(diffs).map(([path, { values, inText = values }]) => [path, asText ? inText : values]),
  );
}

function sharedResources(one: PlanRecord, other: PlanRecord): (readonly [ResourceRecord, ResourceRecord])[] {
  return Object.entries(one.resources).flatMap(([address, mine]) => {
    const theirs = other.resources[address];
    return theirs ? [[mine, theirs] as const] : [];
  });
}

function agree(one: Hashes, other: Hashes): boolean {
  return Object.entries(one).every(([name, value]) => !differ(value, other[name]));
}

function differ(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && other !== undefined && one !== other;
}
