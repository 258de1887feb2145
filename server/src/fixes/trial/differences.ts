// Where two evaluations of one thing differ. Two unknown values are the same only if they are made in the same way.
import { getOrCreate } from "../../base/collections";
import type { Path, Step } from "../../base/path";
import { type Evaluated, NULL, SENSITIVE } from "../../eval/evaluated";
import { callBehind, type Input, type Origin } from "../../eval/origin";
import type { Expression } from "../../hcl/syntax";

export interface Difference {
  readonly path: Path;
  /** A key that one side lacks is null there. */
  readonly before: Evaluated;
  readonly after: Evaluated;
}

type Pair = readonly [before: Evaluated, after: Evaluated, step?: Step];

const DEEPEST = 400;

export class Differ {
  readonly #verdicts = new Map<object, Map<object, boolean>>();

  /** `isAltered` says whether an input that both sides read has another value on one of them. */
  constructor(private readonly isAltered: (input: Input) => boolean) {}

  /** As deep as both sides have the same shape. */
  between(before: Evaluated, after: Evaluated, path: Path = []): Difference[] {
    if (this.isSame(before, after)) return [];
    const pairs = hasSameMarks(before, after) && path.length < DEEPEST ? this.#partsOf(before, after) : undefined;
    const found = pairs?.flatMap(([one, other, step]) =>
      this.between(one, other, step === undefined ? path : [...path, step]),
    );
    return found?.length ? found : [{ path, before, after }];
  }

  isSame(before: Evaluated, after: Evaluated, depth = 0): boolean {
    const [one, other] = [before.data, after.data];
    if (one.kind !== other.kind || !hasSameMarks(before, after) || depth > DEEPEST) return false;
    if ("value" in one && "value" in other) return one.value === other.value;
    if ("digits" in one && "digits" in other) return one.digits === other.digits;
    if (!("size" in one)) return true;
    const isUnknown = one.kind === "unknown";
    const verdicts = getOrCreate(this.#verdicts, isUnknown ? before.origin : one, () => new Map<object, boolean>());
    return getOrCreate(verdicts, isUnknown ? after.origin : other, () => {
      const pairs = isUnknown ? this.#operandsOf(before.origin, after.origin) : membersOf(before, after);
      const hasSameKeys = !("entries" in one && "entries" in other) || isSameKeys(one.entries, other.entries);
      return hasSameKeys && pairs?.every(([own, twin]) => this.isSame(own, twin, depth + 1)) === true;
    });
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
      const isSame = one.name === other.name && isSamePath(one.path, other.path) && !this.isAltered(one);
      return isSame ? [] : undefined;
    }
    if (one.kind === "undecided" && other.kind === "undecided")
      return paired([...one.options, ...one.by], [...other.options, ...other.by]);
    if (one.kind === "blocks" && other.kind === "blocks" && one.open && other.open)
      return paired([...one.open.items, ...one.open.by], [...other.open.items, ...other.open.by]);
    if (one.kind !== "derived" || other.kind !== "derived") return undefined;
    const isSameStep = stepOf(one.site?.expression) === stepOf(other.site?.expression);
    return isSameStep && isSamePath(one.path ?? [], other.path ?? [])
      ? paired([...one.from, ...(one.by ?? [])], [...other.from, ...(other.by ?? [])])
      : undefined;
  }
}

function hasSameMarks(one: Evaluated, other: Evaluated): boolean {
  return (one.marks & SENSITIVE) === (other.marks & SENSITIVE);
}

function isSameKeys(one: ReadonlyMap<string, unknown>, other: ReadonlyMap<string, unknown>): boolean {
  return one.size === other.size && [...one.keys()].every((key) => other.has(key));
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
