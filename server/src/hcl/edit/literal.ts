// Rewrites a literal to stand for another value, and touches only what differs.
import { groupBy, isDefined } from "../../base/collections";
import type { Edit } from "../../base/edit";
import { contains } from "../../base/position";
import { holds, type ListValue, NULL, type ObjectValue, objectValue, type Value } from "../../value/value";
import { textOf } from "../query";
import type { Expression, ObjectLiteral, SourceFile, StringLiteral, Tuple } from "../syntax";
import { rewriteHeredoc } from "./heredoc";
import { jsonValueAt } from "./json";
import { fit, hasComments, indentAt, isHeredoc, isMultiline, replace } from "./layout";
import { finish } from "./realign";
import { moveInto, slotsOf } from "./slots";
import { splice } from "./splice";
import { constantOf, type Dialect, fingerprint, keyOf, type Style, write, writeEntry } from "./write";

interface Target {
  readonly file: SourceFile;
  readonly dialect: Dialect;
}

/**
 * Undefined if the value has a secret, unknown or hidden part, or is the one that is written. Also for a list or an
 * object that holds a reference: nothing here tells whether that part is to change.
 */
export function replaceWithValue(file: SourceFile, expression: Expression, value: Value): Edit[] | undefined {
  if (holds(value, ({ kind }) => kind === "secret" || kind === "unknown" || kind === "hidden")) return undefined;
  if ("form" in expression && expression.form === "text") return undefined;
  if ((expression.kind === "tuple" || expression.kind === "object") && !constantOf(expression)) return undefined;
  if (file.syntax === "json" && !jsonValueAt(file, expression)) return undefined;
  return finish(file, update({ file, dialect: dialectAt(file, expression) }, expression, value));
}

function dialectAt(file: SourceFile, expression: Expression): Dialect {
  if (file.syntax === "native") return "native";
  const type = file.body.blocks.find((block) => contains(block.body, expression))?.type.text;
  return type === undefined || type === "variable" || type === "terraform" ? "json" : "json-template";
}

function update(target: Target, expression: Expression, value: Value): Edit[] | undefined {
  const { file, dialect } = target;
  if (fingerprintOf(expression) === fingerprint(value)) return [];
  const isOpen = isMultiline(file, expression);
  if (expression.kind === "tuple" && value.kind === "list" && (isOpen || expression.items.length > 0)) {
    return updateList(target, expression, value);
  }
  if (expression.kind === "object" && value.kind === "object" && (isOpen || expression.entries.length > 0)) {
    return updateObject(target, expression, value);
  }
  const inPlace = isHeredoc(expression) && value.kind === "string" && rewriteHeredoc(file, expression, value.value);
  if (inPlace) return [inPlace];
  if (hasComments(file, expression)) return undefined;
  const multiline = isOpen || (file.lines.lineCount > 2 && holds(value, (part) => part.kind === "object"));
  return [replace(file, expression, fit(file, write(value, { dialect, multiline }), indentAt(file, expression.start)))];
}

function fingerprintOf(expression: Expression): string | undefined {
  const value = constantOf(expression);
  return value && fingerprint(value);
}

function styleLike({ file, dialect }: Target, siblings: readonly Expression[]): Style {
  return { dialect, multiline: siblings.some((sibling) => !isHeredoc(sibling) && isMultiline(file, sibling)) };
}

function updateObject(target: Target, object: ObjectLiteral, value: ObjectValue): Edit[] | undefined {
  const { file } = target;
  const { entries } = object;
  const keys = entries.map((entry) => keyOf(entry.key) ?? "");
  const kept = entries.flatMap((entry, index) => {
    const part = value.entries.get(keys[index] ?? "");
    return part ? [{ index, edits: update(target, entry.value, part) }] : [];
  });
  const style = styleLike(
    target,
    entries.map((entry) => entry.value),
  );
  const written = new Set(keys);
  const added = [...value.entries].filter(([key]) => !written.has(key));
  const content = [
    ...kept.map(({ index }) => index),
    ...added.map(([key, part]) => writeEntry(key, part, style, quotesKeys(file, object))),
  ];
  return allOf([...kept.map(({ edits }) => edits), splice(file, object, entries, content)]);
}

/**
 * The items that stay take each other's places, in their new order. Between those places, an old item that has no
 * equal is rewritten as a new one that has none, and the rest are removed or added.
 */
function updateList(target: Target, tuple: Tuple, value: ListValue): Edit[] | undefined {
  const { file } = target;
  const { items } = tuple;
  const equals = groupBy([...items.entries()].reverse(), ([, item]) => fingerprintOf(item));
  const sources = value.items.map((part) => equals.get(fingerprint(part))?.pop()?.[0]);
  const staying = new Set(sources);
  const slots = slotsOf(file, items);
  const style = styleLike(target, items);
  const edits: (Edit[] | undefined)[] = [];
  let place = 0;
  const content = sources.map((source, position) => {
    const part = value.items[position] ?? NULL;
    if (source === undefined) {
      const item = items[place];
      if (!item || staying.has(place)) return write(part, style);
      edits.push(update(target, item, part));
    } else {
      while (!staying.has(place)) place++;
      const from = slots[source];
      const to = slots[place];
      edits.push(from && to && (source === place || !items.some(isHeredoc)) ? moveInto(file, from, to) : undefined);
    }
    return place++;
  });
  return allOf([...edits, splice(file, tuple, items, content)]);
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
  const style = styleLike({ file, dialect: dialectAt(file, object) }, []);
  const kept = entries.flatMap((entry, index) => (keyOf(entry.key) === key ? [] : index));
  const added = value ? [writeEntry(key, value, style, quotesKeys(file, object))] : [];
  return finish(file, splice(file, object, entries, [...kept, ...added]));
}

/** Keeps the items at these indexes, whichever expressions they are, and adds values after them. */
export function keepItems(
  file: SourceFile,
  tuple: Tuple,
  kept: readonly number[],
  added: readonly Value[],
): Edit[] | undefined {
  const style = styleLike({ file, dialect: dialectAt(file, tuple) }, tuple.items);
  return finish(file, splice(file, tuple, tuple.items, [...kept, ...added.map((item) => write(item, style))]));
}

/** For a stretch of a template's text. Only a change that needs no escape is made. */
export function replaceText(file: SourceFile, stretch: StringLiteral, wanted = stretch.value): Edit[] | undefined {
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

function quotesKeys(file: SourceFile, { entries }: ObjectLiteral): boolean {
  return entries.length > 0 && entries.every((entry) => textOf(file, entry.key).startsWith('"'));
}
