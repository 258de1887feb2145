// What an expression gives: a value as Terraform has it, with its marks and where it came from.
import type { Step } from "../base/path";
import type { NumberValue, StringValue } from "../value/value";
import type { Origin, Route } from "./origin";
import type { Type } from "./types";

export interface Evaluated {
  readonly data: Data;
  /** Those on the value as a whole. Each of its members may have more. */
  readonly marks: Marks;
  readonly origin: Origin;
  readonly route: Route;
}

export type Data =
  | { readonly kind: "null"; readonly type: Type }
  | { readonly kind: "bool"; readonly value: boolean }
  | NumberValue
  | StringValue
  | Sequence
  | Mapping
  | Unknown
  /** Terraform would stop here, unless a `try` or a `can` is around it. */
  | { readonly kind: "error" };

/** Worked out once for each collection, since collections share their members and a walk could take for ever. */
interface Summary {
  readonly innerMarks: Marks;
  readonly isKnown: boolean;
  readonly size: number;
  readonly depth: number;
}

/** A set's items are distinct, and in Terraform's order. */
export interface Sequence extends Summary {
  readonly kind: "tuple" | "list" | "set";
  readonly items: readonly Evaluated[];
  readonly element: Type;
}

/** Its entries are in no particular order. */
export interface Mapping extends Summary {
  readonly kind: "object" | "map";
  readonly entries: ReadonlyMap<string, Evaluated>;
  readonly element: Type;
}

export interface Unknown extends Summary {
  readonly kind: "unknown";
  /** What can be said of one of its parts. A resource is unknown as a whole, and looks an attribute up when asked. */
  readonly part?: (selector: Selector) => Evaluated;
  /** It is sure to be one object: a block, or an instance of one. */
  readonly isObject?: boolean;
  /** It is a number very close to this one, such as a third. */
  readonly near?: number;
}

/** Selects a member whose key isn't known. */
export const ANY_MEMBER = Symbol("any member");
export type Selector = Step | typeof ANY_MEMBER;

/** A set of the flags below. */
export type Marks = number;
export const UNMARKED = 0;
/** Also for an ephemeral value, which is never shown either. */
export const SENSITIVE = 1;
/** It is new on each run. */
export const VOLATILE = 2;
/** It has passed `nonsensitive()`. */
export const UNMASKED = 4;

/** Past these, a value counts as unknown. A size is about one for each member, and for each line of text. */
export const LARGEST = 500_000;
export const DEEPEST = 200;
export const CHARACTERS_PER_UNIT = 64;

const ANY: Type = { kind: "any" };
const RESULT: Origin = { kind: "result" };
const OPAQUE: Unknown = { kind: "unknown", innerMarks: UNMARKED, isKnown: false, size: 1, depth: 0 };

/** A new value has no origin of its own. It takes that of the expression or the collection that holds it. */
export function fresh(data: Data): Evaluated {
  return { data, marks: UNMARKED, origin: RESULT, route: undefined };
}

export const NULL = fresh({ kind: "null", type: ANY });
export const ERROR = fresh({ kind: "error" });
export const UNKNOWN = fresh(OPAQUE);
/** Stands where the evaluator gave up. It may be made of anything. */
export const UNTRACED: Evaluated = { ...UNKNOWN, origin: { kind: "untraced" } };
export const CYCLIC: Evaluated = { ...UNKNOWN, origin: { kind: "untraced", isCycle: true } };

export const makeBool = (value: boolean): Evaluated => fresh({ kind: "bool", value });
/** `digits` is as a plan spells the number: no exponent, and no needless zero. */
export const makeNumber = (digits: string | number): Evaluated => fresh({ kind: "number", digits: String(digits) });

/** Terraform keeps every string in Unicode's composed form. */
export function makeString(value: string): Evaluated {
  return value.length > LARGEST * CHARACTERS_PER_UNIT ? UNTRACED : fresh({ kind: "string", value: value.normalize() });
}

/** For a list or a set, the items must have the type `element` already. `convert` sees to that. */
export function makeSequence(kind: Sequence["kind"], items: readonly Evaluated[], element = ANY): Evaluated {
  const { innerMarks, isKnown, size, depth } = summaryOf(items);
  return size > LARGEST || depth > DEEPEST
    ? UNTRACED
    : fresh({ kind, items, element, innerMarks, isKnown, size, depth });
}

export function makeMapping(kind: Mapping["kind"], entries: ReadonlyMap<string, Evaluated>, element = ANY): Evaluated {
  const { innerMarks, isKnown, size, depth } = summaryOf(entries.values());
  return size > LARGEST || depth > DEEPEST
    ? UNTRACED
    : fresh({ kind, entries, element, innerMarks, isKnown, size, depth });
}

export const makeTuple = (items: readonly Evaluated[]): Evaluated => makeSequence("tuple", items);
export const makeObject = (entries: ReadonlyMap<string, Evaluated>): Evaluated => makeMapping("object", entries);

/** `madeOf` is what its parts are taken from. */
export function makeUnknown(
  traits: Pick<Unknown, "part" | "isObject" | "near">,
  madeOf: readonly Evaluated[] = [],
): Evaluated {
  const { innerMarks, depth } = summaryOf(madeOf);
  return fresh(depth > DEEPEST ? { ...OPAQUE, innerMarks } : { ...OPAQUE, innerMarks, depth, ...traits });
}

function summaryOf(members: Iterable<Evaluated>): Summary {
  let [innerMarks, known, size, depth] = [UNMARKED, true, 1, 0];
  for (const member of members) {
    innerMarks |= marksIn(member);
    known &&= isKnown(member);
    size += sizeOf(member);
    depth = Math.max(depth, "depth" in member.data ? member.data.depth : 0);
  }
  return { innerMarks, isKnown: known, size, depth: depth + 1 };
}

/** On the value, or on any part of it. */
export function marksIn({ data, marks }: Evaluated): Marks {
  return "innerMarks" in data ? marks | data.innerMarks : marks;
}

/** On any of the values as a whole. */
export function marksOnAny(values: readonly Evaluated[]): Marks {
  return values.reduce((union, value) => union | value.marks, UNMARKED);
}

/** On any of the values, or on any part of one. */
export function marksInAny(values: readonly Evaluated[]): Marks {
  return values.reduce((union, value) => union | marksIn(value), UNMARKED);
}

/** In all of its parts. */
export function isKnown({ data }: Evaluated): boolean {
  return "isKnown" in data ? data.isKnown : true;
}

export function sizeOf({ data }: Evaluated): number {
  if (data.kind === "string") return 1 + Math.floor(data.value.length / CHARACTERS_PER_UNIT);
  return "size" in data ? data.size : 1;
}

export function isError({ data }: Evaluated): boolean {
  return data.kind === "error";
}

export function withMarks(value: Evaluated, added: Marks): Evaluated {
  const { data, marks, origin, route } = value;
  return (marks | added) === marks ? value : { data, marks: marks | added, origin, route };
}

/** The same value in another type or form, which keeps its marks and its history. */
export function withData(value: Evaluated, { data, origin }: Evaluated): Evaluated {
  if (data === value.data) return value;
  return { data, marks: value.marks, origin: origin.kind === "untraced" ? origin : value.origin, route: value.route };
}

/** Only a new value takes it. One that was handed on keeps its own. */
export function withOrigin(value: Evaluated, origin: Origin): Evaluated {
  return value.origin === RESULT ? { data: value.data, marks: value.marks, origin, route: value.route } : value;
}
