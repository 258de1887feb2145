// The edits that may make the code give another value, likeliest first. None need be right: the trial decides.
import { isDefined } from "../../base/collections";
import type { Edit } from "../../base/edit";
import type { Path, Step } from "../../base/path";
import type { Span } from "../../base/position";
import { at } from "../../eval/evaluate";
import { type Evaluated, isError, marksIn, SENSITIVE } from "../../eval/evaluated";
import { itemsOf, select } from "../../eval/members";
import { type Hop, type Stage, stagesOf, trailOf } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import { setArgument } from "../../hcl/edit/body";
import { setEntry } from "../../hcl/edit/literal";
import { write } from "../../hcl/edit/write";
import type { SourceFile } from "../../hcl/syntax";
import { Config } from "../../modules/config";
import { agrees } from "../../value/agree";
import { isEmpty, isOpaque } from "../../value/compare";
import { boolValue, holds, listValue, NULL, objectValue, partOf, type Value } from "../../value/value";
import { undone } from "./inverses";
import { literalEdits } from "./literals";

export interface Rewrite {
  readonly file: SourceFile;
  /** The literal that is rewritten, or what gets a new argument or key. */
  readonly target: Span;
  /** The way to it. */
  readonly trail: readonly Hop[];
  readonly edits: readonly Edit[];
}

/** A value, and what it should be instead. */
export interface Goal {
  readonly value: Evaluated;
  readonly wanted: Value;
}

/** More than the steps of any real way from a resource to its value. */
const MOST_GOALS = 300;

export function rewritesOf(goal: Goal, code: Config): Iterable<Rewrite> {
  return new RewriteSearch(code).toGive(goal);
}

/** For a map that is to lose a key. */
export function* removalsOf(map: Evaluated, key: string, depth = 8): Iterable<Rewrite> {
  const { origin, data } = map;
  if (depth === 0 || ("entries" in data ? !data.entries.has(key) : data.kind !== "unknown")) return;
  if (origin.kind === "literal" && origin.expression.kind === "object")
    yield* made(
      map,
      origin.scope.file,
      origin.expression,
      setEntry(origin.scope.file, origin.expression, key, undefined),
    );
  for (const operand of origin.kind === "derived" ? origin.from : []) yield* removalsOf(operand, key, depth - 1);
}

class RewriteSearch {
  #goalsLeft = MOST_GOALS;

  constructor(private readonly code: Config) {}

  /** A caller's argument or a record's key comes before the default that stands in for it. */
  *toGive(goal: Goal): Iterable<Rewrite> {
    if (--this.#goalsLeft < 0 || marksIn(goal.value) & SENSITIVE) return;
    const choices = (stagesOf(goal.value) ?? []).flatMap((stage) => goalsAt(stage, goal.wanted));
    for (const choice of choices) yield* this.toGive(choice);
    yield* this.#atOrigin(goal);
  }

  *#atOrigin(goal: Goal): Iterable<Rewrite> {
    const { value, wanted } = goal;
    const { origin } = value;
    if (origin.kind === "absent") yield* this.#toAdd(origin.from, origin.step, wanted);
    if (origin.kind === "literal") yield* made(value, origin.scope.file, origin.expression, literalEdits(origin, goal));
    const members = changedMembers(goal);
    if (members.length === 1) for (const member of members) yield* this.toGive(member);
    if (members.length > 1) yield* this.#together(members);
    for (const operand of origin.kind === "derived" ? undone(origin, goal) : []) yield* this.toGive(operand);
  }

  *#toAdd(whole: Evaluated, step: Step, wanted: Value): Iterable<Rewrite> {
    const { origin, data } = whole;
    if (typeof step !== "string" || wanted.kind === "null" || holds(wanted, isOpaque)) return;
    const section = origin.kind === "body" ? origin.sections.at(-1) : undefined;
    if (section) {
      const { file, block } = section;
      yield* made(
        whole,
        file,
        block,
        setArgument(file, block, step, write(wanted, { dialect: "native", multiline: false })),
      );
    } else if (origin.kind === "literal" && origin.expression.kind === "object") {
      const { file } = origin.scope;
      yield* made(whole, file, origin.expression, setEntry(file, origin.expression, step, wanted));
    } else if (data.kind === "null" || data.kind === "error") {
      yield* this.#atOrigin({ value: whole, wanted: objectValue([[step, wanted]]) });
    } else if (origin.kind === "derived") {
      // The last map of a `merge` is mostly the most specific one.
      const maps = origin.from.filter(({ data }) => "entries" in data || data.kind === "null").reverse();
      for (const map of maps) yield* this.toGive({ value: select(map, step), wanted });
    }
  }

  *#together(goals: readonly Goal[]): Iterable<Rewrite> {
    const parts = goals.map((goal) => {
      for (const rewrite of this.toGive(goal)) if (!this.code.isDownloaded(rewrite.file.path)) return rewrite;
      return undefined;
    });
    const [first] = parts;
    if (!first || !parts.every(isDefined)) return;
    const edits = parts.flatMap((part) => part.edits);
    const collides = (edit: Edit, index: number): boolean =>
      edits
        .slice(0, index)
        .some((other) => other.file === edit.file && other.start <= edit.end && edit.start <= other.end);
    if (!edits.some(collides)) yield { ...first, edits };
  }
}

/** What would have to change for a choice on the way to go otherwise. */
function goalsAt({ node, below }: Stage, wanted: Value): Goal[] {
  if (node.kind !== "choice" || !below.every(isDefined)) return [];
  const { by: [condition] = [], skipped, others } = node.choice;
  if (condition?.data.kind === "bool") {
    const isOnOtherBranch = others?.().some((other) => agrees(toValue(at(other, below)), wanted));
    return isOnOtherBranch ? [{ value: condition, wanted: boolValue(!condition.data.value) }] : [];
  }
  const earlier = (skipped?.() ?? []).filter(({ origin }) => origin.kind !== "result");
  return earlier.map((value) => ({ value, wanted: withPart(toValue(node.taken), below, wanted) }));
}

function withPart(whole: Value, [step, ...rest]: Path, part: Value): Value {
  if (step === undefined) return part;
  const inner = withPart(partOf(whole, step), rest, part);
  if (whole.kind === "list") return listValue(whole.items.map((item, index) => (index === step ? inner : item)));
  return whole.kind === "hidden"
    ? whole
    : objectValue([...(whole.kind === "object" ? whole.entries : []), [String(step), inner]]);
}

/** Where both have the same members, those that differ. */
function changedMembers({ value, wanted }: Goal): Goal[] {
  const differs = (goal: Goal): boolean => !agrees(toValue(goal.value), goal.wanted);
  if (wanted.kind === "object" && "entries" in value.data) {
    const goals = [...wanted.entries].map(([key, part]) => ({ value: select(value, key), wanted: part }));
    return goals.filter((goal) => differs(goal) && !(isError(goal.value) && isEmpty(goal.wanted)));
  }
  const items = itemsOf(value);
  if (wanted.kind !== "list" || items?.length !== wanted.items.length) return [];
  const gone = items.filter((item) => !wanted.items.some((part) => agrees(toValue(item), part)));
  const added = wanted.items.filter((part) => !items.some((item) => agrees(toValue(item), part)));
  return gone.length === added.length ? gone.map((item, index) => ({ value: item, wanted: added[index] ?? NULL })) : [];
}

function made(value: Evaluated, file: SourceFile, target: Span, edits: readonly Edit[] | undefined): Rewrite[] {
  return edits?.length ? [{ file, target, trail: trailOf(value), edits }] : [];
}
