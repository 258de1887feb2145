// An object's values in a form that can be hashed, so that pairing need not compare each destroy with each create.
import { getOrCreate } from "../../../base/collections";
import { isDecisive, isDistinctive } from "../../../facts/identity";
import { isOpaque, isZero } from "../../../value/compare";
import { decodeJson } from "../../../value/json";
import { asString, partsOf, type Value } from "../../../value/value";

/** The values at each dotted path, whatever their order. A zero is an empty string, and a null has no entry. */
export interface Traits {
  readonly known: ReadonlyMap<string, string>;
  /** Paths whose values are unknown, hidden or secret, with all that lies inside. */
  readonly open: ReadonlySet<string>;
}

export function traitsOf(attributes: Iterable<readonly [string | number, Value]>): Traits {
  const known = new Map<string, string[]>();
  const open = new Set<string>();
  const visit = (value: Value, path: string): void => {
    const scalar = asString(value);
    // An API lays JSON out in its own way.
    const document = decodeJson(value);
    if (document) visit(document, path);
    else if (scalar !== undefined) getOrCreate(known, path, () => []).push(...(isZero(value) ? [] : [scalar]));
    else if (isOpaque(value) || value.kind === "secret") open.add(path);
    for (const [step, part] of partsOf(value)) visit(part, typeof step === "string" ? `${path}.${step}` : path);
  };
  for (const [name, value] of attributes) visit(value, String(name));
  const settled = [...known].filter(([path]) => !open.has(path));
  return { known: new Map(settled.map(([path, values]) => [path, values.sort().join("\n")])), open };
}

/** The traits that can be looked up, each as one string. */
export function factsOf({ known }: Traits, isWanted: (path: string) => boolean = () => true): string[] {
  return [...known].flatMap(([path, value]) => (value !== "" && isWanted(path) ? `${path}=${value}` : []));
}

export interface Likeness {
  /** The distinctive values that both have, by path. */
  readonly names: readonly string[];
  /** The paths at which the create asks for something else. */
  readonly edits: readonly string[];
}

/** Undefined when they can't be one object. Without a name in common, that takes only one difference. */
export function likeness(type: string, old: Traits, wanted: Traits): Likeness | undefined {
  const names: string[] = [];
  const edits: string[] = [];
  for (const [path, value] of wanted.known) {
    if (value !== (old.known.get(path) ?? "")) edits.push(...(isOpen(old, path) ? [] : [path]));
    else if (value !== "" && isDistinctive(type, path)) names.push(path);
  }
  for (const [path, value] of old.known) {
    if (value !== "" && isDistinctive(type, path) && !wanted.known.has(path) && !isOpen(wanted, path)) edits.push(path);
  }
  const isAnother = edits.some((path) => names.length === 0 || isDecisive(type, path));
  return isAnother ? undefined : { names, edits };
}

function isOpen(traits: Traits, path: string): boolean {
  const dot = path.lastIndexOf(".");
  return traits.open.has(path) || (dot !== -1 && isOpen(traits, path.slice(0, dot)));
}
