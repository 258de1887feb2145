// The ways in which one text is written inside another.
import { fromEntity } from "../../base/entities";
import type { Layer } from "../../base/layer";

export type Encoding = "none" | "backslash" | "apostrophe" | "entity" | "percent";

const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

const DECODERS: Readonly<Record<Encoding, (layer: Layer) => Layer>> = {
  none: (layer) => layer,
  backslash: (layer) => layer.replacing(/\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|["'\\/nrt])/g, unescaped),
  apostrophe: (layer) =>
    layer.replacing(/'\\''|'"'"'|''|\\['\\n]/g, (escape) => (escape.endsWith("'") ? "'" : unescaped(escape))),
  entity: (layer) => layer.replacing(/&(?:quot|apos|amp|lt|gt|#\d{1,5}|#x[\da-fA-F]{1,4});/g, fromEntity),
  percent: (layer) =>
    layer.replacing(/%[\da-fA-F]{2}|\+/g, (escape) => (escape === "+" ? " " : fromHex(escape.slice(1)))),
};

export function decoded(layer: Layer, encoding: Encoding): Layer {
  return DECODERS[encoding](layer);
}

function unescaped(escape: string): string {
  const letter = escape.charAt(1);
  return escape.length > 2 ? fromHex(escape.slice(2)) : (CONTROLS[letter] ?? letter);
}

function fromHex(digits: string): string {
  return String.fromCharCode(parseInt(digits, 16));
}
