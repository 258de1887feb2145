// The instances that `count` and `for_each` make of a block.
import type { InstanceKey } from "../base/address";
import { isDefined } from "../base/collections";
import { once } from "../base/query";
import { convert } from "./convert";
import {
  ANY_MEMBER,
  type Evaluated,
  isError,
  makeObject,
  makeTuple,
  makeUnknown,
  type Selector,
  UNKNOWN,
  withMarks,
  withOrigin,
} from "./evaluated";
import { anyRoundOf, iteratorOf, keyValue, type Round, roundsOf } from "./language/rounds";
import { input, select, unknownFrom } from "./members";
import { NUMBER, STRING } from "./types";

const MOST_INSTANCES = 100_000;

export class Repetition {
  readonly #rounds = once((): ReadonlyMap<InstanceKey, Round> | undefined =>
    this.argument === "for_each" ? roundsByKey(this.value) : undefined,
  );
  readonly #any = once(() => anyRoundOf(this.value));
  readonly #keys = once(() => {
    const rounds = this.#rounds();
    return this.argument === "count" ? indexesBelow(this.value) : rounds && [...rounds.keys()];
  });

  constructor(
    readonly argument: "count" | "for_each",
    readonly value: Evaluated,
  ) {}

  /** Undefined when the code doesn't decide them. */
  get keys(): readonly InstanceKey[] | undefined {
    return this.#keys();
  }

  /** Undefined when the code doesn't decide that. */
  has(key: InstanceKey): boolean | undefined {
    const { keys } = this;
    return (
      keys &&
      (typeof key === "number" ? this.argument === "count" && key < keys.length : this.#rounds()?.has(key) === true)
    );
  }

  /** What `each` or `count` stands for. Without a key, in any instance. */
  iteratorAt(key: InstanceKey | undefined): Evaluated {
    if (this.argument === "count")
      return makeObject(new Map([["index", key === undefined ? input(UNKNOWN, "key") : keyValue(key)]]));
    if (key === undefined) return iteratorOf(this.#any());
    // One instance of a map needs none of the others.
    const { data, marks } = this.value;
    if ("entries" in data && typeof key === "string" && data.entries.has(key))
      return iteratorOf({ key: withMarks(keyValue(key), marks), value: select(this.value, key) });
    return iteratorOf(this.#rounds()?.get(key) ?? { key: keyValue(key), value: this.#unlisted(key) });
  }

  /** All instances, as other code reads them. */
  collect(instanceAt: (key: InstanceKey | undefined) => Evaluated): Evaluated {
    const { keys, argument, value } = this;
    if (keys) {
      const all =
        argument === "count"
          ? makeTuple(keys.map(instanceAt))
          : makeObject(new Map(keys.map((key) => [String(key), instanceAt(key)])));
      return withOrigin(all, { kind: "derived", from: [] });
    }
    const part = (selector: Selector): Evaluated =>
      instanceAt(selector === ANY_MEMBER ? undefined : argument === "count" ? Number(selector) : String(selector));
    return unknownFrom({ from: [instanceAt(undefined)], by: [value] }, makeUnknown({ part }));
  }

  /** The plan has an instance that the code doesn't decide, or no longer makes. */
  #unlisted(key: InstanceKey): Evaluated {
    const member = select(this.value, key);
    return isError(member) ? input(UNKNOWN, "key") : member;
  }
}

function indexesBelow(count: Evaluated): number[] | undefined {
  const { data } = convert(count, NUMBER);
  const length = data.kind === "number" && /^\d+$/.test(data.digits) ? Number(data.digits) : Infinity;
  return length <= MOST_INSTANCES ? Array.from({ length }, (_, index) => index) : undefined;
}

/** A list here is a set, which a plan writes as a list. */
function roundsByKey(collection: Evaluated): Map<string, Round> | undefined {
  const rounds = roundsOf(collection)?.map((round) =>
    "items" in collection.data ? { key: round.value, value: round.value } : round,
  );
  const entries = rounds?.map((round): [string, Round] | undefined => {
    const { data } = convert(round.key, STRING);
    return data.kind === "string" ? [data.value, round] : undefined;
  });
  return entries?.every(isDefined) ? new Map(entries) : undefined;
}
