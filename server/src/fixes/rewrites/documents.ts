// The rewrites that only YAML, JSON and CSV documents call for.
import { isDefined } from "../../base/collections";
import { applyEdits } from "../../base/edit";
import type { Path } from "../../base/path";
import { type Derived, stagesOf, trailOf } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import { type DocumentSyntax, isDocument } from "../../syntax/documents/document";
import { parseDocument } from "../../syntax/documents/parse";
import { replaceWithValue, setEntry } from "../../syntax/edit/literal";
import { constantOf, keyOf } from "../../syntax/edit/write";
import type { Expression } from "../../syntax/syntax";
import { asString, stringValue, type Value } from "../../value/value";
import { csvWith } from "./csv";
import { likeWritten } from "./literals";
import type { Goal, Rewrite } from "./rewrites";

const DECODERS: Partial<Record<string, DocumentSyntax | "csv">> = {
  csvdecode: "csv",
  jsondecode: "json-data",
  yamldecode: "yaml",
};

/**
 * A heredoc or a rendered template is edited like a file, and the result is a goal for whatever gave that text.
 * `wanted` is for the part at `below`. Without it, that key is to go. Undefined unless the origin is a decoded text.
 */
export function undecoded(origin: Derived, below: Path, wanted?: Value): Goal[] | undefined {
  const { site, from, path = [] } = origin;
  const syntax = site?.expression.kind === "call" ? DECODERS[site.expression.name] : undefined;
  const [value] = from;
  if (!syntax) return undefined;
  if (value?.data.kind !== "string" || !path.every(isDefined)) return [];
  const [old, place, cell] = [value.data.value, [...path, ...below], wanted && asString(wanted)];
  const text = syntax === "csv" ? csvWith(old, place, cell) : textWith(old, syntax, place, wanted);
  return text === undefined ? [] : [{ value, wanted: stringValue(text) }];
}

/** A document's text with another value at a path, and all else as it is written. */
export function textWith(text: string, syntax: DocumentSyntax, path: Path, wanted?: Value): string | undefined {
  const document = parseDocument("", text, syntax);
  const part = partAt(document.root, path);
  const parent = partAt(document.root, path.slice(0, -1));
  const written = part && constantOf(part);
  const edits =
    written && wanted
      ? replaceWithValue(document, part, likeWritten(written, wanted, false))
      : parent?.kind === "object" && path.length > 0 && setEntry(document, parent, String(path.at(-1)), wanted);
  return edits ? applyEdits(text, edits) : undefined;
}

/** Where other keys share an anchor, this one can get a value of its own in the place of its alias. */
export function* unaliasings({ value, wanted }: Goal): Iterable<Rewrite> {
  for (const { node, below } of stagesOf(value) ?? []) {
    if (node.kind !== "hop" || below.length > 0) continue;
    const { file, span } = node.hop;
    const alias = isDocument(file) ? file.aliases?.get(span) : undefined;
    const edits = alias && replaceWithValue(file, alias, likeWritten(toValue(value), wanted, false));
    if (edits) yield { file, target: alias, trail: trailOf(value), edits };
  }
}

function partAt(whole: Expression | undefined, [step, ...rest]: Path): Expression | undefined {
  if (whole?.kind === "parentheses") return partAt(whole.inner, step === undefined ? [] : [step, ...rest]);
  // Of a map with a merge key, its own keys.
  if (whole?.kind === "call") return partAt(whole.arguments.at(-1), step === undefined ? [] : [step, ...rest]);
  if (step === undefined) return whole;
  if (whole?.kind === "tuple") return partAt(whole.items[Number(step)], rest);
  const entry = whole?.kind === "object" ? whole.entries.findLast(({ key }) => keyOf(key) === String(step)) : undefined;
  return entry && partAt(entry.value, rest);
}
