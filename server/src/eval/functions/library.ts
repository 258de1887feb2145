import { CHOICES } from "./choices";
import { COLLECTIONS } from "./collections";
import { CONVERSIONS } from "./conversions";
import type { Definition } from "./definition";
import { DOCUMENTS } from "./documents";
import { ENCODINGS } from "./encodings";
import { FORMAT } from "./format";
import { LETTER_CASE } from "./letter-case";
import { LISTS } from "./lists";
import { MAPS } from "./maps";
import { MARKS } from "./marks";
import { NUMERIC } from "./numeric";
import { PATTERNS } from "./patterns";
import { SETS } from "./sets";
import { STRINGS } from "./strings";

/** A function that isn't here gives an unknown value. */
export const LIBRARY: ReadonlyMap<string, Definition> = new Map(
  [
    CHOICES,
    COLLECTIONS,
    CONVERSIONS,
    DOCUMENTS,
    ENCODINGS,
    FORMAT,
    LETTER_CASE,
    LISTS,
    MAPS,
    MARKS,
    NUMERIC,
    PATTERNS,
    SETS,
    STRINGS,
  ].flatMap((family) => Object.entries(family)),
);
