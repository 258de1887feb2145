// Terraform's conversions between types. A converted value keeps its origin, and so does each of its members.
import { isDefined } from "../base/collections";
import { bounded, spend } from "./budget";
import {
  ERROR,
  type Evaluated,
  fresh,
  isError,
  isKnown,
  makeBool,
  makeMapping,
  makeNumber,
  makeObject,
  makeSequence,
  makeString,
  makeTuple,
  makeUnknown,
  marksIn,
  NULL,
  type Selector,
  UNKNOWN,
  withData,
  withMarks,
  withOrigin,
} from "./evaluated";
import { absentFrom, countOf, lazyParts, manyLike, select, undecided } from "./members";
import { isNumeral, parseNumber } from "./numbers";
import { asSet } from "./order";
import { chosen } from "./origin";
import { ANY, elementTypeOf, filledIn, isOpen, isSameType, type ObjectType, type Type, typeOf } from "./types";
import { mayConvert, unify } from "./unify";

const TRUTHS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));
const STEPS_PER_COLLECTION = 8;

/** An error if the value doesn't convert. */
export function convert(value: Evaluated, type: Type): Evaluated {
  const { data } = value;
  if (type.kind === "any" || data.kind === "error") return value;
  if (data.kind === "null")
    return mayConvert(data.type, type)
      ? withData(value, fresh({ kind: "null", type: filledIn(type, data.type) }))
      : ERROR;
  if (data.kind === "unknown") return data.part ? withData(value, convertLater(value, type)) : value;
  if (type.kind === "string" || type.kind === "number" || type.kind === "bool")
    return data.kind === type.kind ? value : withData(value, toPrimitive(value, type.kind));
  return isOfType(value, type) ? value : bounded((whole) => toCollection(whole, type), value);
}

/** Then members that are shared stay so, and aren't copied for each place. Converting a set also lifts its marks. */
function isOfType({ data }: Evaluated, type: Type): boolean {
  const isAlike = (data.kind === "list" || data.kind === "map") && type.kind === data.kind;
  return isAlike && "element" in type && type.element === data.element && !isOpen(type.element);
}

function toCollection(value: Evaluated, type: Type): Evaluated {
  const { data } = value;
  spend(STEPS_PER_COLLECTION + (type.kind === "object" ? type.attributes.size : countOf(value)));
  switch (type.kind) {
    case "list":
    case "set":
      return "items" in data ? toSequence(value, data.items, type.kind, type.element) : ERROR;
    case "map":
      return "entries" in data ? toMap(value, data.entries, type.element) : ERROR;
    case "object":
      return "entries" in data ? withData(value, toObject(value, data.entries, type)) : ERROR;
    case "tuple": {
      if (data.kind !== "tuple" || data.items.length !== type.items.length) return ERROR;
      const items = data.items.map((item, index) => convert(item, type.items[index] ?? ANY));
      return items.some(isError) ? ERROR : withData(value, makeTuple(items));
    }
    default:
      return ERROR;
  }
}

function toPrimitive({ data }: Evaluated, kind: "string" | "number" | "bool"): Evaluated {
  if (kind === "string") {
    if (data.kind === "number") return makeString(data.digits);
    return data.kind === "bool" ? makeString(String(data.value)) : ERROR;
  }
  if (data.kind !== "string") return ERROR;
  const converted = kind === "number" ? parseNumber(data.value) : TRUTHS.get(data.value);
  if (converted === undefined) return kind === "number" && isNumeral(data.value) ? UNKNOWN : ERROR;
  return typeof converted === "string" ? makeNumber(converted) : makeBool(converted);
}

function convertLater(value: Evaluated, type: Type): Evaluated {
  const bare = { ...value, route: undefined };
  const part = (selector: Selector): Evaluated => {
    const member = select(bare, selector);
    if (type.kind !== "object") return convert(member, "element" in type ? type.element : ANY);
    if (typeof selector !== "string") return member;
    const declared = type.attributes.get(selector);
    if (!declared) return ERROR;
    const fallback = type.optional?.get(selector);
    const isMissing = isError(member) || member.data.kind === "null";
    if (isMissing && type.optional?.has(selector)) return convert(fallback ?? NULL, declared);
    return convert(fallback && !isKnown(member) ? undecided([member, fallback]) : member, declared);
  };
  const isObject = value.data.kind === "unknown" && value.data.isObject;
  return makeUnknown({ part: lazyParts(1, part), isObject }, [value]);
}

