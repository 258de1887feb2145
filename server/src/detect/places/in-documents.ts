// The protected places inside a text that has keys of its own: a JSON body, a manifest, a script or a template.
import type { Span } from "../../base/position";
import { textInBase64 } from "../../value/base64";
import { mentionsCredential } from "../masked-names";
import { NEIGHBOUR_SIGN, textsAmong } from "../neighbours";
import { type Entry, outlineOf } from "./outline";
import { hides, inside, labelOf, NO_MARKS, type Spot, spotNamed, TOP } from "./place";

export interface ProtectedPart extends Span {
  readonly name: string;
  /** With its escapes resolved. Of a document inside the document, the span is the whole and this is the part. */
  readonly text: string;
}

/** What stands for a value that isn't there: an interpolation, a shell's variable, or plan text's own words. */
const NO_VALUE =
  /^(?:\$\{[\w.[\]]+\}|\$[A-Z_]+|\{\{[\w. ]+\}\}|(?:var|local|module|data|each)\.[\w.[\]-]+|\((?:sensitive|known after|write-only)[a-z ]*\).{0,40}),?$/;
const LISTED_OPTION = /,\s{0,40}"-\w/;
const DEEPEST = 4;

/** For a document that a credential's name stands over, as a parent key would. */
export function protectedPartsUnder(name: string, text: string): ProtectedPart[] {
  return partsAmong(outlineOf(text), spotNamed(name), text, DEEPEST);
}

export function protectedPartsOf(text: string, depth = DEEPEST): ProtectedPart[] {
  if (depth === 0) return [];
  const decoded = /^[\w+/=-]{16,}$/.test(text) ? textInBase64(text) : undefined;
  if (decoded !== undefined) return spanning({ start: 0, end: text.length }, protectedPartsOf(decoded, depth - 1));
  const mayHold =
    /[:=]/.test(text) && (mentionsCredential(text) || NEIGHBOUR_SIGN.test(text) || LISTED_OPTION.test(text));
  return mayHold ? partsAmong(outlineOf(text), TOP, text, depth) : [];
}

function partsAmong(entries: readonly Entry[], outer: Spot, whole: string, depth: number): ProtectedPart[] {
  return entries.flatMap(({ key, scalar, entries: inner }, index) => {
    const near = key === undefined ? [] : entries.slice(Math.max(0, index - 4), index + 5);
    const label = labelOf(key ?? index, {
      within: outer.name,
      keys: () => near.flatMap((entry) => entry.key ?? []),
      textAt: (step) =>
        (typeof step === "number" ? entries[step] : near.find((entry) => entry.key === step))?.scalar?.text,
      fieldAt: (at, field) => entries[at]?.entries.slice(0, 4).find((entry) => entry.key === field)?.scalar?.text,
      textsUnder: (wanted) =>
        textsAmong(
          near.filter((entry) => wanted.test(entry.key ?? "")),
          (entry) => entry.scalar?.text,
          (entry) => entry.entries,
        ),
    });
    const spot = inside(outer, key ?? index, NO_MARKS, label);
    const below = partsAmong(inner, spot, whole, depth);
    if (!scalar || NO_VALUE.test(scalar.text)) return below;
    if (hides(spot, scalar.text)) return [{ ...scalar, name: spot.name }, ...below];
    return scalar.text === whole ? below : [...spanning(scalar, protectedPartsOf(scalar.text, depth - 1)), ...below];
  });
}

function spanning({ start, end }: Span, parts: readonly ProtectedPart[]): ProtectedPart[] {
  return parts.map((part) => ({ ...part, start, end }));
}
