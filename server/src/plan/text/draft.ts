import { formatAddress } from "../../base/address";
import type { Change, OutputChange, Plan } from "../model";
import { storedValue } from "./stored";

type Counts = Plan["counts"];

/** One plan, while its lines are being read. */
export class Draft {
  readonly #changes = new Map<string, Change>();
  readonly #drift = new Map<string, Change>();
  outputs: readonly OutputChange[] = [];
  /** What the "Plan:" line says. */
  summary: Counts | undefined;
  /** How far the text has come. A sentence that belongs to an earlier stage starts another plan. */
  stage: "drift" | "actions" | "ended" = "drift";
  driftIsExhaustive = false;
  isRefreshOnly = false;
  isTargeted = false;
  hasFailed = false;

  constructor(
    readonly unit: string | undefined,
    readonly toolVersion: string | undefined,
  ) {}

  get hasChanges(): boolean {
    return this.#changes.size > 0;
  }

  /** True for a "Plan:" line that stands alone. */
  get isBareSummary(): boolean {
    return this.summary !== undefined && !this.hasChanges && this.outputs.length === 0;
  }

  /** False when the plan already has this object, so that the entry must be another plan's. */
  add(entry: Change): boolean {
    const entries = entry.drift ? this.#drift : this.#changes;
    const key = keyOf(entry);
    if (entries.has(key)) return false;
    entries.set(key, entry);
    return true;
  }

  toPlan(file: string): Plan {
    const changes = [...this.#changes].map(([key, change]) => this.#withDrift(change, this.#drift.get(key)));
    const seen = count(changes);
    const isWhole =
      this.stage === "ended" && sameCounts(seen, this.summary ?? seen) && !changes.some(({ elided }) => elided);
    return {
      file,
      form: "text",
      status: this.hasFailed ? "errored" : isWhole && !this.isTargeted ? "complete" : "partial",
      unit: this.unit,
      toolVersion: this.toolVersion,
      changes,
      refreshed: this.isRefreshOnly ? [...this.#drift.values()].map(asAccepted) : undefined,
      outputs: this.outputs,
      variables: new Map(),
      counts: this.summary ?? seen,
    };
  }

  #withDrift(change: Change, entry: Change | undefined): Change {
    if (!entry) return change;
    const drift = { stored: entry.remote, remote: entry.planned };
    return {
      ...change,
      drift: entry.drift,
      stored: storedValue(drift, change, this.driftIsExhaustive && !entry.elided),
    };
  }
}

/** The drift section's "before" is the stored value, and its "after" the remote one. */
function asAccepted(entry: Change): Change {
  return { ...entry, action: "no-op", stored: entry.remote, remote: entry.planned };
}

function sameCounts(one: Counts, other: Counts): boolean {
  return one.add === other.add && one.change === other.change && one.destroy === other.destroy;
}

function keyOf({ address, deposed }: Change): string {
  return deposed === undefined ? formatAddress(address) : `${formatAddress(address)} ${deposed}`;
}

function count(changes: readonly Change[]): Counts {
  const counts = { add: 0, change: 0, destroy: 0 };
  for (const { action } of changes) {
    if (action === "create" || action === "replace") counts.add++;
    if (action === "delete" || action === "replace") counts.destroy++;
    if (action === "update") counts.change++;
  }
  return counts;
}
