import type { Value } from "../../value/value";

/** A value that was seen in a protected place. */
export interface Sighting {
  readonly value: Value;
  /** The argument, key or variable that holds it. */
  readonly name: string;
  /** Only a name protects it, or a mark on a collection around it, so it may well be an ordinary word. */
  readonly isMember: boolean;
  /** The code puts a secret into it, so any of its words may be that secret. */
  readonly isBuilt?: boolean;
}

export function isSameSighting(one: Sighting, other: Sighting): boolean {
  const [own, others] = [one.value, other.value];
  const isSameValue =
    own === others || (own.kind === "string" && others.kind === "string" && own.value === others.value);
  return isSameValue && one.name === other.name && one.isMember === other.isMember && one.isBuilt === other.isBuilt;
}
