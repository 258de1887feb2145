import { CHOICES } from "./choices";
import { COLLECTIONS } from "./collections";
import { CONVERSIONS } from "./conversions";
import type { Definition } from "./definition";
import { DOCUMENTS } from "./documents";
import { ENCODINGS } from "./encodings";
import { MARKS } from "./marks";

/** A function that isn't here gives an unknown value. */
export const LIBRARY: ReadonlyMap<string, Definition> = new Map(
  [CHOICES, COLLECTIONS, CONVERSIONS, DOCUMENTS, ENCODINGS, MARKS].flatMap((family) => Object.entries(family)),
);
