// Decides for each string, number and key of a value what its place makes it.
import type { Step } from "../../base/path";
import { classify } from "../../detect/classify";
import { textsAmong } from "../../detect/neighbours";
import { hides, inside, labelOf, type Marks, type Neighbours, type Spot } from "../../detect/places/place";
import { covers, type Mask, maskAt, unionOf } from "./masks";
import { isBoolean, isWord, memberOf, type Node } from "./syntax";

/**
 * The first three are replaced whole: the file or a schema marks the place, it is named like a credential, or its
 * marks were not seen. The others lose the secrets that they repeat. In an `address`, only an instance's key can.
 */
export type Role = "marked" | "named" | "unseen" | "value" | "key" | "address";

export interface Field {
  readonly node: Node;
  readonly role: Role;
  readonly spot?: Spot;
}

export interface Place {
  readonly spot: Spot;
  /** What the file marks from here on. */
  readonly mask?: Mask;
  /** What a schema or a provider fact marks. */
  readonly marks?: Marks;
  readonly isUnseen: boolean;
  /** A state file writes a value of a dynamic type as `{ value, type }`, and its marks leave that level out. */
  readonly isStored?: boolean;
}

const TYPE_NAME = /^(?:string|number|bool|dynamic|list|set|map|tuple|object)$/;
/** An attribute's name or a file's. Any other key of a marked map is data, such as an address or a token. */
const PLAIN_KEY = /^(?:[A-Za-z_.][\w.-]{0,63}|.{0,3})$/;

export function addValue(node: Node, outer: Place, fields: Field[]): void {
  const place: Place = covers(outer.mask, node) ? { ...outer, spot: { ...outer.spot, protection: "marked" } } : outer;
  if (node.kind === "object" || node.kind === "array") addMembers(node, place, fields);
  else if (!isWord(node, "null")) fields.push({ node, role: roleOf(node, place), spot: place.spot });
}

/** For what only repeats the shape of a value, as a mask or a type does. */
export function addKeys(node: Node, place: Place, fields: Field[]): void {
  for (const { key, value } of node.members) {
    if (key) fields.push(fieldOf(key, roleOfKey(key, place)));
    if (value) addKeys(value, place, fields);
  }
}

/** What is cut off may be the start of any secret. */
export function fieldOf(node: Node, role: Role): Field {
  return { node, role: node.isWhole ? role : "unseen" };
}

export function placeAt(outer: Place, step: Step, label?: string): Place {
  const { marks, isUnseen, isStored } = outer;
  return { spot: inside(outer.spot, step, marks, label), mask: maskAt(outer.mask, step), marks, isUnseen, isStored };
}

function roleOf(node: Node, { spot, isUnseen }: Place): Role {
  if (spot.protection === "marked") return "marked";
  // A name alone is no reason to hide a switch or a small limit: `password_reuse_prevention = 24`.
  const isSetting = isBoolean(node) || (node.kind === "word" && node.text.length < 4);
  return !isSetting && hides(spot, node.text) ? "named" : isUnseen ? "unseen" : "value";
}

function addMembers(node: Node, place: Place, fields: Field[]): void {
  const [inner, type] = (place.isStored && dynamicValueOf(node)) || [];
  if (inner && type) {
    addValue(inner, { ...place, mask: unionOf([place.mask, maskAt(place.mask, "value")]) }, fields);
    addKeys(type, place, fields);
    return;
  }
  const around = neighboursIn(node, place.spot.name);
  for (const [index, { key, value }] of node.members.entries()) {
    const step = key?.text ?? index;
    if (key) fields.push(fieldOf(key, roleOfKey(key, place)));
    if (value) addValue(value, placeAt(place, step, labelOf(step, around)), fields);
  }
}

function neighboursIn(node: Node, within: string): Neighbours {
  return {
    within,
    keys: () => node.members.flatMap(({ key }) => key?.text ?? []),
    textAt: (step) => (typeof step === "number" ? node.members[step]?.value : memberOf(node, step))?.text,
    fieldAt: (index, key) => memberOf(node.members[index]?.value, key)?.text,
    textsUnder: (wanted) =>
      textsAmong(
        node.members.flatMap(({ key, value }) => (key && value && wanted.test(key.text) ? value : [])),
        ({ kind, text }) => (kind === "string" ? text : undefined),
        ({ members }) =>
          members.flatMap(({ value }) => (value && (value.kind === "string" || value.members.length > 0) ? value : [])),
      ),
  };
}

function dynamicValueOf(node: Node): [value: Node, type: Node] | undefined {
  const [value, type] = node.members.length === 2 ? [memberOf(node, "value"), memberOf(node, "type")] : [];
  return value && type && TYPE_NAME.test((type.members[0]?.value ?? type).text) ? [value, type] : undefined;
}

function roleOfKey({ text }: Node, { spot, isUnseen }: Place): Role {
  const role = spot.protection === "marked" ? "marked" : isUnseen ? "unseen" : "key";
  return role === "key" || (PLAIN_KEY.test(text) && !isGenerated(text)) ? "key" : role;
}

function isGenerated(key: string): boolean {
  return key.split(/[_.-]/).some((word) => word.length >= 10 && classify(word) === "random");
}
