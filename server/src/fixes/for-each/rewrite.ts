// Turns `count = length(LIST)` to `for_each`, so that every expression in the module keeps its value.
import { isDefined } from "../../base/collections";
import type { Edit } from "../../base/edit";
import type { Span } from "../../base/position";
import type { Declaration, Module } from "../../modules/module";
import { replace } from "../../syntax/edit/layout";
import { finish } from "../../syntax/edit/realign";
import { childrenOf, expressionsIn, textOf, walk } from "../../syntax/query";
import type { Block, Body, Expression, SourceFile, Splat } from "../../syntax/syntax";
import { type CountedList, unwrapped } from "./counted-list";
import { familyOf, type Member, pickedByIndex, referencedName } from "./family";

export interface Rewrite {
  readonly blocks: readonly Declaration[];
  readonly edits: readonly Edit[];
}

/** Undefined stands for a use that can't be rewritten. */
type Attempt = Edit | undefined;

interface Site {
  readonly file: SourceFile;
  readonly family: ReadonlyMap<string, Member>;
  readonly list: CountedList;
  /** Set inside a block that is being turned. */
  readonly member?: Member;
}

/** These take addresses and no other expressions. */
const STATIC_ARGUMENTS = new Set(["depends_on", "replace_triggered_by"]);
const LOOP_NAMES = ["item", "member", "element"];

export function toForEach(module: Module, list: CountedList): Rewrite | undefined {
  // A use could hide in code that doesn't parse.
  if (module.files.some(({ errors }) => errors.length > 0)) return undefined;
  const family = familyOf(module, list);
  const members = new Map([...family.values()].map((member) => [member.declaration.block, member]));
  const edits = module.files.map((file) => {
    const attempts = file.body.blocks.flatMap((block) =>
      inBlock({ file, family, list, member: members.get(block) }, block),
    );
    if (attempts.length === 0) return [];
    return file.syntax === "native" && attempts.every(isDefined) ? finish(file, attempts) : undefined;
  });
  const blocks = [...family.values()].map(({ declaration }) => declaration);
  return edits.every(isDefined) ? { blocks, edits: edits.flat() } : undefined;
}

function inBlock(site: Site, block: Block): Attempt[] {
  if (block.type.text === "moved" || block.type.text === "removed") return [];
  if (block.type.text === "import")
    return expressionsIn(block.body).some((it) => mentions(site, it)) ? [undefined] : [];
  return [...(site.member ? forEachArgument(site, site.member) : []), ...inBody(site, block.body)];
}

function inBody(site: Site, { attributes, blocks }: Body): Attempt[] {
  const own = attributes
    .filter((attribute) => attribute !== site.member?.count.attribute)
    .flatMap(({ name, value }) =>
      STATIC_ARGUMENTS.has(name.text) ? inAddresses(site, value) : inExpression(site, value),
    );
  return [...own, ...blocks.flatMap(({ body }) => inBody(site, body))];
}

function forEachArgument({ file, list }: Site, { count }: Member): Edit[] {
  const { length, zero, attribute } = list.count;
  const source = listText(list);
  const item = loopName(source);
  const keyed = `{ for ${item} in ${source} : ${keyOf(list, item)} => ${item} }`;
  const [collection, none] = list.field === undefined ? [`toset(${source})`, "toset([])"] : [keyed, "{}"];
  const condition = zero && list.count.file.text.slice(unwrapped(attribute.value).start, length.start);
  const value = condition === undefined ? collection : `${condition}${collection} : ${none}`;
  return [replace(file, count.attribute.name, "for_each"), replace(file, count.attribute.value, value)];
}

function inAddresses(site: Site, addresses: Expression): Attempt[] {
  return walk(addresses).flatMap((expression) => {
    if (expression.kind !== "index") return [];
    const isOwn = site.member !== undefined && pickedByIndex(expression) !== undefined;
    if (!isMember(site, expression.target)) return isOwn ? [undefined] : [];
    return [isOwn ? replace(site.file, expression.key, "each.key") : undefined];
  });
}

function inExpression(site: Site, expression: Expression): Attempt[] {
  const { file, list, member } = site;
  const picked = member && pickedByIndex(expression);
  const own = picked && ownElement(site, picked);
  if (own !== undefined) return [replace(file, expression, own)];
  if (member && referencedName(expression) === "count.index") return [undefined];

  if (expression.kind === "index" && isMember(site, expression.target)) {
    const { key } = expression;
    // `list.0` has no brackets to write in.
    const isPlain = file.text[expression.end - 1] === "]" && inExpression(site, key).length === 0;
    return [isPlain ? replace(file, key, keyOf(list, `${listText(list)}[${textOf(file, key)}]`)) : undefined];
  }
  if (expression.kind === "splat" && isMember(site, expression.target)) {
    const isPlain = inExpression(site, expression.each).length === 0;
    return [isPlain ? inOrder(site, expression, expression.target, stepsOf(file, expression)) : undefined];
  }
  if (isMember(site, expression)) return [inOrder(site, expression, expression, "")];
  return childrenOf(expression).flatMap((child) => inExpression(site, child));
}

/** What stands for this instance's element of the collection. */
function ownElement(site: Site, collection: Expression): string | undefined {
  const { file, list } = site;
  if (textOf(file, collection) === listText(list)) return list.field === undefined ? "each.key" : "each.value";
  const target = collection.kind === "splat" ? collection.target : collection;
  if (!isMember(site, target)) return undefined;
  return `${textOf(file, target)}[each.key]${collection.kind === "splat" ? stepsOf(file, collection) : ""}`;
}

/** The instances as a list in the old order. `values()` would sort them by key. */
function inOrder({ file, list }: Site, span: Span, reference: Expression, steps: string): Edit {
  const { condition } = list.count;
  const source = listText(list);
  const filter = condition ? ` if ${textOf(list.count.file, condition)}` : "";
  const item = loopName(source + steps + filter);
  return replace(
    file,
    span,
    `[for ${item} in ${source} : ${textOf(file, reference)}[${keyOf(list, item)}]${steps}${filter}]`,
  );
}

/** What follows `[*]` or `.*`. */
function stepsOf(file: SourceFile, splat: Splat): string {
  return file.text.slice(splat.target.end, splat.end).replace(/^[^*]*\*\s*\]?/, "");
}

function isMember({ family }: Site, expression: Expression): boolean {
  return family.has(referencedName(expression) ?? "");
}

function mentions(site: Site, expression: Expression): boolean {
  return walk(expression).some((part) => isMember(site, part));
}

function listText({ count }: CountedList): string {
  return textOf(count.file, count.list);
}

function keyOf({ field }: CountedList, item: string): string {
  return field === undefined ? item : `${item}.${field}`;
}

/** One that hides no name in the code that the loop encloses. */
function loopName(code: string): string {
  return LOOP_NAMES.find((name) => !new RegExp(`(?<![\\w.])${name}\\b`).test(code)) ?? "instance";
}
