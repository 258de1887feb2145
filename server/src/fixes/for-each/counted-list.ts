// The list that a block counts over, and the keys that its elements give.
import { isDefined } from "../../base/collections";
import { isIdentifier } from "../../base/path";
import { isNameOfCredential } from "../../detect/masked-names";
import { evaluateIn, truthOf } from "../../eval/evaluate";
import { toValue } from "../../eval/plain";
import type { BlockInstance, ModuleInstance } from "../../modules/instances";
import type { Declaration } from "../../modules/module";
import { attributeOf, traversalOf } from "../../syntax/query";
import type { Attribute, Expression, SourceFile } from "../../syntax/syntax";
import { asString, partOf, type Value } from "../../value/value";

/** `count = length(LIST)`, or `count = CONDITION ? length(LIST) : 0`. */
export interface Count {
  readonly file: SourceFile;
  readonly attribute: Attribute;
  readonly length: Expression;
  readonly list: Expression;
  readonly condition?: Expression;
  readonly zero?: Expression;
}

export interface CountedList {
  readonly declaration: Declaration;
  readonly count: Count;
  /** For a list of objects: the attribute that serves as the key. */
  readonly field?: string;
}

const KEY_FIELDS = ["name", "key", "id"];

export function countOf({ file, block, sections }: Declaration): Count | undefined {
  const attribute = sections.length === 1 && file.syntax === "native" ? attributeOf(block.body, "count") : undefined;
  if (!attribute) return undefined;
  const value = unwrapped(attribute.value);
  const isGuarded = value.kind === "conditional" && value.whenFalse.kind === "number" && value.whenFalse.text === "0";
  const length = isGuarded ? value.whenTrue : value;
  const [list] = length.kind === "call" && length.name === "length" && !length.expandsLast ? length.arguments : [];
  if (!list || (list.kind !== "call" && !traversalOf(list))) return undefined;
  return { file, attribute, length, list, ...(isGuarded && { condition: value.condition, zero: value.whenFalse }) };
}

/** Without the `"${…}"` that older code puts around an expression. */
export function unwrapped(expression: Expression): Expression {
  const [only, other] = expression.kind === "template" && expression.form === "quoted" ? expression.parts : [];
  return only && !other && only.kind !== "string" ? only : expression;
}

export function countedListOf({ declaration, module }: BlockInstance): CountedList | undefined {
  const count = countOf(declaration);
  if (!count) return undefined;
  const items = itemsOf(count, module);
  const [first] = items ?? [];
  if (!items || !first) return undefined;
  if (first.kind !== "object") return { declaration, count };
  const fields = [...KEY_FIELDS, ...first.entries.keys()].filter(
    (name) => isIdentifier(name) && !isNameOfCredential(name),
  );
  const field = fields.find((name) => distinctKeys(items, name));
  return field === undefined ? undefined : { declaration, count, field };
}

/** In the list's order, for one use of the module. Undefined unless they are distinct strings that may be shown. */
export function keysOf({ count, field }: CountedList, module: ModuleInstance): string[] | undefined {
  if (count.condition && truthOf(evaluateIn(module, count.file, count.condition)) === false) return [];
  const items = itemsOf(count, module);
  return items && distinctKeys(items, field);
}

/** `for_each` refuses a sensitive value, and a set isn't in the order in which it is written. */
function itemsOf(count: Count, module: ModuleInstance): readonly Value[] | undefined {
  const list = evaluateIn(module, count.file, count.list);
  const value = toValue(list);
  return value.kind === "list" && list.data.kind !== "set" ? value.items : undefined;
}

function distinctKeys(items: readonly Value[], field: string | undefined): string[] | undefined {
  const values = field === undefined ? items : items.map((item) => partOf(item, field));
  const keys = values.map((value) => (value.kind === "string" ? asString(value) : undefined));
  return keys.every(isDefined) && new Set(keys).size === keys.length ? keys : undefined;
}
