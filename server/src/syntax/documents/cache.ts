// A document is parsed once for each text, however many calls read it, and however often the code around them changes.
import type { Document, DocumentSyntax } from "./document";
import { parseDocument } from "./parse";

/** The text as it is, and with the edit that is being tried. */
const MOST_VERSIONS = 2;
const MOST_CHARACTERS = 4_000_000;
/** What a tree weighs besides its text. */
const OVERHEAD = 200;

/** The least recently used come first. */
const kept = new Map<string, readonly Document[]>();
let characters = 0;

/** A text that no file holds has the empty path. */
export function documentOf(path: string, text: string, syntax: DocumentSyntax): Document {
  const key = `${syntax}:${path}\0${path === "" ? text : ""}`;
  const versions = take(key);
  const document = versions.find((one) => one.text === text) ?? parseDocument(path, text, syntax);
  for (const oldest of kept.keys()) {
    if (characters <= MOST_CHARACTERS) break;
    take(oldest);
  }
  const newest = [document, ...versions.filter((one) => one !== document)].slice(0, MOST_VERSIONS);
  kept.set(key, newest);
  characters += weightOf(newest);
  return document;
}

function take(key: string): readonly Document[] {
  const versions = kept.get(key) ?? [];
  kept.delete(key);
  characters -= weightOf(versions);
  return versions;
}

/** Plain text has no tree to speak of. */
function weightOf(versions: readonly Document[]): number {
  return versions.reduce((sum, { text, syntax }) => sum + OVERHEAD + text.length / (syntax === "text" ? 16 : 1), 0);
}