function toSequence(whole: Evaluated, items: readonly Evaluated[], kind: "list" | "set", wanted: Type): Evaluated {
  const elements = toElements(whole, items, wanted);
  if (!Array.isArray(elements)) return elements;
  const [members, element] = elements;
  if (kind === "list") return withData(whole, makeSequence(kind, members, element));
  // A set has its members' marks, and an unknown member may turn out to equal another.
  const marked = withMarks(whole, marksIn(whole));
  if (members.every(isKnown)) return withData(marked, makeSequence(kind, asSet(members), element));
  const bare = { ...whole, route: undefined };
  const any = undecided(members.map((_, index) => select(withData(bare, makeTuple(members)), index)));
  return { ...manyLike(any, { from: [bare] }), marks: marked.marks, route: whole.route };
}

function toMap(whole: Evaluated, entries: ReadonlyMap<string, Evaluated>, wanted: Type): Evaluated {
  const elements = toElements(whole, [...entries.values()], wanted);
  if (!Array.isArray(elements)) return elements;
  const [members, element] = elements;
  const converted = new Map([...entries.keys()].map((key, index) => [key, members[index] ?? NULL]));
  return withData(whole, makeMapping("map", converted, element));
}

/** Where the wanted type leaves something open, the members must still have one type. Failing that, it gives the result. */
function toElements(whole: Evaluated, members: readonly Evaluated[], wanted: Type): [Evaluated[], Type] | Evaluated {
  const own = elementTypeOf(whole);
  const converted = members.map((member) => convert(member, wanted));
  if (converted.some(isError) || !mayConvert(own, wanted)) return ERROR;
  if (!isOpen(wanted) || members.length === 0) return [converted, filledIn(wanted, own)];
  const element = unify(converted.map(typeOf));
  const unified = element && converted.map((member) => convert(member, element));
  if (!unified || unified.some(isError)) return ERROR;
  // A bare null beside a collection mostly fails. But a null from a plan may have had a type.
  const [first = element, ...others] = unified.filter(isKnown).map(typeOf);
  return !isOpen(element) || others.every((type) => isSameType(type, first))
    ? [unified, filledIn(element, first)]
    : undecided([whole]);
}

function toObject(whole: Evaluated, given: ReadonlyMap<string, Evaluated>, type: ObjectType): Evaluated {
  const entries = new Map<string, Evaluated>();
  for (const [name, declared] of type.attributes) {
    const member = given.get(name);
    const takesDefault = type.optional?.has(name) && (!member || member.data.kind === "null");
    const value = takesDefault ? defaultOf(whole, name, type) : withPossibleDefault(member, type.optional?.get(name));
    const converted = value ? convert(value, declared) : ERROR;
    if (isError(converted)) return ERROR;
    entries.set(name, converted);
  }
  return makeObject(entries);
}

const UNSET = withOrigin(NULL, { kind: "derived", from: [] });

function defaultOf(whole: Evaluated, name: string, { optional }: ObjectType): Evaluated {
  const written = "entries" in whole.data ? whole.data.entries.get(name) : undefined;
  const fallback = optional?.get(name);
  if (written && !fallback) return written;
  return chosen(fallback ?? UNSET, { skipped: () => [written ? select(whole, name) : absentFrom(whole, name)] });
}

/** An unknown value may turn out to be null. */
function withPossibleDefault(member: Evaluated | undefined, fallback: Evaluated | undefined): Evaluated | undefined {
  const mayBeNull = member?.data.kind === "unknown" && member.origin.kind === "undecided";
  return mayBeNull && isDefined(fallback) ? undecided([member, fallback]) : member;
}
