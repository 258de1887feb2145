// Rewrites a literal to stand for another value, and touches only what differs.
import { groupBy, isDefined } from "../../base/collections";
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import { holds, type ListValue, NULL, type ObjectValue, objectValue, type Value } from "../../value/value";
import { isDocument } from "../documents/document";
import { textOf } from "../query";
import type { Expression, ObjectLiteral, SourceFile, StringLiteral, Tuple } from "../syntax";
import { jsonValueAt } from "./json";
import { isHeredoc, replace } from "./layout";
import { changedLines } from "./lines";
import { BracketNotation, type Notation } from "./notation";
import { finish } from "./realign";
import { moveInto, slotsOf } from "./slots";
import { constantOf, escapeTemplate, fingerprint, keyOf } from "./write";
import { YamlNotation } from "./yaml";

/**
 * Undefined if the value has a secret, unknown or hidden part, or is the one that is written. Also for a list or an
 * object that holds a reference: nothing here tells whether that part is to change.
 */
export function replaceWithValue(file: SourceFile, expression: Expression, value: Value): Edit[] | undefined {
  if (holds(value, ({ kind }) => kind === "secret" || kind === "unknown" || kind === "hidden")) return undefined;
  if ("form" in expression && expression.form === "text") return undefined;
  if ((expression.kind === "tuple" || expression.kind === "object") && !constantOf(expression)) return undefined;
  if (file.syntax === "json" && !jsonValueAt(file, expression)) return undefined;
  return finish(file, update(notationAt(file, expression), expression, value));
}

export function notationAt(file: SourceFile, place: Span): Notation {
  return isDocument(file) && file.syntax === "yaml" ? new YamlNotation(file) : new BracketNotation(file, place);
}

function update(notation: Notation, expression: Expression, value: Value): Edit[] | undefined {
  if (fingerprintOf(expression) === fingerprint(value)) return [];
  if (expression.kind === "tuple" && value.kind === "list" && notation.hasLayout(expression)) {
    return updateList(notation, expression, value);
  }
  if (expression.kind === "object" && value.kind === "object" && notation.hasLayout(expression)) {
    return updateObject(notation, expression, value);
  }
  return notation.rewrite(expression, value);
}

function fingerprintOf(expression: Expression): string | undefined {
  const value = constantOf(expression);
  return value && fingerprint(value);
}

function updateObject(notation: Notation, object: ObjectLiteral, value: ObjectValue): Edit[] | undefined {
  const { entries } = object;
  const keys = entries.map((entry) => keyOf(entry.key) ?? "");
  const kept = entries.flatMap((entry, index) => {
    const part = value.entries.get(keys[index] ?? "");
    return part ? [{ index, edits: update(notation, entry.value, part) }] : [];
  });
  const written = new Set(keys);
  const added = [...value.entries].filter(([key]) => !written.has(key));
  const content = [...kept.map(({ index }) => index), ...added.map(([key, part]) => ({ key, value: part }))];
  return allOf([...kept.map(({ edits }) => edits), notation.resize(object, content)]);
}

/**
 * The items that stay take each other's places, in their new order. Between those places, an old item that has no
 * equal is rewritten as a new one that has none, and the rest are removed or added.
 */
function updateList(notation: Notation, tuple: Tuple, value: ListValue): Edit[] | undefined {
  const { file } = notation;
  const { items } = tuple;
  const equals = groupBy([...items.entries()].reverse(), ([, item]) => fingerprintOf(item));
  const sources = value.items.map((part) => equals.get(fingerprint(part))?.pop()?.[0]);
  const staying = new Set(sources);
  const slots = slotsOf(file, notation.itemsOf(tuple));
  const edits: (Edit[] | undefined)[] = [];
  let place = 0;
  const content = sources.map((source, position) => {
    const part = value.items[position] ?? NULL;
    if (source === undefined) {
      const item = items[place];
      if (!item || staying.has(place)) return { value: part };
      edits.push(update(notation, item, part));
    } else {
      while (!staying.has(place)) place++;
      const from = slots[source];
      const to = slots[place];
      edits.push(from && to && (source === place || !items.some(isHeredoc)) ? moveInto(file, from, to) : undefined);
    }
    return place++;
  });
  return allOf([...edits, notation.resize(tuple, content)]);
}

function allOf(parts: readonly (Edit[] | undefined)[]): Edit[] | undefined {
  return parts.every(isDefined) ? parts.flat() : undefined;
}

/** Adds a key to an object, or without a value takes it out. Its other entries may be any expressions. */
export function setEntry(file: SourceFile, object: ObjectLiteral, key: string, value?: Value): Edit[] | undefined {
  const { entries } = object;
  const constant = constantOf(object);
  if (constant?.kind === "object") {
    const others = [...constant.entries].filter(([name]) => name !== key);
    return replaceWithValue(file, object, objectValue(value ? [...others, [key, value]] : others));
  }
  const kept = entries.flatMap((entry, index) => (keyOf(entry.key) === key ? [] : index));
  return finish(file, notationAt(file, object).resize(object, value ? [...kept, { key, value }] : kept));
}

/** Keeps the items at these indexes, whichever expressions they are, and adds values after them. */
export function keepItems(
  file: SourceFile,
  tuple: Tuple,
  kept: readonly number[],
  added: readonly Value[],
): Edit[] | undefined {
  return finish(file, notationAt(file, tuple).resize(tuple, [...kept, ...added.map((value) => ({ value }))]));
}

/** For a stretch of a template's text, or all of a text file. In HCL, only a change that needs no escape is made. */
export function replaceText(file: SourceFile, stretch: StringLiteral, wanted = stretch.value): Edit[] | undefined {
  if (isDocument(file)) return finish(file, rewriteText(file, stretch, wanted));
  const oldLines = stretch.value.split("\n");
  const newLines = wanted.split("\n");
  const [index, other] = oldLines.flatMap((line, at) => (line === newLines[at] ? [] : at));
  const [old, fresh] = index === undefined ? [] : [oldLines[index], newLines[index]];
  if (!old || fresh === undefined || other !== undefined || oldLines.length !== newLines.length) return undefined;
  const lines = textOf(file, stretch).split("\n");
  const offset = lines[index ?? 0]?.lastIndexOf(old) ?? -1;
  const start = stretch.start + lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0) + offset;
  const isPlain = offset !== -1 && !/[$%]\{|\\/.test(fresh) && fresh.split('"').length === old.split('"').length;
  return isPlain ? [replace(file, { start, end: start + old.length }, fresh)] : undefined;
}

function rewriteText(file: SourceFile, stretch: StringLiteral, wanted: string): Edit[] | undefined {
  const spelled = (text: string): string =>
    file.syntax === "template" ? escapeTemplate(text) : text.replace(/^\uFEFF/, "");
  const old = spelled(stretch.value);
  // A `~` beside the stretch keeps some of its spaces out of the value.
  const offset = textOf(file, stretch).indexOf(old);
  const start = stretch.start + offset;
  return offset === -1 ? undefined : changedLines(file, { start, end: start + old.length }, spelled(wanted));
}
