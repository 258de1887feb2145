// When a credential that a resource issues stops working. A row of facts is proof, and an argument's name is a hint.
import { lastName, type Path } from "../../base/path";
import { evaluate, truthOf, valueIn } from "../../eval/evaluate";
import type { Hop } from "../../eval/origin";
import { sourcesOf } from "../../eval/sources";
import { EXPIRIES, type Rotation, ROTATIONS } from "../../facts/credentials";
import { namesIn } from "../../modules/bodies";
import { addressOf, type BlockInstance, keywordOf, typeOf } from "../../modules/instances";
import { mentions } from "../../modules/module";
import { isZero } from "../../value/compare";
import { isSecretName } from "../names";

const LIFETIME = /(?:^|_)(?:ttl|lifetime|expir(?:y|es|ed|ation|e)|validity|valid_(?:for|until)|end_date)(?:_|$)/;
const TRIGGER = /^(?:rotate|regenerate)_(\w+)$|^(\w+)_(?:update|rotate|regenerate)$/;
/** Each trigger holds one of these, whether `TRIGGER` or the facts name it. */
const TRIGGER_WORD = new RegExp(["rotate|regenerate|_update", ...ROTATIONS.map(({ trigger }) => trigger)].join("|"));

/** A block's argument that reads an attribute of a managed resource. */
export interface Read {
  readonly reader: BlockInstance;
  readonly path: Path;
  readonly issuer: BlockInstance;
  readonly type: string;
  readonly attribute: string;
  readonly trail: readonly Hop[];
}

export function readsOf(reader: BlockInstance, path: Path = []): Read[] {
  const reads = sourcesOf(evaluate(reader, path)).flatMap((source) => {
    const address = source.kind === "block" ? addressOf(source.block) : undefined;
    if (source.kind !== "block" || address?.mode !== "managed") return [];
    const { block: issuer, position, trail } = source;
    return {
      reader,
      path: [...path, ...position],
      issuer,
      type: address.type,
      attribute: lastName(source.path),
      trail,
    };
  });
  return [
    ...new Map(reads.map((read) => [[read.path, read.issuer.declaration.name, read.attribute].join(), read])).values(),
  ];
}

export interface Ending {
  /** The argument that sets the lifetime. Absent where the issuer's default applies. */
  readonly argument?: string;
  readonly isKnown: boolean;
}

export function endingOf({ issuer, type, attribute }: Read): Ending | undefined {
  const facts = EXPIRIES.find((row) => row.type === type);
  if (facts ? !facts.attributes.includes(attribute) : !isSecretName(attribute)) return undefined;
  const lifetimes = facts?.lifetimes ?? namesIn(issuer).filter((name) => LIFETIME.test(name));
  const argument = namesIn(issuer).find((name) => lifetimes.includes(name) && !isZero(valueIn(issuer, [name])));
  return argument !== undefined || facts?.expiresAnyway ? { argument, isKnown: facts !== undefined } : undefined;
}

/** What the block's arguments ask to be rotated. `recurrence` is there if the facts know the type. */
export function rotationsOf(block: BlockInstance): (Pick<Rotation, "attributes" | "trigger"> & Partial<Rotation>)[] {
  if (keywordOf(block) !== "resource" || !mentions(block, TRIGGER_WORD)) return [];
  return block.declaration.block.body.attributes.flatMap(({ name: { text: trigger } }) => {
    const [, before, after] = TRIGGER.exec(trigger) ?? [];
    const attributes = [before ?? after ?? ""].filter(isSecretName);
    const facts = ROTATIONS.find((row) => row.trigger === trigger && row.type === typeOf(block));
    return facts ?? (attributes.length > 0 ? { trigger, attributes } : []);
  });
}

export function isTriggerSet(block: BlockInstance, trigger: string): boolean | undefined {
  return truthOf(evaluate(block, [trigger]));
}
