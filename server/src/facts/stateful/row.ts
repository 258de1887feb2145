// The terms in which the tables of stateful types are written.
import type { Words } from "../../base/text";

/** A top-level argument with a certain value. An argument that isn't set counts as the empty string. */
export interface Setting {
  readonly attribute: Words;
  readonly value: string | RegExp;
  /** The provider gives it that value when the code gives none. */
  readonly isDefault?: boolean;
}

/** What a destroy does under a setting. */
export interface Protection extends Setting {
  readonly effect: "keeps" | "refuses" | "refuses-unless-empty" | "snapshots" | "recoverable";
}

/** For a type whose objects don't all hold data. */
export interface Condition extends Setting {
  readonly effect: "only-if" | "unless";
}

/** An argument with the content itself. A replacement for that alone is the provider's way to update it. */
export interface Content {
  readonly effect: "content";
  readonly attribute: Words;
}

/** What the types hold, their names without the provider's prefix, and the arguments that bear on a destroy. */
export type Row = readonly [holds: Words, types: string, ...facts: (Protection | Condition | Content)[]];

export const ANY_VALUE = /./s;
/** As `ANY_VALUE`, but it is enough that the code gives one which can't be read. */
export const GIVEN = /./s;

type Of<Fact> = (attribute: Words, value?: string | RegExp) => Fact;

export const keeps: Of<Protection> = (attribute, value = "true") => ({ effect: "keeps", attribute, value });
export const refuses: Of<Protection> = (attribute, value = "true") => ({ effect: "refuses", attribute, value });
export const snapshots: Of<Protection> = (attribute, value = "true") => ({ effect: "snapshots", attribute, value });
export const onlyIf: Of<Condition> = (attribute, value = "true") => ({ effect: "only-if", attribute, value });
export const unless: Of<Condition> = (attribute, value = "true") => ({ effect: "unless", attribute, value });

/** By default the argument is a period, which may be zero. */
export const recoverable: Of<Protection> = (attribute, value = /[1-9]/) => ({
  effect: "recoverable",
  attribute,
  value,
});

export function unlessForced(attribute: Words): Protection {
  return { effect: "refuses-unless-empty", attribute, value: "false" };
}

export function content(attribute: Words): Content {
  return { effect: "content", attribute };
}

/** An object that is uploaded from one of these arguments is a copy. */
export function unlessUploaded(...attributes: Words[]): Condition[] {
  return attributes.map((attribute) => unless(attribute, GIVEN));
}

export const BACKUP = "this backup";
export const CACHE = "what it has cached";
export const CA_KEY = "its private key";
export const DISK = "the data on it";
export const KEY = "the means to read all that it encrypted";
