// Terraform works out every local, variable and output, and stops at an error even in one that nothing reads.
import { type Evaluated, isError, isKnown } from "../../eval/evaluated";

export function mayStartToFail(before: Evaluated, after: Evaluated): boolean {
  return fails(after) ? !fails(before) : isKnown(before) && hasDeadEnd(after);
}

function fails(value: Evaluated): boolean {
  const { origin } = value;
  if (origin.kind === "undecided" && origin.isMisfit) return true;
  return isError(value) || (origin.kind === "derived" && !isKnown(value) && origin.from.some(isError));
}

/** Whether a part is unknown though all that it is made of is known, as with a file that isn't there. */
function hasDeadEnd(whole: Evaluated): boolean {
  // The loop also visits what it adds.
  const due = new Set([whole]);
  for (const value of due) {
    const { data, origin } = value;
    if (isKnown(value)) continue;
    const operands = origin.kind === "derived" ? [...origin.from, ...(origin.by ?? [])] : [];
    const parts = "items" in data ? data.items : "entries" in data ? [...data.entries.values()] : operands;
    if (origin.kind === "untraced" || (parts.length > 0 && parts.every(isKnown))) return true;
    for (const part of parts) due.add(part);
  }
  return false;
}
