// The edits that may make the code give another value, likeliest first. None need be right: the trial decides.
import { isDefined } from "../../base/collections";
import type { Edit } from "../../base/edit";
import type { Step } from "../../base/path";
import type { Span } from "../../base/position";
import { type Evaluated, marksIn, SENSITIVE } from "../../eval/evaluated";
import { select } from "../../eval/members";
import { type Hop, trailOf } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import type { Config } from "../../modules/config";
import { appendBlocks, setArgument } from "../../syntax/edit/body";
import { setEntry } from "../../syntax/edit/literal";
import { write } from "../../syntax/edit/write";
import type { SourceFile } from "../../syntax/syntax";
import { isOpaque } from "../../value/compare";
import { holds, listValue, objectValue, type Value } from "../../value/value";
import { alternativesTo } from "./alternatives";
import { unaliasings, undecoded } from "./documents";
import { undone } from "./inverses";
import { literalEdits } from "./literals";
import { resizedCollections } from "./loops";
import { changedMembers } from "./members";
import { overridesOf } from "./overrides";
import { changedHoles } from "./patterns";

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

/** Each of them is meant to reach all of the goals. */
export function* rewritesOf(goals: readonly Goal[], code: Config): Iterable<Rewrite> {
  const search = new RewriteSearch(code);
  yield* search.toGiveAll(goals);
  if (goals.length > 1) return;
  // These make the code longer, so they are for a value that can be changed nowhere else.
  for (const one of search.goals) yield* overridesOf(one);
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
  if (origin.kind !== "derived") return;
  const code = origin.site?.scope.module.config;
  if (code) for (const goal of undecoded(origin, [key]) ?? []) yield* rewritesOf([goal], code);
  for (const operand of origin.from) yield* removalsOf(operand, key, depth - 1);
}

class RewriteSearch {
  readonly goals: Goal[] = [];

  constructor(private readonly code: Config) {}

  *toGive(goal: Goal): Iterable<Rewrite> {
    if (this.goals.length === MOST_GOALS || marksIn(goal.value) & SENSITIVE) return;
    this.goals.push(goal);
    const { before, after } = alternativesTo(goal);
    for (const other of before) yield* this.toGive(other);
    yield* this.#atOrigin(goal);
    yield* unaliasings(goal);
    for (const other of after) yield* this.toGive(other);
  }

  *toGiveAll(goals: readonly Goal[]): Iterable<Rewrite> {
    const [first, second] = goals;
    if (first) yield* second ? this.#together(goals) : this.toGive(first);
  }

  *#atOrigin(goal: Goal): Iterable<Rewrite> {
    const { value, wanted } = goal;
    const { origin } = value;
    if (origin.kind === "absent") yield* this.#toAdd(origin.from, origin.step, wanted);
    if (origin.kind === "literal") yield* made(value, origin.scope.file, origin.expression, literalEdits(origin, goal));
    yield* this.toGiveAll(changedMembers(goal));
    if (origin.kind !== "derived") return;
    for (const operand of [...resizedCollections(goal), ...undone(origin, goal)]) yield* this.toGive(operand);
    yield* this.toGiveAll(changedHoles(goal));
  }

  *#toAdd(whole: Evaluated, step: Step, wanted: Value): Iterable<Rewrite> {
    const { origin, data } = whole;
    if (wanted.kind === "null" || holds(wanted, isOpaque)) return;
    if ("items" in data && Number(step) === data.items.length)
      yield* this.toGive({ value: whole, wanted: listValue([...data.items.map(toValue), wanted]) });
    if (typeof step !== "string" || "items" in data) return;
    const section = origin.kind === "body" ? origin.sections.at(-1) : undefined;
    if (section) {
      const { file, block } = section;
      yield* made(
        whole,
        file,
        block,
        setArgument(file, block, step, write(wanted, { dialect: "native", multiline: false })),
      );
    } else if (origin.kind === "file") {
      const code = `${step} = ${write(wanted, { dialect: "native", multiline: true })}`;
      yield* made(whole, origin.file, origin.file.body, appendBlocks(origin.file, code));
    } else if (origin.kind === "literal" && origin.expression.kind === "object") {
      const { file } = origin.scope;
      yield* made(whole, file, origin.expression, setEntry(file, origin.expression, step, wanted));
    } else if (data.kind === "null" || data.kind === "error") {
      yield* this.#atOrigin({ value: whole, wanted: objectValue([[step, wanted]]) });
    } else if (origin.kind === "derived") {
      // The last map of a `merge` is mostly the most specific one.
      const maps = origin.from.filter(({ data }) => "entries" in data || data.kind === "null").reverse();
      const goals = undecoded(origin, [step], wanted) ?? maps.map((map) => ({ value: select(map, step), wanted }));
      for (const goal of goals) yield* this.toGive(goal);
    }
  }

  *#together(goals: readonly Goal[]): Iterable<Rewrite> {
    const parts = goals.map((goal) => {
      for (const rewrite of this.toGive(goal)) if (!this.code.isDownloaded(rewrite.file.path)) return rewrite;
      return undefined;
    });
    const [first] = parts;
    if (!first || !parts.every(isDefined)) return;
    // Goals that come from one literal ask for the same edit.
    const edits = [
      ...new Map(parts.flatMap((part) => part.edits).map((edit) => [JSON.stringify(edit), edit])).values(),
    ];
    const collides = (edit: Edit, index: number): boolean =>
      edits
        .slice(0, index)
        .some((other) => other.file === edit.file && other.start <= edit.end && edit.start <= other.end);
    if (!edits.some(collides)) yield { ...first, edits };
  }
}

function made(value: Evaluated, file: SourceFile, target: Span, edits: readonly Edit[] | undefined): Rewrite[] {
  return edits?.length ? [{ file, target, trail: trailOf(value), edits }] : [];
}
