import { ANY_MEMBER, ERROR, type Evaluated, makeTuple, sizeOf, UNTRACED, withMarks } from "../evaluated";
import { itemsOf, manyLike, select, undecided } from "../members";
import type { Site } from "../scope";
import { ANY } from "../types";
import type { Definition } from "./definition";

/** An unknown value has parts at any depth, and real lists are nested less deeply than this. */
const DEEPEST_UNKNOWN = 12;
const STEPS_PER_ITEM = 4;
const STEPS_PER_GUESS = 32;

export const flatten: Definition = {
  parameters: [ANY],
  needs: "nothing",
  apply([list = ERROR], site) {
    if (list.data.kind !== "unknown" && !("items" in list.data)) return ERROR;
    if (!site.scope.budget.afford(sizeOf(list) * STEPS_PER_ITEM)) return UNTRACED;
    const leaves: Evaluated[] = [];
    const marks = gather(list, leaves);
    if (!leaves.some(mayBeList)) return withMarks(makeTuple(leaves), marks);
    const member = undecided(leaves.flatMap((leaf) => possibleLeaves(leaf, site, 0)));
    return withMarks(manyLike(member, { site, from: [list] }), marks);
  },
};

/** Adds what is no list to `leaves`, and returns the marks of the lists. */
function gather(value: Evaluated, leaves: Evaluated[]): number {
  const items = itemsOf(value);
  if (items) return items.reduce((marks, item) => marks | gather(item, leaves), value.marks);
  leaves.push(value);
  return 0;
}

function mayBeList({ data, origin }: Evaluated): boolean {
  const isText = origin.kind === "derived" && origin.site?.expression.kind === "template";
  return data.kind === "unknown" && !data.isObject && !isText;
}

function possibleLeaves(value: Evaluated, site: Site, depth: number): Evaluated[] {
  if (!site.scope.budget.afford(STEPS_PER_GUESS)) return [UNTRACED];
  const inner = itemsOf(value) ?? (mayBeList(value) && depth < DEEPEST_UNKNOWN ? contentsOf(value) : undefined);
  return inner?.flatMap((item) => possibleLeaves(item, site, depth + 1)) ?? [value];
}

/** What an unknown value may be, or its items if the code shows that it is a list. */
function contentsOf(value: Evaluated): Evaluated[] | undefined {
  const { data, origin } = value;
  if (origin.kind === "undecided")
    return origin.options.map((option) => ({
      ...withMarks(option, value.marks),
      route: { kind: "part", whole: value.route, step: undefined, next: option.route },
    }));
  if (origin.kind !== "derived" || origin.isOverlay || data.kind !== "unknown" || !data.part) return undefined;
  const expression = origin.site?.expression;
  return expression?.kind === "for" && expression.form === "object" ? undefined : [select(value, ANY_MEMBER)];
}
