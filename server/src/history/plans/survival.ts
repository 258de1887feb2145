// The proof that a diff survived an apply: another change to its resource went through, and it never left.
import { once } from "../../base/query";
import type { Path } from "../../base/path";
import { partsOf, type Value } from "../../value/value";
import type { Hash, PlanRecord, ResourceRecord } from "./history-file";
import { isSameObject } from "./likeness";
import { addressHash, pathHash, valueHash } from "./record";
import { spellingOf } from "./spelling";
import type { ResourceTrace } from "./trace";

/** A resource of the plan at hand, beside its earlier records. */
export class ResourcePast {
  readonly #address: string;
  readonly #own: ResourceRecord | undefined;
  /** By the hashes of their paths. */
  readonly #stored = once(() => new Map(this.#placesIn(this.trace.change.stored, [])));
  readonly #applied = new Map<PlanRecord, string[]>();

  constructor(
    private readonly trace: ResourceTrace,
    record: PlanRecord,
    private readonly hash: Hash,
  ) {
    this.#address = addressHash(trace, hash);
    this.#own = record.resources[this.#address];
  }

  /** Whether a plan has the diff that the one at hand has at this path. */
  isShownBy(plan: PlanRecord, place: string): boolean {
    const values = this.#own?.diffs[place]?.values;
    return values !== undefined && this.#in(plan)?.diffs[place]?.values === values;
  }

  /** The time of a plan whose apply the diff survived. `earlier` are its environment's plans, newest first. */
  survivedSince(place: string, earlier: readonly PlanRecord[], noted?: number): number | undefined {
    const last = earlier.findIndex(
      (plan) => !this.isShownBy(plan, place) && (plan.isWhole || this.#address in plan.resources),
    );
    const run = last === -1 ? earlier : earlier.slice(0, last);
    const applied = run.find((plan) => {
      if (!plan.isDated || !this.isShownBy(plan, place)) return false;
      const since = earlier.slice(0, earlier.indexOf(plan));
      return this.wentThrough(plan).some((other) => other !== place && !this.#cameFromOutside(plan, other, since));
    });
    if (applied) return applied.time;
    // The plan that was applied may be forgotten by now, or the value that showed it changed again.
    const proofs = [noted, ...run.map((plan) => this.#in(plan)?.diffs[place]?.survived)];
    return proofs.find((time) => time !== undefined && time > (earlier[last]?.time ?? -Infinity));
  }

  /** The paths at which the state now holds what a plan asked for, and didn't then. */
  wentThrough(plan: PlanRecord): string[] {
    let places = this.#applied.get(plan);
    if (places) return places;
    places = Object.entries(this.#in(plan)?.diffs ?? {})
      .filter(([place, { asked }]) => asked !== undefined && this.#isStored(place, asked))
      .map(([place]) => place);
    this.#applied.set(plan, places);
    return places;
  }

  #isStored(place: string, asked: string): boolean {
    // That is the usual case, and needs no look at the state.
    if (this.#own?.diffs[place]?.asked === asked) return false;
    const [path, value] = this.#stored().get(place) ?? [];
    const spelling = value && spellingOf(value);
    return path !== undefined && spelling !== undefined && valueHash(this.trace, path, spelling, this.hash) === asked;
  }

  /** The API had the value before the state did, so a refresh may have stored it. */
  #cameFromOutside(plan: PlanRecord, place: string, since: readonly PlanRecord[]): boolean {
    const asked = this.#in(plan)?.diffs[place]?.asked ?? "";
    return since.some((later) => this.#in(later)?.outside.includes(asked));
  }

  #in(plan: PlanRecord): ResourceRecord | undefined {
    const theirs = plan.resources[this.#address];
    return theirs && this.#own && isSameObject(this.#own, theirs) ? theirs : undefined;
  }

  *#placesIn(value: Value, path: Path): Generator<[string, readonly [Path, Value]]> {
    for (const [step, part] of partsOf(value)) {
      const inner = [...path, step];
      yield [pathHash(this.trace, inner, this.hash), [inner, part]];
      yield* this.#placesIn(part, inner);
    }
  }
}
