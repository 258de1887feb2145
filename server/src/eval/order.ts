// When Terraform calls two values equal, and in which order it keeps them.
import { spend } from "./budget";
import { CHARACTERS_PER_UNIT, type Evaluated, type Mapping } from "./evaluated";
import { generalForm, goQuoted } from "./go-text";
import { compareNumbers } from "./numbers";
import { isSameType } from "./types";

/** By code points, as Go compares UTF-8. */
export function compareText(one: string, other: string): number {
  let at = 0;
  while (at < one.length && one.charCodeAt(at) === other.charCodeAt(at)) at++;
  return (one.codePointAt(at) ?? -1) - (other.codePointAt(at) ?? -1);
}

export function sortedEntries({ entries }: Mapping): [string, Evaluated][] {
  return [...entries].sort(([one], [other]) => compareText(one, other));
}

/** As `==` has it, which converts nothing. Undefined when an unknown part decides. */
export function equals({ data: one }: Evaluated, { data: other }: Evaluated): boolean | undefined {
  if (one.kind === "unknown" || other.kind === "unknown") return undefined;
  if (one.kind !== other.kind) return false;
  if ("value" in one && "value" in other) return one.value === other.value;
  if ("digits" in one && "digits" in other) return one.digits === other.digits;
  if (!("size" in one && "size" in other)) return true;
  if (one.isKnown && other.isKnown && !isSameType(one.element, other.element)) return false;
  if ("items" in one && "items" in other)
    return one.items.length === other.items.length && allEqual(one.items, (index) => other.items[index]);
  return (
    "entries" in one &&
    "entries" in other &&
    one.entries.size === other.entries.size &&
    allEqual(one.entries, (key) => other.entries.get(key))
  );
}

function allEqual<Key>(
  members: { entries(): Iterable<[Key, Evaluated]> },
  twinAt: (key: Key) => Evaluated | undefined,
): boolean | undefined {
  let isDecided = true;
  for (const [key, member] of members.entries()) {
    spend(1 / 4);
    const twin = twinAt(key);
    const isEqual = twin ? equals(member, twin) : false;
    if (isEqual === false) return false;
    isDecided &&= isEqual === true;
  }
  return isDecided || undefined;
}

/** Of known values of one type: the first of each that are equal. */
export function distinctOf(items: readonly Evaluated[]): Evaluated[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(hashOf(item)).size);
}

/** Known values of one type, each once, in the order in which a set gives them. */
export function asSet(items: readonly Evaluated[]): Evaluated[] {
  return distinctOf(items)
    .map((item) => ({ item, key: "size" in item.data ? spell(item, tenDigitsOf) : "" }))
    .sort(({ item: { data: one }, key: oneKey }, { item: { data: other }, key: otherKey }) => {
      if (one.kind === "null" || other.kind === "null") return one.kind === "null" ? 1 : -1;
      if (one.kind === "string" && other.kind === "string") return compareText(one.value, other.value);
      if (one.kind === "number" && other.kind === "number") return compareNumbers(one.digits, other.digits);
      if (one.kind === "bool") return one.value ? 1 : -1;
      return compareText(oneKey, otherKey);
    })
    .map(({ item }) => item);
}

/** Values of one type have the same if they are equal. */
export function hashOf(value: Evaluated): string {
  return spell(value, (digits) => digits);
}

/** The text by which Terraform orders the collections in a set. */
function spell({ data }: Evaluated, spellNumber: (digits: string) => string): string {
  spend(1 + (data.kind === "string" ? data.value.length / CHARACTERS_PER_UNIT : 0));
  if (data.kind === "string") return goQuoted(data.value);
  if (data.kind === "number") return spellNumber(data.digits);
  if (data.kind === "bool") return data.value ? "T" : "F";
  const spellMember = (member: Evaluated): string => `${spell(member, spellNumber)};`;
  if ("items" in data) {
    const items = data.items.map(spellMember).join("");
    return data.kind === "tuple" ? `<${items}>` : `[${items}]`;
  }
  if (!("entries" in data)) return "~";
  const entries = sortedEntries(data);
  return data.kind === "object"
    ? `<${entries.map(([, member]) => spellMember(member)).join("")}>`
    : `{${entries.map(([key, member]) => `${goQuoted(key)}:${spellMember(member)}`).join("")}}`;
}

const tenDigitsOf = (digits: string): string => generalForm(digits, 10);
