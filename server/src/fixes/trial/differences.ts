// Where two evaluations of one thing differ. Two unknown values are the same only if they are made in the same way.
import { getOrCreate } from "../../base/collections";
import type { Path, Step } from "../../base/path";
import { type Evaluated, isError, makeString, NULL, SENSITIVE, withMarks } from "../../eval/evaluated";
import { callBehind, type Origin } from "../../eval/origin";
import { keywordOf } from "../../modules/instances";
import type { Expression } from "../../syntax/syntax";

export interface Difference {
  readonly path: Path;
  /** A key that one side lacks is null there. */
  readonly before: Evaluated;
  readonly after: Evaluated;
}

type Pair = readonly [before: Evaluated, after: Evaluated, step?: Step];

export interface Suspicions {
  /** Whether a value has changed, though it looks the same on both sides. */
  readonly isAltered: (value: Evaluated) => boolean;
  /** The name that an input had before the edit. */
  readonly formerName?: (name: string) => string;
  readonly ignoresMarks?: boolean;
}

const DEEPEST = 400;
/** A known value of this size is compared sooner than it is looked up. */
const SMALL = 16;

export class Differ {
  readonly #verdicts = new Map<object, Map<object, boolean>>();

  constructor(private readonly suspicions: Suspicions) {}

  /** As deep as both sides have the same shape. */
  between(before: Evaluated, after: Evaluated, path: Path = []): Difference[] {
    if (this.isSame(before, after)) return [];
    const pairs = this.hasSameMarks(before, after) && path.length < DEEPEST ? this.#partsOf(before, after) : undefined;
    const found = pairs?.flatMap(([one, other, step]) =>
      this.between(one, other, step === undefined ? path : [...path, step]),
    );
    return found?.length ? found : [{ path, before, after }];
  }

  isSame(before: Evaluated, after: Evaluated, depth = 0): boolean {
    const [one, other] = [before.data, after.data];
    if (one.kind !== other.kind || !this.hasSameMarks(before, after) || depth > DEEPEST) return false;
    if (this.suspicions.isAltered(before)) return false;
    if ("value" in one && "value" in other) return one.value === other.value;
    if ("digits" in one && "digits" in other) return one.digits === other.digits;
    if (!("size" in one)) return true;
    if (one.isKnown && one.size <= SMALL) return this.#hasSameMembers(before, after, depth);
    // Values share their parts, so each pair is compared once.
    const isUnknown = one.kind === "unknown";
    const verdicts = getOrCreate(this.#verdicts, isUnknown ? before.origin : one, () => new Map<object, boolean>());
    return getOrCreate(verdicts, isUnknown ? after.origin : other, () =>
      isUnknown
        ? (this.#operandsOf(before.origin, after.origin)?.every(([own, twin]) => this.isSame(own, twin, depth + 1)) ??
          false)
        : this.#hasSameMembers(before, after, depth),
    );
  }

  hasSameMarks(one: Evaluated, other: Evaluated): boolean {
    return this.suspicions.ignoresMarks === true || (one.marks & SENSITIVE) === (other.marks & SENSITIVE);
  }

  #hasSameMembers({ data: one }: Evaluated, { data: other }: Evaluated, depth: number): boolean {
    const isSame = (own: Evaluated, twin?: Evaluated): boolean => !!twin && this.isSame(own, twin, depth + 1);
    if ("items" in one && "items" in other)
      return one.items.length === other.items.length && one.items.every((own, at) => isSame(own, other.items[at]));
    if (!("entries" in one && "entries" in other) || one.entries.size !== other.entries.size) return false;
    for (const [key, own] of one.entries) if (!isSame(own, other.entries.get(key))) return false;
    return true;
  }

  /** The parts that land in a plan at places of their own. */
  #partsOf(before: Evaluated, after: Evaluated): Pair[] | undefined {
    const [one, other] = [before.origin, after.origin];
    const documents = paired(callBehind(before, "jsonencode")?.from, callBehind(after, "jsonencode")?.from);
    if (documents) return documents;
    if (before.data.kind !== "unknown") return before.data.kind === "set" ? undefined : membersOf(before, after);
    const isOverlay = one.kind === "derived" && other.kind === "derived" && one.isOverlay && !one.path && !other.path;
    return isOverlay ? paired(one.from, other.from) : undefined;
  }

  /** Undefined unless both were made by the same step. */
  #operandsOf(one: Origin, other: Origin): Pair[] | undefined {
    if (one.kind === "input" && other.kind === "input") {
      const name = this.suspicions.formerName?.(other.name) ?? other.name;
      return one.name === name && isSamePath(one.path, other.path) ? [] : undefined;
    }
    if (one.kind === "undecided" && other.kind === "undecided")
      return paired([...one.options, ...one.by], [...other.options, ...other.by]);
    if (one.kind === "blocks" && other.kind === "blocks" && one.open && other.open)
      return paired([...one.open.items, ...one.open.by], [...other.open.items, ...other.open.by]);
    if (one.kind !== "derived" || other.kind !== "derived") return undefined;
    // What an expression reads is lost when it fails.
    if (one.from.some(isError)) return undefined;
    const isSameStep = stepOf(one.site?.expression) === stepOf(other.site?.expression);
    if (!isSameStep || !isSamePath(one.path ?? [], other.path ?? [])) return undefined;
    const isRecut = one.site?.expression.kind === "template" && one.from.length !== other.from.length;
    const [from, otherFrom] = isRecut ? [joinedTexts(one.from), joinedTexts(other.from)] : [one.from, other.from];
    return paired([...from, ...(one.by ?? [])], [...otherFrom, ...(other.by ?? [])]);
  }
}

/** A template gives the same text wherever its known stretches are cut. */
function joinedTexts(parts: readonly Evaluated[]): Evaluated[] {
  const joined: Evaluated[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last?.data.kind === "string" && part.data.kind === "string")
      joined[joined.length - 1] = withMarks(makeString(last.data.value + part.data.value), last.marks | part.marks);
    else joined.push(part);
  }
  return joined;
}

/** Its outputs are looked up one by one, so nothing vouches for all of them. */
export function isWholeModule({ origin }: Evaluated): boolean {
  return origin.kind === "input" && !!origin.block && origin.path.length === 0 && keywordOf(origin.block) === "module";
}

function isSamePath(one: readonly unknown[], other: readonly unknown[]): boolean {
  return one.length === other.length && one.every((step, index) => step === other[index]);
}

function stepOf(expression: Expression | undefined): string | undefined {
  if (expression?.kind === "call") return expression.name;
  return expression?.kind === "operation" ? expression.operator : expression?.kind;
}

function membersOf({ data: one }: Evaluated, { data: other }: Evaluated): Pair[] | undefined {
  if ("items" in one && "items" in other)
    return paired(one.items, other.items)?.map(([before, after], index) => [before, after, index]);
  if (!("entries" in one && "entries" in other)) return undefined;
  const keys = new Set([...one.entries.keys(), ...other.entries.keys()]);
  return [...keys].map((key) => [one.entries.get(key) ?? NULL, other.entries.get(key) ?? NULL, key]);
}

function paired(ones: readonly Evaluated[] | undefined, others: readonly Evaluated[] | undefined): Pair[] | undefined {
  return ones && ones.length === others?.length ? ones.map((one, index) => [one, others[index] ?? NULL]) : undefined;
}
