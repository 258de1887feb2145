// Terraform works out every local, variable and output, and stops at an error even in one that nothing reads.
import { type Evaluated, isError, isKnown } from "../../eval/evaluated";

export function mayStartToFail(before: Evaluated, after: Evaluated): boolean {
  // Each unknown part, with what it was. The loop also visits what it adds.
  const due = new Map([[after, before]]);
  for (const [now, old] of due) {
    if (fails(old)) continue;
    if (fails(now)) return true;
    if (isKnown(now)) continue;
    if (isKnown(old) ? hasDeadEnd(now) : losesOutcome(old, now)) return true;
    const [oldParts, parts] = [partsOf(old), partsOf(now)];
    if (!isKnown(old) && oldParts.length === parts.length)
      parts.forEach((part, index) => due.set(part, oldParts[index] ?? part));
  }
  return false;
}

function fails(value: Evaluated): boolean {
  const { origin } = value;
  if (origin.kind === "undecided" && origin.isMisfit) return true;
  return isError(value) || (origin.kind === "derived" && !isKnown(value) && origin.from.some(isError));
}

/** The evaluator leaves out a branch or a round that fails behind an unknown condition, which may yet hold. */
function losesOutcome(before: Evaluated, after: Evaluated): boolean {
  const [old, now] = [choiceIn(before), choiceIn(after)];
  return now.by.length > 0 && now.by.length === old.by.length && now.outcomes.length < old.outcomes.length;
}

/** Whether a part is unknown though all that it is made of is known, as with a file that isn't there, or lacks a branch. */
function hasDeadEnd(whole: Evaluated): boolean {
  // The loop also visits what it adds.
  const due = new Set([whole]);
  for (const value of due) {
    if (isKnown(value)) continue;
    const { origin } = value;
    const parts = partsOf(value);
    if (origin.kind === "untraced") return true;
    const isShort = origin.kind === "undecided" && origin.by.length > 0 && origin.options.length < 2;
    if (isShort || (origin.kind !== "undecided" && parts.length > 0 && parts.every(isKnown))) return true;
    for (const part of parts) due.add(part);
  }
  return false;
}

function partsOf(value: Evaluated): readonly Evaluated[] {
  const { data } = value;
  if ("items" in data) return data.items;
  if ("entries" in data) return [...data.entries.values()];
  const { outcomes, by } = choiceIn(value);
  return [...outcomes, ...by];
}

/** What an unknown value is made of, and what decides which of that counts. */
function choiceIn({ origin }: Evaluated): { outcomes: readonly Evaluated[]; by: readonly Evaluated[] } {
  if (origin.kind === "undecided") return { outcomes: origin.options, by: origin.by };
  return origin.kind === "derived" ? { outcomes: origin.from, by: origin.by ?? [] } : { outcomes: [], by: [] };
}
