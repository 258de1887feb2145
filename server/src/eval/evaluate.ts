// The questions that the rest of the engine asks about values.
import { keepRecent, type Recent } from "../base/collections";
import type { Path, Step } from "../base/path";
import { type Memo, onceOn, recall } from "../base/query";
import type { Config } from "../modules/config";
import type { BlockInstance, ModuleInstance } from "../modules/instances";
import { mentions, readsInputs } from "../modules/module";
import type { Expression, SourceFile } from "../syntax/syntax";
import { asString, HIDDEN, type Value } from "../value/value";
import { bodyValue, partOfBody, type ScopedBody } from "./bodies";
import { convert } from "./convert";
import { type Evaluated, SENSITIVE, UNKNOWN, UNMARKED, withOrigin } from "./evaluated";
import { absentFrom, countOf, itemsOf, select, unknownFrom } from "./members";
import { evaluatorOf } from "./module-evaluator";
import { callBehind, type Route } from "./origin";
import { toValue } from "./plain";
import type { Scope } from "./scope";
import { BOOL } from "./types";

type Parts = Map<string, Memo<Evaluated | undefined>>;

/** Questions about one block come together, and the values of all blocks would double the memory that a run takes. */
const MOST_BLOCKS_KEPT = 16;
const recentIn = onceOn<Config, Recent<BlockInstance, Parts>>(() => []);

function partsOf(block: BlockInstance): Parts {
  return keepRecent(recentIn(block.module.config), MOST_BLOCKS_KEPT, block, (): Parts => new Map());
}

/** The value that the code gives a block at a plan's path. Where it sets nothing, the origin is `absent`. */
export function evaluate(block: BlockInstance, [name, ...rest]: Path = []): Evaluated {
  const partOf = (part: string): Evaluated | undefined =>
    recall(partsOf(block), part, () => partOfBody(bodyOf(block), part));
  if (name === undefined) return bodyValue(bodyOf(block), partOf);
  const { sections } = block;
  return at(partOf(String(name)) ?? absentFrom(withOrigin(UNKNOWN, { kind: "body", sections }), name), rest);
}

/** The same without its history. Each part that the code doesn't decide, or doesn't set, is hidden. */
export function valueIn(block: BlockInstance | undefined, path: Path = []): Value {
  return block ? toValue(evaluate(block, path)) : HIDDEN;
}

/** For comparing one block with another. It heeds no mark, so only `display` may display it. */
export function textIn(block: BlockInstance, path: Path): string | undefined {
  return asString(toValue({ ...evaluate(block, path), marks: UNMARKED }));
}

export function isAbsent({ origin }: Evaluated): boolean {
  return origin.kind === "absent";
}

/** Undefined for a value that is neither true nor false. */
export function truthOf(value: Evaluated): boolean | undefined {
  const { data } = convert(value, BOOL);
  return data.kind === "bool" ? data.value : undefined;
}

export function bodyOf(block: BlockInstance): ScopedBody {
  const { sections, declaration } = block;
  return { sections, declaration, scopeIn: (file) => scopeOf(block, file) };
}

export function scopeOf(block: BlockInstance, file = block.declaration.file): Scope {
  return evaluatorOf(block.module).scopeOf(block, file);
}

/** For an expression that stands in no block's instance, such as a `count` or a line of a variable file. */
export function evaluateIn(module: ModuleInstance, file: SourceFile, expression: Expression): Evaluated {
  return scopeIn(module, file).evaluate(expression);
}

export function scopeIn(module: ModuleInstance, file: SourceFile): Scope {
  return evaluatorOf(module).scopeIn(file);
}

/** A plan's path can go where no expression can: into a set, into a single block, and into a string's JSON. */
export function at(value: Evaluated, path: Path): Evaluated {
  return path.reduce(stepInto, value);
}

function stepInto(whole: Evaluated, step: Step): Evaluated {
  const { data, origin } = whole;
  const [document] = callBehind(whole, "jsonencode")?.from ?? [];
  if (document) {
    const route: Route = { kind: "part", whole: whole.route, step: undefined, next: document.route };
    return stepInto({ ...document, marks: document.marks | whole.marks, route }, step);
  }
  if (origin.kind === "blocks" && typeof step === "string") {
    const isSingle = (origin.open?.items.length ?? countOf(whole)) === 1;
    if (isSingle) return stepInto(select(whole, 0), step);
    if (data.kind === "tuple" && data.items.length === 0) return absentFrom(whole, step);
    return unknownFrom({ from: [whole], isPartial: true });
  }
  // JSON syntax writes a single nested block as an object, where the plan has a list of one.
  if (step === 0 && data.kind === "object" && origin.kind === "literal" && origin.scope.file.syntax === "json")
    return whole;
  if (data.kind === "set" && typeof step === "number") return itemsOf(whole)?.[step] ?? absentFrom(whole, step);
  const hasNoParts = "value" in data || data.kind === "number" || ("items" in data && typeof step === "string");
  return hasNoParts
    ? { ...unknownFrom({ from: [{ ...whole, route: undefined }], isPartial: true }), route: whole.route }
    : select(whole, step);
}

/** Whether a value arrives with a mark on all of it, which hides its keys too. */
export function arrivesMarked(block: BlockInstance, path: Path): boolean {
  return (readsInputs(block) || mentions(block, /sensitive/)) && (evaluate(block, path).marks & SENSITIVE) !== 0;
}
