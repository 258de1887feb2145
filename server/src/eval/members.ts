// Takes members out of collections, so that each keeps its origin and gains the collection's marks and route.
import type { Step } from "../base/path";
import { onceFor } from "../base/query";
import { bounded, spend } from "./budget";
import {
  ANY_MEMBER,
  ERROR,
  type Evaluated,
  isError,
  makeUnknown,
  marksInAny,
  marksOnAny,
  type Selector,
  UNKNOWN,
  UNMARKED,
  withMarks,
  withOrigin,
} from "./evaluated";
import { compareText } from "./order";
import type { Derived, Input, Origin } from "./origin";

/** Each part of an unknown value is a query, with an origin of its own. */
const STEPS_PER_PART = 12;

/** An error if the value has no such member. */
export function select(whole: Evaluated, selector: Selector): Evaluated {
  const { data } = whole;
  const step = selector === ANY_MEMBER ? undefined : selector;
  if (data.kind === "error" && step === undefined) return whole;
  if (data.kind === "unknown") return taken(whole, step, data.part?.(selector) ?? withMarks(UNKNOWN, data.innerMarks));
  if (step === undefined) return taken(whole, step, bounded(anyMemberOf, whole));
  const member =
    "entries" in data
      ? data.entries.get(String(step))
      : data.kind === "tuple" || data.kind === "list"
        ? data.items[step === "" ? NaN : Number(step)]
        : undefined;
  return member ? taken(whole, step, member) : absentFrom(whole, step);
}

function anyMemberOf(whole: Evaluated): Evaluated {
  spend(countOf(whole));
  const bare = { ...whole, route: undefined };
  return undecided([...membersOf(whole)].map(([key, member]) => taken(bare, key, member)));
}

/** For an unknown whose parts come from those of `count` other values. Their number can double with each such value. */
export function lazyParts(count: number, partAt: (selector: Selector) => Evaluated): (selector: Selector) => Evaluated {
  const part = onceFor((selector: Selector): Evaluated => {
    spend(STEPS_PER_PART * (1 + count));
    return partAt(selector);
  });
  return (selector) => bounded(part, selector);
}

export function absentFrom(whole: Evaluated, step: Step): Evaluated {
  return taken(whole, step, withOrigin(ERROR, { kind: "absent", from: whole, step }));
}

export function countOf({ data }: Evaluated): number {
  return "items" in data ? data.items.length : "entries" in data ? data.entries.size : 0;
}

/** As the collection holds them: without its marks and its route. */
export function membersOf({ data }: Evaluated): Iterable<[Step, Evaluated]> {
  return "items" in data ? data.items.entries() : "entries" in data ? data.entries : [];
}

/** Of a list, a set or a tuple. */
export function itemsOf(whole: Evaluated): Evaluated[] | undefined {
  if (!("items" in whole.data)) return undefined;
  spend(whole.data.items.length / 2);
  return whole.data.items.map((item, index) => taken(whole, index, item));
}

/** Of a map or an object, in the order of their keys. */
export function entriesOf(whole: Evaluated): [string, Evaluated][] | undefined {
  if (!("entries" in whole.data)) return undefined;
  spend(whole.data.entries.size);
  const entries = [...whole.data.entries].sort(([one], [other]) => compareText(one, other));
  return entries.map(([key, member]) => [key, taken(whole, key, member)]);
}

function taken(whole: Evaluated, step: Step | undefined, member: Evaluated): Evaluated {
  const isNew = member.origin.kind === "result";
  if (!isNew && !whole.route && whole.marks === UNMARKED) return member;
  return {
    data: member.data,
    marks: member.marks | whole.marks,
    origin: isNew ? originOfPart(whole, step) : member.origin,
    route: whole.route ? { kind: "part", whole: whole.route, step, next: member.route } : member.route,
  };
}

function originOfPart(whole: Evaluated, step: Step | undefined): Origin {
  const { origin, data } = whole;
  if (origin.kind === "untraced" || origin.kind === "result") return origin;
  if (origin.kind === "input") return { ...origin, path: step === undefined ? origin.path : [...origin.path, step] };
  const isPartial = data.kind === "unknown";
  return origin.kind === "derived"
    ? { ...origin, isPartial: isPartial || origin.isPartial, path: [...(origin.path ?? []), step] }
    : { kind: "derived", from: [{ ...whole, route: undefined }], isPartial, path: [step] };
}

/** One of the options. Which one, the values in `by` decide, and they are unknown. */
export function undecided(all: readonly Evaluated[], by: readonly Evaluated[] = []): Evaluated {
  const options = all.filter((option) => !isError(option));
  const part = lazyParts(options.length, (selector) =>
    undecided(
      options.map((option) => select(option, selector)),
      by,
    ),
  );
  const marks = marksOnAny([...options, ...by]);
  return withMarks(withOrigin(makeUnknown({ part }, options), { kind: "undecided", options, by }), marks);
}

/** What is worked out from values that aren't all known. */
export function unknownFrom(origin: Omit<Derived, "kind">, unknown = UNKNOWN): Evaluated {
  const marks = unknown === UNKNOWN ? marksInAny(origin.from) : UNMARKED;
  const ofDeciders = marksOnAny(origin.by ?? []);
  return withMarks(withOrigin(unknown, { kind: "derived", ...origin }), marks | ofDeciders);
}

/** A collection of unknown size, in which each member is like this one. */
export function manyLike(member: Evaluated, origin: Omit<Derived, "kind">): Evaluated {
  const any = undecided([member], origin.by);
  return unknownFrom(origin, makeUnknown({ part: () => any }, [member]));
}

export function input(value: Evaluated, name: string, block?: Input["block"]): Evaluated {
  return withOrigin(value, { kind: "input", name, block, path: [] });
}
