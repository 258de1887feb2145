import { CHOICES } from "./choices";
import { COLLECTIONS } from "./collections";
import { CONVERSIONS } from "./conversions";
import { CSV } from "./csv";
import type { Definition } from "./definition";
import { DOCUMENTS } from "./documents";
import { ENCODINGS } from "./encodings";
import { FILES } from "./files";
import { FORMAT } from "./format";
import { HASHES } from "./hashes";
import { LETTER_CASE } from "./letter-case";
import { LISTS } from "./lists";
import { MAPS } from "./maps";
import { MARKS } from "./marks";
import { NETWORKS } from "./networks";
import { NUMERIC } from "./numeric";
import { PATTERNS } from "./patterns";
import { SETS } from "./sets";
import { STRINGS } from "./strings";
import { TEMPLATE_FILES } from "./template-files";
import { TIMES } from "./times";

/** A function that isn't here gives an unknown value. */
export const LIBRARY: ReadonlyMap<string, Definition> = new Map(
  [
    CHOICES,
    COLLECTIONS,
    CONVERSIONS,
    CSV,
    DOCUMENTS,
    ENCODINGS,
    FILES,
    FORMAT,
    HASHES,
    LETTER_CASE,
    LISTS,
    MAPS,
    MARKS,
    NETWORKS,
    NUMERIC,
    PATTERNS,
    SETS,
    STRINGS,
    TEMPLATE_FILES,
    TIMES,
  ].flatMap((family) => Object.entries(family)),
);
